package wrap

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// maxCuts is the most corners that are folded in after the box.
const maxCuts = 8

// Cover offers the flat square, over the silhouette if that can be written in
// 5,000 bytes. It takes no time, and leaves the task with a valid answer.
func Cover(t *task.Task, meter *budget.Meter) {
	low, _ := geom.Bounds(t.Problem.Silhouette...)
	t.Offer(paper.Square().Moved(geom.Isometry{Turn: geom.Pt(1, 0), Shift: nearby(low)}), meter)
	if _, verdict := t.Best(); !verdict.Valid {
		t.Offer(paper.Square(), meter)
	}
}

// nearby returns a point near p that is short to write.
func nearby(p geom.Point) geom.Point {
	grid := exact.Int(60)
	return geom.Point{X: exact.Floor(p.X.Mul(grid)).Div(grid), Y: exact.Floor(p.Y.Mul(grid)).Div(grid)}
}

// cut keeps the points p with normal·p ≤ offset/grid.
type cut struct {
	normal complex128 // whole numbers, so that folding along it keeps numbers short
	offset int64
}

// fit is a convex polygon in the axes of a turned square. Its first four cuts are its box.
type fit struct {
	outline [][]complex128
	area    float64
	grid    int64
	cuts    []cut
	meter   *budget.Meter
}

// Approximate is the strategy that offers folds of convex polygons that resemble the
// silhouette: the best box, and then that box with one corner after another cut
// off. They beat the convex hull, because they may leave out spikes.
//
// Each cut slides by hill climbing in floats, and each trial clips the outline once.
type Approximate struct {
	task  *task.Task
	meter *budget.Meter
}

// NewApproximate returns the strategy.
func NewApproximate(t *task.Task, meter *budget.Meter) *Approximate { return &Approximate{t, meter} }

// Run implements task.Strategy. The work is short, and is done in one turn.
func (a *Approximate) Run() task.Outcome {
	a.meter.Overrun(func() { approximate(a.task, a.meter) })
	if _, verdict := a.task.Best(); verdict.Exact() {
		return task.Solved
	}
	return task.Exhausted
}

func approximate(t *task.Task, meter *budget.Meter) {
	Cover(t, meter)
	low, high := geom.Bounds(t.Problem.Silhouette...)
	if size := geom.Complex(high.Sub(low)); max(real(size), imag(size)) > 100 || min(real(size), imag(size)) < 1e-6 {
		return
	}
	origin := nearby(low)
	var outline [][]complex128
	for _, ring := range t.Problem.Silhouette {
		outline = append(outline, geom.Frame{Origin: origin, Side: exact.Int(1)}.MapRing(ring))
	}
	var best *fit
	back := geom.Isometry{Shift: origin}
	for _, turn := range shortTurns(7) {
		if f := boxFit(outline, geom.Complex(turn), meter); best == nil || f.resemblance() > best.resemblance()+0.005 {
			best, back.Turn = f, turn
		}
	}
	for range maxCuts + 1 {
		if m, ok := smallest(best.polygon(), back, meter); !ok || t.Offer(m, meter) || !best.addCut() {
			return
		}
	}
}

func boxFit(outline [][]complex128, turn complex128, meter *budget.Meter) *fit {
	f := &fit{meter: meter}
	for _, ring := range outline {
		f.outline = append(f.outline, turned(ring, turn))
		f.area += planar.Area(ring)
	}
	low, high := planar.Bounds(f.outline...)
	f.grid = 60 * int64(math.Ceil(0.4/max(min(real(high-low), imag(high-low)), 0.001)))
	grid := float64(f.grid)
	left := int64(math.Floor(real(low) * grid))
	bottom := int64(math.Floor(imag(low) * grid))
	right := int64(math.Ceil(real(high) * grid))
	top := int64(math.Ceil(imag(high) * grid))
	f.cuts = []cut{{-1, -left}, {-1i, -bottom}, {1, min(right, left+f.grid)}, {1i, min(top, bottom+f.grid)}}
	// A box with more than about 120 layers cannot be written.
	for side := 0; f.span(0)*f.span(1) < 1.0/120; side = 1 - side {
		if f.span(side) < 1 {
			f.cuts[side].offset++
		}
	}
	f.slide(0, 1, 2, 3)
	return f
}

func (f *fit) span(axis int) float64 {
	return float64(f.cuts[axis].offset+f.cuts[axis+2].offset) / float64(f.grid)
}

func (f *fit) shape() []complex128 {
	grid := float64(f.grid)
	left := -float64(f.cuts[0].offset) / grid
	bottom := -float64(f.cuts[1].offset) / grid
	right, top := left+f.span(0), bottom+f.span(1)
	shape := []complex128{complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)}
	for _, c := range f.cuts[4:] {
		on := planar.Scale(c.normal, float64(c.offset)/grid/planar.Dot(c.normal, c.normal))
		shape = planar.Clip(shape, on, on+c.normal*1i)
	}
	return shape
}

func (f *fit) resemblance() float64 {
	if w, h := f.span(0), f.span(1); min(w, h) <= 0 || max(w, h) > 1 || w*h < 1.0/120 {
		return 0
	}
	shape, shared := f.shape(), 0.0
	if len(shape) < 3 {
		return 0
	}
	for _, ring := range f.outline {
		shared += planar.Area(planar.Intersect(ring, shape))
		f.meter.Add(budget.Work(len(shape) * (clipWork + clipVertexWork*len(ring))))
	}
	return shared / (f.area + planar.Area(shape) - shared)
}

// slide moves the given cuts while that helps, and returns the resemblance.
func (f *fit) slide(cuts ...int) float64 {
	best := f.resemblance()
	for stride := int64(8); stride > 0 && !f.meter.Over(); {
		before := best
		for _, i := range cuts {
			for _, step := range []int64{-stride, stride} {
				f.cuts[i].offset += step
				if r := f.resemblance(); r > best {
					best = r
				} else {
					f.cuts[i].offset -= step
				}
			}
		}
		if best == before {
			stride /= 2
		}
	}
	return best
}

// addCut adds the cut that helps most, and reports whether any does.
func (f *fit) addCut() bool {
	shape, n := f.shape(), len(f.cuts)
	best, bestCuts := f.resemblance()+0.002, f.cuts
	for _, base := range []complex128{1 + 1i, 2 + 1i, 1 + 2i, 3 + 1i, 1 + 3i, 3 + 2i, 2 + 3i, 7 + 1i, 1 + 7i} {
		for _, quarter := range []complex128{1, 1i, -1, -1i} {
			normal := base * quarter
			_, high := planar.Bounds(turned(shape, normal))
			f.cuts = append(f.cuts[:n:n], cut{normal, int64(real(high) * float64(f.grid))})
			// Longer normals cost bytes, so they must help more.
			if r := f.slide(n) - 0.0005*cmplx.Abs(base); r > best {
				best, bestCuts = r, f.cuts
			}
		}
	}
	f.cuts = bestCuts
	all := make([]int, len(f.cuts))
	for i := range all {
		all[i] = i
	}
	f.slide(all...)
	return len(f.cuts) > n
}

// polygon returns the exact shape.
func (f *fit) polygon() geom.Ring {
	offset := func(i int) exact.Rat { return exact.Frac(f.cuts[i].offset, f.grid) }
	left, bottom := offset(0).Neg(), offset(1).Neg()
	right, top := offset(2), offset(3)
	polygon := geom.Ring{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}}
	for i := 4; i < len(f.cuts); i++ {
		normal := geom.Pt(int64(real(f.cuts[i].normal)), int64(imag(f.cuts[i].normal)))
		var kept geom.Ring
		for p, q := range geom.Sides(polygon) {
			overP := geom.Dot(normal, p).Sub(offset(i))
			overQ := geom.Dot(normal, q).Sub(offset(i))
			if overP.Sign() <= 0 {
				kept = append(kept, p)
			}
			if overP.Sign()*overQ.Sign() < 0 {
				kept = append(kept, geom.Lerp(p, q, overP.Div(overP.Sub(overQ))))
			}
		}
		if len(kept) >= 3 {
			polygon = slices.Clip(kept)
		}
	}
	return polygon
}
