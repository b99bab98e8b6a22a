package skeleton

import (
	"errors"
	"math"
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// Key answers a search's questions from a known solution, to test the search's rules.
type Key struct {
	// Half is where the bottom border lands as it leaves the origin, and Mirrored
	// says that the facet there lies face down.
	Half     int
	Mirrored bool

	arithmetic Arithmetic
	edges      [][2]FastPoint
}

// Key prepares the normalized solution that the skeleton was compiled from.
func (s *Skeleton) Key(m paper.Mesh) (*Key, error) {
	k := &Key{Half: -1, arithmetic: s.Arithmetic}
	shadows := make([]FastPoint, len(m.Source))
	for v, p := range m.Source {
		var ok bool
		shadows[v], ok = s.FastPoint(p)
		if !ok {
			return nil, errors.New("the prime divides a denominator of the key")
		}
	}
	edges, beside := m.Edges()
	for i, edge := range edges {
		a, b := edge[0], edge[1]
		k.edges = append(k.edges, [2]FastPoint{shadows[a], shadows[b]})
		if m.Source[b].Equal(geom.Point{}) {
			a, b = b, a
		}
		if m.Source[a].Equal(geom.Point{}) && m.Source[b].Y.Sign() == 0 {
			k.Half = s.halfTowards(m.Destination[a], m.Destination[b])
			k.Mirrored = m.Mirrored(m.Facets[beside[i][0]])
		}
	}
	if k.Half < 0 {
		return nil, errors.New("the key's border is not on the skeleton")
	}
	return k, nil
}

func (s *Skeleton) halfTowards(from, to geom.Point) int {
	if v := slices.IndexFunc(s.Points, from.Equal); v >= 0 {
		for _, h := range s.Around[v] {
			if next := s.Points[s.To(h)]; next.Equal(to) || geom.Between(from, next, to) {
				return h
			}
		}
	}
	return -1
}

// Along reports whether the segment pq of the paper lies along an edge of the key.
func (k *Key) Along(p, q FastPoint) bool {
	middle := planar.Scale(p.Float+q.Float, 0.5)
	return slices.ContainsFunc(k.edges, func(e [2]FastPoint) bool {
		from, to := e[0].Float, e[1].Float
		isNear := math.Abs(planar.Cross(to-from, middle-from)) < Slack && planar.Distance(middle, from, to) < Slack
		return isNear &&
			k.arithmetic.Collinear(e[0].Mod, e[1].Mod, p.Mod) && k.arithmetic.Collinear(e[0].Mod, e[1].Mod, q.Mod)
	})
}
