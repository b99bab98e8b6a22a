package skeleton

import (
	"math"

	"github.com/stumper/stumper/internal/planar"
)

// Hint is a partial folding that one search has found, for another to try first. It may be wrong.
type Hint struct {
	// Half and Mirrored are as in a Key.
	Half     int
	Mirrored bool
	// Edges are those of the flat paper that came to lie on the skeleton.
	Edges [][2]complex128
}

// Hints is where one job's searches leave hints and find them.
type Hints struct{ Latest []Hint }

// Along reports whether the segment pq of the paper lies along an edge of the hint.
func (h *Hint) Along(p, q complex128) bool {
	for _, e := range h.Edges {
		along := e[1] - e[0]
		if math.Abs(planar.Cross(along, p-e[0]))+math.Abs(planar.Cross(along, q-e[0])) < Slack {
			if place := planar.Dot(along, (p+q)/2-e[0]); 0 <= place && place <= planar.Dot(along, along) {
				return true
			}
		}
	}
	return false
}

// HalfFrom returns the half that leaves a place in a direction, or -1. It goes by floats alone.
func (s *Skeleton) HalfFrom(place, unit complex128) int {
	for v, p := range s.Places {
		if d := p.Float - place; planar.Dot(d, d) > 100*Slack*Slack {
			continue
		}
		for _, h := range s.Around[v] {
			if heading, _ := s.Heading(h); planar.Abs(heading-unit) < 10*Slack {
				return h
			}
		}
	}
	return -1
}
