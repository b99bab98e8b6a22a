package refold

import (
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// flatPlaces returns where each vertex is on the flat paper.
func (p *paperState) flatPlaces() []complex128 {
	if p.parent == nil {
		return []complex128{0, 1, 1 + 1i, 1i}
	}
	places, before := p.parent.flatPlaces(), p.parent.vertices
	for i, cut := range p.cuts {
		a, b := cut[0], cut[1]
		share := planar.Abs(p.vertices[len(before)+i]-before[a]) / planar.Abs(before[b]-before[a])
		places = append(places, places[a]+planar.Scale(places[b]-places[a], share))
	}
	return places
}

// hints has the present state once for each corner of the paper whose border starts along the skeleton,
// turned so that this corner is the origin.
func (m *mover) hints() (hints []skeleton.Hint) {
	flat := m.state.flatPlaces()
	for _, border := range m.edges {
		if border.a >= 4 || border.facets[0] != border.facets[1] {
			continue
		}
		hint := skeleton.Hint{
			Half: m.HalfFrom(m.state.vertices[border.a], border.unit), Mirrored: m.state.facets[border.facets[0]].isFaceDown,
		}
		turn := [4]complex128{1, -1i, -1, 1i}[border.a]
		for i, e := range m.edges {
			if e.isDrawn && m.firstHits[i] < m.firstHits[i+1] {
				hint.Edges = append(hint.Edges, [2]complex128{(flat[e.a] - flat[border.a]) * turn,
					(flat[e.b] - flat[border.a]) * turn})
			}
		}
		if hint.Half >= 0 {
			hints = append(hints, hint)
		}
	}
	m.meter.Add(budget.Work(loadWork * len(m.edges)))
	return hints
}

// strayShare returns the share of the present state's edges that are not wholly on the skeleton.
func (m *mover) strayShare() float64 {
	strays := 0
	for _, cost := range m.costs {
		if cost > 0 {
			strays++
		}
	}
	return float64(strays) / float64(len(m.costs))
}
