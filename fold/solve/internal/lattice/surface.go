package lattice

import (
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// None stands for no face or vertex.
const None = -1

// Face is a triangle of a Surface.
type Face struct {
	Triangle
	// Vertices numbers its vertices, by colour.
	Vertices [3]int32
	// Across has the face that shares all vertices but the one of each colour, or None.
	Across [3]int32
	Tab    Tab
	// Excess tells which vertices lie beyond an edge of its tab.
	Excess [3]bool
	// Spare says that none of it is in the silhouette, so that it need not be covered.
	Spare bool
}

// Surface is the silhouette rounded out to the lattice. Paper that is folded onto it,
// and trimmed, has the silhouette's shape.
//
// It has the triangles that lie wholly inside, and a tab for each chain of edges that
// are off the lattice. A tab is joined to the rest only on the inner side of its edges,
// so paper that lands beyond them is a flap that can be folded back by itself. At a
// reflex corner a tab overlaps the rest, and then two vertices have one place.
//
//	+---+---+ - +           +---+---+---+ tab
//	|       |               |   ========*---+
//	| ======*---+           +---+---+---+   |
//	|           |           |               |
type Surface struct {
	Frame
	Edges []*Edge
	Faces []Face
	// Places has each vertex's place, and Fans the faces around it.
	Places []Point
	Fans   [][]int32
}

// longestRoot is how far, in half cells, a tab may reach into the silhouette for a hold.
const longestRoot = 16

// NewSurface returns nil if the surface would be in several pieces, as on a lattice too
// coarse for some neck of the silhouette.
//
// A spike that is narrower than a cell has no side of a triangle at its foot to hang on.
// Its tab gets a root: it reaches on into the silhouette, to where its edges' lines have parted.
//
// Each attempt is about linear in the triangles, and there is one for each length of root.
func NewSurface(f Frame, silhouette []geom.Ring, meter *budget.Meter) *Surface {
	located := f.Locate(silhouette)
	s := &Surface{Frame: f, Edges: edgesOf(silhouette, located)}
	inside, roots := trianglesInside(located), map[Tab]int64{}
	for root := int64(1); ; root *= 2 {
		s.build(inside, roots, meter)
		loose := s.loose()
		switch {
		case len(s.Faces) > 0 && len(loose) == 0:
			return s
		case root > longestRoot || meter.Ended():
			return nil
		}
		for _, face := range loose {
			roots[s.Faces[face].Tab] = root
		}
	}
}

func (s *Surface) build(inside []Triangle, roots map[Tab]int64, meter *budget.Meter) {
	s.Faces = nil
	crossed := s.addTabs(roots, meter)
	base := make([]Face, 0, len(inside)+len(s.Faces))
	for _, t := range inside {
		if !crossed[t] {
			base = append(base, Face{Triangle: t})
		}
	}
	s.Faces = append(base, s.Faces...)
	meter.Add(budget.Work(faceWork*len(s.Faces) + edgeWork*len(s.Edges)))
	s.join(roots)
	s.number()
	for s.splitCentres() {
		s.number()
	}
}

// splitCentres carries each slit that ends at a centre on to the next corner, so that
// the faces around a centre always fit one cell. It reports whether there was any.
func (s *Surface) splitCentres() (split bool) {
	for v, fan := range s.Fans {
		if s.Places[v].Colour() != Centre || len(fan) < 4 || s.inner(int32(v)) {
			continue
		}
		for _, face := range fan {
			f := &s.Faces[face]
			if next := f.Across[Even]; f.Across[Odd] == None {
				s.cut(next, Odd)
				break
			} else if next == None {
				s.cut(f.Across[Odd], Even)
				break
			}
		}
		split = true
	}
	return split
}

// cut parts a face from its neighbour opposite a vertex.
func (s *Surface) cut(face int32, opposite Colour) {
	across := &s.Faces[face].Across[opposite]
	s.Faces[*across].Across[opposite] = None
	*across = None
}

// addTabs adds the faces of the tabs, and returns the triangles that an edge crosses.
func (s *Surface) addTabs(roots map[Tab]int64, meter *budget.Meter) map[Triangle]bool {
	type key struct {
		Triangle
		Tab
	}
	crossed, index := map[Triangle]bool{}, map[key]int{}
	for _, e := range s.Edges {
		if e.Tab == NoTab {
			continue
		}
		hull, triangles := hullOf(e.located), e.reach(roots[e.Tab]).triangles()
		meter.Add(budget.Work(tabWork + tabTriangleWork*len(triangles)))
		for _, t := range triangles {
			sides := []int{e.beyond(t[0]), e.beyond(t[1]), e.beyond(t[2])}
			if !slices.Contains(sides, 1) {
				continue
			}
			if slices.Contains(sides, -1) && hull.holds(t) {
				crossed[t] = true
			}
			i, known := index[key{t, e.Tab}]
			if !known {
				i = len(s.Faces)
				index[key{t, e.Tab}] = i
				s.Faces = append(s.Faces, Face{Triangle: t, Tab: e.Tab})
			}
			for c, side := range sides {
				s.Faces[i].Excess[c] = s.Faces[i].Excess[c] || side > 0
			}
		}
	}
	for i := range s.Faces {
		s.Faces[i].Spare = !crossed[s.Faces[i].Triangle]
	}
	return crossed
}

// join links neighbours: within each tab, then roots to the base, then within the base,
// and last across whatever sides are left and have no excess vertex.
func (s *Surface) join(roots map[Tab]int64) {
	at := make(map[Triangle][]int32, len(s.Faces))
	for i := range s.Faces {
		s.Faces[i].Across = [3]int32{None, None, None}
		at[s.Faces[i].Triangle] = append(at[s.Faces[i].Triangle], int32(i))
	}
	joinIf := func(may func(f, g *Face, c Colour) bool) {
		for i := range s.Faces {
			f := &s.Faces[i]
			for c := range Colour(3) {
				if f.Across[c] != None {
					continue
				}
				for _, j := range at[f.Triangle.Across(c)] {
					if g := &s.Faces[j]; g.Across[c] == None && may(f, g, c) {
						f.Across[c], g.Across[c] = j, int32(i)
						break
					}
				}
			}
		}
	}
	joinIf(func(f, g *Face, _ Colour) bool { return f.Tab != NoTab && f.Tab == g.Tab })
	joinIf(func(f, g *Face, c Colour) bool {
		return f.Tab != NoTab && roots[f.Tab] > 0 && g.Tab == NoTab && f.innerSide(c)
	})
	joinIf(func(f, g *Face, _ Colour) bool { return f.Tab == g.Tab })
	joinIf(func(f, g *Face, c Colour) bool { return f.innerSide(c) && g.innerSide(c) })
}

// innerSide reports whether the side opposite a vertex has no excess end.
func (f *Face) innerSide(c Colour) bool { return !f.Excess[(c+1)%3] && !f.Excess[(c+2)%3] }

// loose returns the faces that are not in the largest piece.
func (s *Surface) loose() []int32 {
	seen := make([]bool, len(s.Faces))
	var largest, loose []int32
	for start := range int32(len(s.Faces)) {
		if seen[start] {
			continue
		}
		seen[start] = true
		piece := []int32{start}
		for i := 0; i < len(piece); i++ {
			for _, next := range s.Faces[piece[i]].Across {
				if next != None && !seen[next] {
					seen[next] = true
					piece = append(piece, next)
				}
			}
		}
		if len(piece) > len(largest) {
			largest, piece = piece, largest
		}
		loose = append(loose, piece...)
	}
	return loose
}

// number makes a vertex of each fan of joined faces.
func (s *Surface) number() {
	s.Places, s.Fans = nil, nil
	for i := range s.Faces {
		s.Faces[i].Vertices = [3]int32{None, None, None}
	}
	room := make([]int32, 0, 3*len(s.Faces))
	for i := range s.Faces {
		for c := range Colour(3) {
			if s.Faces[i].Vertices[c] != None {
				continue
			}
			v := int32(len(s.Places))
			s.Faces[i].Vertices[c] = v
			fan := append(room, int32(i))
			for k := 0; k < len(fan); k++ {
				for _, other := range []Colour{(c + 1) % 3, (c + 2) % 3} {
					if next := s.Faces[fan[k]].Across[other]; next != None && s.Faces[next].Vertices[c] == None {
						s.Faces[next].Vertices[c] = v
						fan = append(fan, next)
					}
				}
			}
			s.Places = append(s.Places, s.Faces[i].Triangle[c])
			s.Fans = append(s.Fans, fan)
			room = fan[len(fan):]
		}
	}
}

// Excess reports whether a vertex lies beyond an edge of the silhouette.
func (s *Surface) Excess(v int32) bool {
	c := s.Places[v].Colour()
	return slices.ContainsFunc(s.Fans[v], func(f int32) bool { return s.Faces[f].Excess[c] })
}
