package fill

import (
	"math"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/planar"
)

// grid is the cells of the lattice that a sheet of paper meets. Its vertices are
// numbered row by row, first the corners and then the centres. A cell's four tiles have
// four times its number, plus their lattice.Side.
type grid struct {
	sheet lattice.Sheet
	// low is the lower left corner of the box of cells around the sheet.
	low           lattice.Point
	columns, rows int32
	cells         []cell
	tiles         []tile
	nodes         []node
}

// cell has the two even corners, the two odd ones, and the centre.
type cell struct {
	vertices [5]int32
	used     bool
}

// tile is a triangle of the paper.
type tile struct {
	vertices, across [3]int32
	// whole says that the sheet has all of it.
	whole bool
}

// node is a vertex of the paper.
type node struct {
	place lattice.Point
	// cells has those around it, and none in the remaining places.
	cells [4]int32
	// tiles has those around it, in the first count places.
	tiles [8]int32
	count uint8
}

func newGrid(sheet lattice.Sheet) *grid {
	low, high := planar.Bounds([]complex128{sheet.At(0), sheet.At(1), sheet.At(1i), sheet.At(1 + 1i)})
	g := &grid{sheet: sheet, low: lattice.Point{X: lineBelow(real(low)), Y: lineBelow(imag(low))}}
	g.columns = (-lineBelow(-real(high)) - g.low.X) / 2
	g.rows = (-lineBelow(-imag(high)) - g.low.Y) / 2
	g.cells = make([]cell, g.columns*g.rows)
	g.tiles = make([]tile, 4*len(g.cells))
	g.nodes = make([]node, int((g.columns+1)*(g.rows+1))+len(g.cells))
	for v := range g.nodes {
		g.nodes[v].cells = [4]int32{none, none, none, none}
	}
	for i := range int32(len(g.cells)) {
		g.addCell(i)
	}
	for t := range int32(len(g.tiles)) {
		g.linkTile(t)
	}
	return g
}

// lineBelow returns the greatest even number that is at most x, give or take rounding.
func lineBelow(x float64) int32 { return 2 * int32(math.Floor(x/2+1e-9)) }

func (g *grid) centre(cell int32) lattice.Point {
	return g.low.Add(lattice.Point{X: 2*(cell%g.columns) + 1, Y: 2*(cell/g.columns) + 1})
}

// around returns the tiles that have a vertex.
func (g *grid) around(v int32) []int32 { return g.nodes[v].tiles[:g.nodes[v].count] }

func (g *grid) triangle(t int32) lattice.Triangle {
	vertices := &g.tiles[t].vertices
	return lattice.Triangle{g.nodes[vertices[0]].place, g.nodes[vertices[1]].place, g.nodes[vertices[2]].place}
}

// vertexAt returns the number of a vertex in the box.
func (g *grid) vertexAt(p lattice.Point) int32 {
	d := p.Sub(g.low)
	if p.Colour() == lattice.Centre {
		return (g.columns+1)*(g.rows+1) + d.Y/2*g.columns + d.X/2
	}
	return d.Y/2*(g.columns+1) + d.X/2
}

// tileAt returns the number of a triangle, or none if the grid lacks it.
func (g *grid) tileAt(t lattice.Triangle) int32 {
	d := t[lattice.Centre].Sub(g.low)
	if d.X < 0 || d.Y < 0 || d.X/2 >= g.columns || d.Y/2 >= g.rows {
		return none
	}
	cell := d.Y/2*g.columns + d.X/2
	if !g.cells[cell].used {
		return none
	}
	return 4*cell + int32(t.Side())
}

// tileUnder returns the tile that has a point of the unit square.
func (g *grid) tileUnder(source complex128) int32 {
	// A point of the border is moved just inside.
	const inward = 1 - 1e-7
	middle := complex(0.5, 0.5)
	at := g.sheet.At(middle + planar.Scale(source-middle, inward))
	centre := lattice.Point{X: 2*int32(math.Floor(real(at)/2)) + 1, Y: 2*int32(math.Floor(imag(at)/2)) + 1}
	d := at - centre.Complex()
	side := lattice.West
	switch {
	case -imag(d) >= math.Abs(real(d)):
		side = lattice.South
	case imag(d) >= math.Abs(real(d)):
		side = lattice.North
	case real(d) > 0:
		side = lattice.East
	}
	return g.tileAt(lattice.TriangleOf(centre, side))
}

func (g *grid) addCell(i int32) {
	centre, c := g.centre(i), &g.cells[i]
	south := lattice.TriangleOf(centre, lattice.South)
	north := lattice.TriangleOf(centre, lattice.North)
	places := [5]lattice.Point{south[lattice.Even], north[lattice.Even], south[lattice.Odd], north[lattice.Odd], centre}
	c.used, _ = g.covers(places[:4])
	if !c.used {
		return
	}
	for k, p := range places {
		c.vertices[k] = g.vertexAt(p)
		n := &g.nodes[c.vertices[k]]
		n.place, n.cells = p, [4]int32{i, n.cells[0], n.cells[1], n.cells[2]}
	}
}

func (g *grid) linkTile(t int32) {
	if !g.cells[t/4].used {
		return
	}
	triangle, tile := lattice.TriangleOf(g.centre(t/4), lattice.Side(t%4)), &g.tiles[t]
	_, tile.whole = g.covers(triangle[:])
	for c := range lattice.Colour(3) {
		tile.vertices[c] = g.vertexAt(triangle[c])
		tile.across[c] = g.tileAt(triangle.Across(c))
		n := &g.nodes[tile.vertices[c]]
		n.tiles[n.count] = t
		n.count++
	}
}

// covers reports whether the sheet may have some of a convex polygon, and whether it has all.
func (g *grid) covers(polygon []lattice.Point) (some, all bool) {
	low := polygon[0].Along(g.sheet.Axis)
	high := low
	for _, p := range polygon[1:] {
		q := p.Along(g.sheet.Axis)
		low = lattice.Point{X: min(low.X, q.X), Y: min(low.Y, q.Y)}
		high = lattice.Point{X: max(high.X, q.X), Y: max(high.Y, q.Y)}
	}
	low, high = low.Sub(g.sheet.Low), high.Sub(g.sheet.Low)
	span := g.sheet.Span.Float64()
	some = min(high.X, high.Y) > 0 && float64(max(low.X, low.Y)) < span
	all = min(low.X, low.Y) >= 0 && float64(max(high.X, high.Y)) <= span
	return some, all
}
