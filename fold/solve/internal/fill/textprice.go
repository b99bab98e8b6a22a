package fill

import (
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/geom"
)

// zone is where a vertex of the lattice lies on a sheet.
type zone uint8

const (
	outside zone = iota
	border
	inside
)

// textLengths has the bytes of each vertex of the paper, and of each place that it may land on.
type textLengths struct {
	source, destination []float64
	zones               []zone
}

func newTextLengths(b *Board, g *grid) *textLengths {
	l := &textLengths{source: make([]float64, len(g.nodes)), zones: make([]zone, len(g.nodes))}
	for _, p := range b.Places {
		l.destination = append(l.destination, float64(geom.TextLen(b.Place(p))))
	}
	span := g.sheet.Span.Float64()
	for v, n := range g.nodes {
		p := n.place.Along(g.sheet.Axis).Sub(g.sheet.Low)
		switch depth := min(float64(min(p.X, p.Y)), span-float64(max(p.X, p.Y))); {
		case n.count == 0 || depth < 0:
			continue
		case depth == 0:
			l.zones[v] = border
		default:
			l.zones[v] = inside
		}
		l.source[v] = float64(geom.TextLen(g.sheet.Source(n.place)))
	}
	return l
}

// textPrice returns the bytes for a vertex of the paper, and for the ends of its creases that leave the sheet.
func (f *Folding) textPrice(v int32) float64 {
	// A corner of a facet takes an index and a share of the facet's count. A crease's end at the border has two.
	const cornerBytes, endBytes = 2.7, 22
	l := f.lengths
	if l.zones[v] == outside {
		return 0
	}
	own := f.grid.nodes[v].place.Colour()
	first, second := own.Others()
	// Each crease is seen from the tiles on both its sides.
	var sides [inside + 1]float64
	var place int32
	for _, t := range f.grid.around(v) {
		tile := &f.grid.tiles[t]
		place = f.board.Faces[f.image[t]].Vertices[own]
		for _, side := range [2][2]lattice.Colour{{first, second}, {second, first}} {
			if next := tile.across[side[1]]; next != none && f.image[next] == f.image[t] {
				sides[l.zones[tile.vertices[side[0]]]]++
			}
		}
	}
	point, creases := l.source[v]+l.destination[place], (sides[outside]+sides[border]+sides[inside])/2
	switch {
	case l.zones[v] == border && sides[inside] > 0:
		return point + cornerBytes*(sides[inside]/2+1)
	case l.zones[v] == border:
		return 0
	case creases > 2:
		return endBytes*sides[outside]/2 + point + cornerBytes*creases
	}
	return endBytes * sides[outside] / 2
}
