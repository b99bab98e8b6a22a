package tangram

import (
	"cmp"
	"math"
	"slices"

	"github.com/stumper/stumper/internal/planar"
)

// maxTries bounds the work on one sum. Past it, the sum is taken to be possible.
const maxTries = 400

// triesWork is the work of one try.
const triesWork = 6

// measure is what some pieces can add to a sum, such as their angles.
type measure struct {
	value, error float64
	group        int
}

func (m measure) less(o measure) measure {
	return measure{value: m.value - o.value, error: m.error + o.error}
}

// convex reports whether an angle is surely below a half turn.
func (m measure) convex() bool { return m.value < math.Pi-m.error }

// sums tells whether a length, angle or area can be made of the pieces in stock.
//
// This is subset sum within a tolerance, by depth-first search. It errs only by allowing too much, and
// makes at most about maxTries tries.
type sums struct {
	measures []measure // from the greatest
	// each is how many of its measures a piece of each group may add.
	each []int
	// least is the smallest that any measure may be.
	least float64
	room  []int
	tries int
}

func newSums(groups []group, values func(polygon) []measure) sums {
	s := sums{least: math.Inf(1)}
	for g, group := range groups {
		all := values(group.shape)
		for i, m := range all {
			s.least = min(s.least, m.value-m.error)
			m.group = g
			if !slices.ContainsFunc(all[:i], func(o measure) bool { return max(o.value-m.value, m.value-o.value) < 1e-9 }) {
				s.measures = append(s.measures, m)
			}
		}
		// A concave piece can have several edges on one line.
		s.each = append(s.each, 1)
		if len(group.parts) > 1 {
			s.each[g] = len(all)
		}
	}
	slices.SortStableFunc(s.measures, func(a, b measure) int { return cmp.Compare(b.value, a.value) })
	return s
}

func lengths(p polygon) (all []measure) {
	for i := range p {
		all = append(all, measure{value: planar.Abs(p.at(i+1) - p[i]), error: slack})
	}
	return all
}

func angles(p polygon) (all []measure) {
	for i := range p {
		all = append(all, measure{value: p.angle(i), error: angleError(p, i)})
	}
	return all
}

func angleError(p polygon, i int) float64 {
	return slack/planar.Abs(p.at(i+1)-p[i]) + slack/planar.Abs(p[i]-p.at(i-1))
}

func areas(p polygon) []measure {
	return []measure{{value: planar.Area(p), error: slack * planar.Perimeter(p)}}
}

// allow reports whether the target may be a sum, and adds its work to tries.
func (s *sums) allow(target measure, groups []group, tries *int) bool {
	*tries += 3
	if target.value <= target.error {
		return target.value >= -target.error
	}
	s.room = s.room[:0]
	for g := range groups {
		s.room = append(s.room, groups[g].left*s.each[g])
	}
	s.tries = 0
	ok := s.try(0, target.value, target.error)
	*tries += s.tries + len(groups)/4
	return ok
}

func (s *sums) try(from int, rest, err float64) bool {
	if rest <= err || s.tries > maxTries {
		return rest >= -err || s.tries > maxTries
	}
	for i := from; i < len(s.measures); i++ {
		m := &s.measures[i]
		left, margin := rest-m.value, err+m.error
		s.tries++
		if s.room[m.group] == 0 || left < -margin || margin < left && left < s.least-margin {
			continue
		}
		s.room[m.group]--
		ok := s.try(i, left, margin)
		s.room[m.group]++
		if ok {
			return true
		}
	}
	return false
}
