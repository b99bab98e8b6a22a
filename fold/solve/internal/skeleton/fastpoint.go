package skeleton

import (
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Slack is far above the error that a chain of float isometries gathers. A float
// within Slack of zero has no sign that a search may trust.
const Slack = 1e-9

// Residues is a point, or a complex number, modulo the prime.
type Residues struct{ X, Y exact.Residue }

// Hash returns a number that equal points share.
func (r Residues) Hash() uint64 { return exact.Mix(uint64(r.X), uint64(r.Y)) }

// FastPoint stands for an exact point without its big numbers: the floats decide
// signs and the residues decide equality.
type FastPoint struct {
	Float complex128
	Mod   Residues
}

// Arithmetic computes with fast points as complex numbers.
type Arithmetic struct{ exact.Field }

// FastPoint returns the floats and residues of p, unless the prime divides a denominator.
func (f Arithmetic) FastPoint(p geom.Point) (FastPoint, bool) {
	x, okX := f.Of(p.X)
	y, okY := f.Of(p.Y)
	return FastPoint{geom.Complex(p), Residues{x, y}}, okX && okY
}

// Plus returns a + b.
func (f Arithmetic) Plus(a, b FastPoint) FastPoint {
	return FastPoint{a.Float + b.Float, Residues{f.Add(a.Mod.X, b.Mod.X), f.Add(a.Mod.Y, b.Mod.Y)}}
}

// Minus returns a - b.
func (f Arithmetic) Minus(a, b FastPoint) FastPoint {
	return FastPoint{a.Float - b.Float, Residues{f.Sub(a.Mod.X, b.Mod.X), f.Sub(a.Mod.Y, b.Mod.Y)}}
}

// Times returns a × b.
func (f Arithmetic) Times(a, b FastPoint) FastPoint {
	p, q := a.Mod, b.Mod
	x := f.Sub(f.Mul(p.X, q.X), f.Mul(p.Y, q.Y))
	y := f.Add(f.Mul(p.X, q.Y), f.Mul(p.Y, q.X))
	return FastPoint{a.Float * b.Float, Residues{x, y}}
}

// Conj returns a with y negated.
func (f Arithmetic) Conj(a FastPoint) FastPoint {
	return FastPoint{complex(real(a.Float), -imag(a.Float)), Residues{a.Mod.X, f.Sub(0, a.Mod.Y)}}
}

// Collinear reports whether three points lie on a line.
func (f Arithmetic) Collinear(a, b, c Residues) bool {
	return f.Mul(f.Sub(b.X, a.X), f.Sub(c.Y, a.Y)) == f.Mul(f.Sub(b.Y, a.Y), f.Sub(c.X, a.X))
}
