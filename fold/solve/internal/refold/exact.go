package refold

import (
	"cmp"
	"math"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// matchesOutline tests in floats that the present state has all of the rim and nothing beyond it. That spares
// the exact judge the states that the bins and the raster are too coarse to tell from a solution.
func (m *mover) matchesOutline() bool {
	for _, at := range m.state.vertices {
		if !m.isWithin(at) {
			return false
		}
	}
	for _, ring := range m.Outline {
		m.meter.Add(budget.Work(2 * rimWork * len(ring) * len(m.edges)))
		for a, b := range geom.Sides(ring) {
			if !m.isBorder(a, b) {
				return false
			}
		}
	}
	return true
}

func (t *target) isWithin(p complex128) bool {
	isInside := false
	for _, ring := range t.Outline {
		isInside = isInside != planar.Contains(ring, p)
		for a, b := range geom.Sides(ring) {
			if planar.Distance(p, a, b) < 10*slack {
				return true
			}
		}
	}
	return isInside
}

// isBorder reports whether edges cover a side of the rim, and none crosses it.
func (m *mover) isBorder(a, b complex128) bool {
	length := planar.Abs(b - a)
	level := complex(real(b-a)/length, -imag(b-a)/length)
	var stretches [][2]float64
	for _, e := range m.edges {
		p, q := (m.state.vertices[e.a]-a)*level, (m.state.vertices[e.b]-a)*level
		if math.Abs(imag(p))+math.Abs(imag(q)) < 10*slack {
			stretches = append(stretches, [2]float64{min(real(p), real(q)), max(real(p), real(q))})
		} else if planar.Crosses(p, q, 0, complex(length, 0), 10*slack) {
			return false
		}
	}
	slices.SortFunc(stretches, func(s, t [2]float64) int { return cmp.Compare(s[0], t[0]) })
	reached := 0.0
	for _, s := range stretches {
		if s[0] < reached+10*slack {
			reached = max(reached, s[1])
		}
	}
	return reached > length-10*slack
}

// exactMesh makes a state's folds again in rationals. It returns false if floats have put a vertex on a line
// that it is only near, so that the paper would tear.
func (t *target) exactMesh(p *paperState) (mesh paper.Mesh, isWhole bool) {
	if p.parent == nil {
		mesh.Source = geom.Rectangle(geom.Pt(1, 1))
		mesh.Destination = t.exactPose(p.start).ApplyAll(mesh.Source)
	} else {
		if mesh, isWhole = t.exactMesh(p.parent); !isWhole || !t.foldExactly(&mesh, p) {
			return mesh, false
		}
	}
	mesh.Facets = make([][]int, len(p.facets))
	for n, f := range p.facets {
		for _, v := range f.corners() {
			mesh.Facets[n] = append(mesh.Facets[n], int(v))
		}
	}
	return mesh, true
}

func (t *target) foldExactly(mesh *paper.Mesh, p *paperState) bool {
	run := t.Runs[p.line.run]
	if l := p.line.landing; l != nil {
		run = fold.Onto(mesh.Destination[l.vertex], t.corners[l.corner]).Line()
	}
	var distances [maxVertices]float64
	p.parent.sidesOf(p.line, &distances)
	for v, at := range mesh.Destination {
		if (geom.Orient(run.A, run.B, at) == 0) != (distances[v] == 0) {
			return false
		}
	}
	along := run.B.Sub(run.A)
	for _, cut := range p.cuts {
		from, step := mesh.Destination[cut[0]], mesh.Destination[cut[1]].Sub(mesh.Destination[cut[0]])
		share := geom.Cross(along, run.A.Sub(from)).Div(geom.Cross(along, step))
		mesh.Source = append(mesh.Source, geom.Lerp(mesh.Source[cut[0]], mesh.Source[cut[1]], share))
		mesh.Destination = append(mesh.Destination, from.Add(step.Scale(share)))
	}
	mirror := geom.Reflection(run.A, run.B)
	for v := range p.parent.vertices {
		if p.moved.has(vertex(v)) {
			mesh.Destination[v] = mirror.Apply(mesh.Destination[v])
		}
	}
	return true
}
