package lattice

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// Link is a side of a face, directed so that the face is on its left.
type Link struct {
	From, To int32
	Face     int32
	// Opposite is the colour of the face's third vertex.
	Opposite Colour
}

func (s *Surface) link(face int32, opposite Colour) Link {
	f := &s.Faces[face]
	from, to := (opposite+1)%3, (opposite+2)%3
	if f.Triangle[to].Sub(f.Triangle[from]).Cross(f.Triangle[opposite].Sub(f.Triangle[from])) < 0 {
		from, to = to, from
	}
	return Link{f.Vertices[from], f.Vertices[to], face, opposite}
}

// Rims returns the closed walks around the surface and around its holes.
func (s *Surface) Rims() [][]Link {
	leaving := make([]Link, len(s.Places))
	pending := make([]bool, len(s.Places))
	for i, f := range s.Faces {
		for c, next := range f.Across {
			if next == None {
				l := s.link(int32(i), Colour(c))
				leaving[l.From], pending[l.From] = l, true
			}
		}
	}
	var rims [][]Link
	for start := range s.Places {
		var rim []Link
		for v := int32(start); pending[v]; v = leaving[v].To {
			pending[v] = false
			rim = append(rim, leaving[v])
		}
		if rim != nil {
			rims = append(rims, rim)
		}
	}
	return rims
}

// inner reports whether faces lie all around a vertex.
func (s *Surface) inner(v int32) bool {
	c := s.Places[v].Colour()
	return !slices.ContainsFunc(s.Fans[v], func(f int32) bool {
		return s.Faces[f].Across[(c+1)%3] == None || s.Faces[f].Across[(c+2)%3] == None
	})
}

// ray returns the links from v in a direction of the Compass, up to the next vertex on a
// rim. It returns none unless the surface lies on both sides of the first.
func (s *Surface) ray(v int32, step Point) []Link {
	var ray []Link
	for {
		l, ok := s.innerLink(v, step)
		if !ok {
			return ray
		}
		ray, v = append(ray, l), l.To
		if !s.inner(v) {
			return ray
		}
	}
}

func (s *Surface) innerLink(v int32, step Point) (Link, bool) {
	to := s.Places[v].Add(step)
	own, other := s.Places[v].Colour(), to.Colour()
	if own == other {
		return Link{}, false
	}
	opposite := Even + Odd + Centre - own - other
	for _, face := range s.Fans[v] {
		if f := &s.Faces[face]; f.Triangle[other] == to && f.Across[opposite] != None {
			return Link{v, f.Vertices[other], face, opposite}, true
		}
	}
	return Link{}, false
}

// Opened returns the surface with a slit from each hole to the outside. Paper has no
// hole, so it cannot run around one: somewhere, two flaps must meet. The slits are
// straight, and the shorter the likelier. It returns nil if the meter runs over before it finds one.
func (s *Surface) Opened(rng *rand.Rand, meter *budget.Meter) *Surface {
	for rims := s.Rims(); len(rims) > 1; rims = s.Rims() {
		meter.Add(budget.Work(slitWork * len(s.Faces)))
		slit := s.drawSlit(rims[rng.IntN(len(rims))], rng)
		if slit == nil {
			if meter.Over() {
				return nil
			}
			continue
		}
		opened := *s
		opened.Faces = slices.Clone(s.Faces)
		for _, l := range slit {
			opened.cut(l.Face, l.Opposite)
		}
		opened.number()
		s = &opened
	}
	return s
}

// drawSlit returns a ray from the given rim to another.
func (s *Surface) drawSlit(rim []Link, rng *rand.Rand) []Link {
	// luck lets a slit win against one that is a few links shorter.
	const luck = 2
	own := make([]bool, len(s.Places))
	for _, l := range rim {
		own[l.From] = true
	}
	var best []Link
	least := math.Inf(1)
	for _, l := range rim {
		for _, step := range Compass {
			ray := s.ray(l.From, step)
			if len(ray) == 0 || own[ray[len(ray)-1].To] {
				continue
			}
			if cost := float64(len(ray)) - luck*rng.ExpFloat64(); cost < least {
				best, least = ray, cost
			}
		}
	}
	return best
}
