package paper

import "github.com/stumper/stumper/internal/geom"

// FromCreases folds the square along every one of the creases, and returns false
// if they do not fold flat or watch, which may be nil, stops it. The first facet stays where it is.
//
// It arranges the creases, and floods the faces from the first, with a reflection at each crease. The
// arrangement decides the cost.
func FromCreases(creases []geom.Segment, watch geom.Watch) (Mesh, bool) {
	strokes := geom.Outline(make([]geom.Stroke, 0, len(creases)+4), geom.Rectangle(geom.Pt(1, 1)), geom.Winding{1})
	for _, c := range creases {
		strokes = append(strokes, geom.Stroke{A: c.A, B: c.B})
	}
	a := geom.Arrange(strokes, watch)
	if a == nil {
		return Mesh{}, false
	}
	faces := a.Faces(geom.First)
	m := Mesh{Source: a.Points, Facets: make([][]int, len(faces)), Destination: make([]geom.Point, len(a.Points))}
	faceOf := make(map[int]int, len(a.Halves))
	for f, face := range faces {
		for _, h := range face {
			faceOf[h], m.Facets[f] = f, append(m.Facets[f], a.Halves[h].From)
		}
	}
	motions := map[int]geom.Isometry{0: geom.Identity()}
	landed := make([]bool, len(a.Points))
	for todo := []int{0}; len(todo) > 0; todo = todo[1:] {
		f := todo[0]
		for _, v := range m.Facets[f] {
			at := motions[f].Apply(m.Source[v])
			if landed[v] && !at.Equal(m.Destination[v]) {
				return m, false
			}
			m.Destination[v], landed[v] = at, true
		}
		for _, h := range faces[f] {
			next, inside := faceOf[h^1]
			motion, known := motions[next]
			switch u, v := a.Halves[h].From, a.To(h); {
			case !inside:
			case !known:
				motions[next] = geom.Carry(m.Source[u], m.Source[v], m.Destination[u], m.Destination[v], !motions[f].Mirror)
				todo = append(todo, next)
			case motion.Mirror == motions[f].Mirror:
				return m, false
			}
		}
	}
	return m, len(motions) == len(faces)
}
