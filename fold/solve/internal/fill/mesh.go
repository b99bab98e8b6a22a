package fill

import (
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Mesh returns the folding in exact numbers, not yet trimmed.
func (f *Folding) Mesh() (paper.Mesh, bool) {
	creases := f.creases()
	f.meter.Add(budget.Work(priceWork*len(f.grid.tiles) + creaseWork*len(creases)))
	m, ok := paper.FromCreases(creases, nil)
	if !ok {
		return m, false
	}
	// The first facet has stayed where it was, and any tile inside it tells where it belongs.
	var middle complex128
	for _, v := range m.Facets[0] {
		middle += geom.Complex(m.Source[v]) / complex(float64(len(m.Facets[0])), 0)
	}
	t := f.grid.tileUnder(middle)
	var from, to geom.Ring
	for c, p := range f.grid.triangle(t) {
		from = append(from, f.grid.sheet.Source(p))
		to = append(to, f.board.Place(f.board.Faces[f.image[t]].Triangle[c]))
	}
	mirror := geom.Direction(from) != geom.Direction(to)
	return m.Moved(geom.Carry(from[0], from[1], to[0], to[1], mirror)), true
}

// TabAt returns the tab that a point of the unit square lands on.
func (f *Folding) TabAt(source geom.Point) lattice.Tab {
	return f.board.Faces[f.image[f.grid.tileUnder(geom.Complex(source))]].Tab
}

// creases returns the longest straight runs of folded sides, on the unit square.
func (f *Folding) creases() []geom.Segment {
	// folded has, for each vertex, a bit for each direction of the compass with a crease.
	folded := make([]uint8, len(f.grid.nodes))
	for t, tile := range f.grid.tiles {
		if !f.grid.cells[t/4].used {
			continue
		}
		for c, next := range tile.across {
			if next == none || f.image[next] != f.image[t] {
				continue
			}
			a, b := tile.vertices[(c+1)%3], tile.vertices[(c+2)%3]
			way := slices.Index(lattice.Compass[:], f.grid.nodes[b].place.Sub(f.grid.nodes[a].place))
			folded[a] |= 1 << way
			folded[b] |= 1 << ((way + 4) % 8)
		}
	}
	var creases []geom.Segment
	for v, ways := range folded {
		for way, step := range lattice.Compass[:4] {
			if starts := ways>>way&1 == 1 && ways>>(way+4)&1 == 0; !starts {
				continue
			}
			start := f.grid.nodes[v].place
			end := start
			for folded[f.grid.vertexAt(end)]>>way&1 == 1 {
				end = end.Add(step)
			}
			if s, ok := onSquare(f.grid.sheet.Source(start), f.grid.sheet.Source(end)); ok {
				creases = append(creases, s)
			}
		}
	}
	return creases
}

// onSquare returns the part of a segment that is inside the unit square, if it has one.
func onSquare(a, b geom.Point) (geom.Segment, bool) {
	one := exact.Int(1)
	for _, inside := range []func(geom.Point) exact.Rat{
		func(p geom.Point) exact.Rat { return p.X },
		func(p geom.Point) exact.Rat { return p.Y },
		func(p geom.Point) exact.Rat { return one.Sub(p.X) },
		func(p geom.Point) exact.Rat { return one.Sub(p.Y) },
	} {
		depthA, depthB := inside(a), inside(b)
		switch {
		case depthA.Sign() <= 0 && depthB.Sign() <= 0:
			return geom.Segment{}, false
		case depthA.Sign() < 0:
			a = geom.Lerp(a, b, depthA.Div(depthA.Sub(depthB)))
		case depthB.Sign() < 0:
			b = geom.Lerp(a, b, depthA.Div(depthA.Sub(depthB)))
		}
	}
	return geom.Segment{A: a, B: b}, true
}
