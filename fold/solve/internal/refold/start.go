package refold

import (
	"math"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// start is a place for the flat square: its corner, and its first side counterclockwise from there.
type start struct {
	corner, side complex128
	// along is the line of one side. The corner is where across meets it or, without that, the point end.
	along, across *line
	end           geom.Point
	// pose is set in place of those three for a start that a symmetry has placed.
	pose *geom.Isometry
}

func (s *start) corners() []complex128 {
	return []complex128{s.corner, s.corner + s.side, s.corner + s.side*(1+1i), s.corner + s.side*1i}
}

// square is the same for starts that differ only in which corner is the first.
func (s *start) square() [4]int64 {
	middle, turn := s.corner+s.side*(0.5+0.5i), s.side*s.side*s.side*s.side
	return [4]int64{coarse(real(middle)), coarse(imag(middle)), coarse(real(turn)), coarse(imag(turn))}
}

// starts lays the square with a side on a line of rational lengths, and with a corner at the end of a segment
// there or on a line at right angles. Each side that is so placed must cover some of a segment.
func (t *target) starts() (starts []*start) {
	isSeen := map[[4]int64]bool{}
	add := func(s start) {
		s.side = s.along.unit
		for range 4 {
			s.side *= 1i
			key := s.square()
			if !isSeen[key] && t.hasSideOn(s, s.along) && (s.across == nil || t.hasSideOn(s, s.across)) {
				isSeen[key], starts = true, append(starts, new(start))
				*starts[len(starts)-1] = s
			}
		}
	}
	for run, r := range t.Runs {
		if n := t.lineOf(t.Lines[run].Unit, t.float(r.A)); n >= 0 && t.Lines[run].Rational {
			add(start{corner: t.float(r.A), along: &t.lines[n], end: r.A})
			add(start{corner: t.float(r.B), along: &t.lines[n], end: r.B})
		}
	}
	for i := range t.lines {
		for j := 0; j < i && t.Lines[t.lines[i].run].Rational; j++ {
			if l, across := &t.lines[i], &t.lines[j]; math.Abs(planar.Dot(l.unit, across.unit)) < slack {
				add(start{corner: l.at(0) + across.at(0), along: l, across: across})
			}
		}
	}
	return starts
}

// coarse rounds away the error of floats.
func coarse(x float64) int64 { return int64(math.Floor(x*1e7 + 0.4871)) }

func (t *target) hasSideOn(s start, l *line) bool {
	side := s.side
	if math.Abs(planar.Dot(side, l.unit)) < 0.5 {
		side *= 1i
	}
	var hits [4]hit
	_, length := t.appendHitsOn(hits[:0], l, s.corner, s.corner+side)
	return length > 0
}

// exactPose takes the unit square to the start.
func (t *target) exactPose(s *start) geom.Isometry {
	if s.pose != nil {
		return *s.pose
	}
	run := t.Runs[s.along.run]
	pose := geom.Isometry{Turn: run.B.Sub(run.A), Shift: s.end}
	length, _ := exact.Sqrt(geom.Dot(pose.Turn, pose.Turn)) // the line is rational
	pose.Turn = pose.Turn.Scale(exact.Int(1).Div(length))
	for turns := 0; turns < 4 && planar.Dot(geom.Complex(pose.Turn), s.side) < 0.5; turns++ {
		pose.Turn = geom.Perp(pose.Turn)
	}
	if s.across != nil {
		pose.Shift = geom.Meet(run.A, run.B, t.Runs[s.across.run].A, t.Runs[s.across.run].B)
	}
	return pose
}
