package geom

import "github.com/stumper/stumper/internal/exact"

// Isometry is a rigid motion. It negates y if Mirror is set, turns by the unit
// vector Turn, and then adds Shift.
type Isometry struct {
	Mirror      bool
	Turn, Shift Point
}

// Identity returns the isometry that moves nothing.
func Identity() Isometry { return Isometry{Turn: Pt(1, 0)} }

// Rotation returns the turn by twice the angle of the vector v. Every rational
// rotation is of this form.
func Rotation(v Point) Isometry {
	return Isometry{Turn: Over(v, Conj(v))}
}

// Reflection returns the reflection in the line through a and b.
func Reflection(a, b Point) Isometry { return Carry(a, b, a, b, true) }

// Carry returns the isometry that takes a to p and b to q, given that the two
// pairs are equally far apart.
func Carry(a, b, p, q Point, mirror bool) Isometry {
	if mirror {
		a, b = Conj(a), Conj(b)
	}
	turn := Over(q.Sub(p), b.Sub(a))
	return Isometry{mirror, turn, p.Sub(Times(turn, a))}
}

// Apply returns where m takes p.
func (m Isometry) Apply(p Point) Point {
	if m.Mirror {
		p = Conj(p)
	}
	return Times(m.Turn, p).Add(m.Shift)
}

// ApplyAll returns where m takes each of the points.
func (m Isometry) ApplyAll(points []Point) []Point {
	moved := make([]Point, len(points))
	for i, p := range points {
		moved[i] = m.Apply(p)
	}
	return moved
}

// Inverse returns the isometry that undoes m.
func (m Isometry) Inverse() Isometry {
	back := Isometry{Mirror: m.Mirror, Turn: m.Turn}
	if !m.Mirror {
		back.Turn = Conj(m.Turn)
	}
	back.Shift = Point{}.Sub(back.Apply(m.Shift))
	return back
}

// Conj returns p with y negated.
func Conj(p Point) Point { return Point{p.X, p.Y.Neg()} }

// Times multiplies p and q as complex numbers.
func Times(p, q Point) Point {
	return Point{p.X.Mul(q.X).Sub(p.Y.Mul(q.Y)), p.X.Mul(q.Y).Add(p.Y.Mul(q.X))}
}

// Over divides p by q as complex numbers.
func Over(p, q Point) Point {
	return Times(p, Conj(q)).Scale(exact.Int(1).Div(Dot(q, q)))
}
