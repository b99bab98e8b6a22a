// Package lattice lays a silhouette on a grid whose cells are cut by both diagonals.
//
//	E-----O   A folding along the grid's lines takes triangles to triangles, and
//	| \ / |   each vertex to one of its own colour: an even corner E, an odd
//	|  C  |   corner O, or a centre C. So it can be searched for with small
//	| / \ |   whole numbers. Nothing here decides a verdict: the judge sees every
//	O-----E   answer that comes of it.
package lattice

// Point is a vertex of the lattice, counted in half cells. Corners have even
// coordinates, and centres odd ones.
type Point struct{ X, Y int32 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Dot returns the dot product.
func (p Point) Dot(q Point) int32 { return p.X*q.X + p.Y*q.Y }

// Cross returns the cross product.
func (p Point) Cross(q Point) int32 { return p.X*q.Y - p.Y*q.X }

// Along returns the dot products of p with an axis, and with that turned a quarter.
func (p Point) Along(axis Point) Point { return Point{axis.Dot(p), axis.Cross(p)} }

// Even returns p with both coordinates rounded down to even numbers.
func (p Point) Even() Point { return Point{p.X &^ 1, p.Y &^ 1} }

// Complex returns p in floats.
func (p Point) Complex() complex128 { return complex(float64(p.X), float64(p.Y)) }

// Colour is what folding keeps of a vertex.
type Colour uint8

// The colours. A triangle has one vertex of each, and lists them in this order.
const (
	Even Colour = iota
	Odd
	Centre
)

// Others returns the two colours that are not c.
func (c Colour) Others() (Colour, Colour) { return (c + 1) % 3, (c + 2) % 3 }

// Colour returns the colour of the vertex p.
func (p Point) Colour() Colour {
	if p.X&1 != 0 {
		return Centre
	}
	return Colour((p.X + p.Y) >> 1 & 1)
}

// Compass lists the steps from a corner to its neighbours, counterclockwise. A centre
// has those at odd places.
var Compass = [8]Point{{2, 0}, {1, 1}, {0, 2}, {-1, 1}, {-2, 0}, {-1, -1}, {0, -2}, {1, -1}}

// Normals lists a normal of each family of lines. A line is where the dot product
// with its normal is even.
var Normals = [4]Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}}

// Side names a triangle of a cell, by the side of the cell that it stands on.
type Side uint8

// The sides.
const (
	South Side = iota
	East
	North
	West
)

// Triangle is the places of a triangle's vertices, by colour.
type Triangle [3]Point

// TriangleOf returns a triangle of the cell with the given centre.
func TriangleOf(centre Point, side Side) Triangle {
	a := centre.Add(Compass[(2*side+5)%8])
	b := centre.Add(Compass[(2*side+7)%8])
	if a.Colour() == Odd {
		a, b = b, a
	}
	return Triangle{a, b, centre}
}

// Side returns which triangle of its cell t is.
func (t Triangle) Side() Side {
	outward := t[Even].Sub(t[Centre]).Add(t[Odd].Sub(t[Centre]))
	switch {
	case outward.Y < 0:
		return South
	case outward.X > 0:
		return East
	case outward.Y > 0:
		return North
	}
	return West
}

// Across returns the triangle that shares all vertices of t but the one of the given colour.
func (t Triangle) Across(c Colour) Triangle {
	if c == Centre {
		t[c] = t[Even].Add(t[Odd]).Sub(t[c])
	} else {
		t[c] = t[Centre].Add(t[Centre]).Sub(t[c])
	}
	return t
}

// Middle returns a point inside t.
func (t Triangle) Middle() complex128 { return t[0].Add(t[1]).Add(t[2]).Complex() / 3 }

// Turn is one of the eight symmetries of a cell, as a matrix.
type Turn struct{ XX, XY, YX, YY int8 }

// Turns lists them: four rotations, the first of which moves nothing, and four reflections.
var Turns = [8]Turn{
	{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0},
	{1, 0, 0, -1}, {0, 1, 1, 0}, {-1, 0, 0, 1}, {0, -1, -1, 0},
}

// Apply returns where t takes p.
func (t Turn) Apply(p Point) Point {
	return Point{int32(t.XX)*p.X + int32(t.XY)*p.Y, int32(t.YX)*p.X + int32(t.YY)*p.Y}
}

// After returns the turn that is first u, and then t.
func (t Turn) After(u Turn) Turn {
	return Turn{t.XX*u.XX + t.XY*u.YX, t.XX*u.XY + t.XY*u.YY, t.YX*u.XX + t.YY*u.YX, t.YX*u.XY + t.YY*u.YY}
}

// Inverse returns the turn that undoes t.
func (t Turn) Inverse() Turn { return Turn{t.XX, t.YX, t.XY, t.YY} }

// Motion turns, and then shifts.
type Motion struct {
	Turn  Turn
	Shift Point
}

// Still is the motion that moves nothing.
var Still = Motion{Turn: Turn{1, 0, 0, 1}}

// Carry returns the motion with the given turn that takes from to to.
func Carry(turn Turn, from, to Point) Motion { return Motion{turn, to.Sub(turn.Apply(from))} }

// Apply returns where m takes p.
func (m Motion) Apply(p Point) Point { return m.Turn.Apply(p).Add(m.Shift) }

// After returns the motion that is first n, and then m.
func (m Motion) After(n Motion) Motion { return Motion{m.Turn.After(n.Turn), m.Apply(n.Shift)} }

// KeepsColours reports whether m is a motion that folding can make.
func (m Motion) KeepsColours() bool { return m.Shift.Colour() == Even && m.Shift.Y&1 == 0 }
