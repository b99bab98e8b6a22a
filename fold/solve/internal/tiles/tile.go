package tiles

import (
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/sat"
)

const (
	none   = -1
	border = -2 // an edge on the side of the paper needs no neighbour
)

// motion takes the silhouette to the paper.
type motion struct {
	mirror      bool
	turn, shift skeleton.FastPoint
}

// tile is the variable that says a face lies on the paper under a motion.
type tile struct {
	motion
	face int32
	v    sat.Var
	// parent is the tile that it was first reached from, across half; none for a root.
	parent, half int32
	// pins and links are where its lists start, one entry for each edge of the face.
	pins, links int32
	box         skeleton.Box
	checked     uint32 // the serial up to which it overlaps nothing
}

// link holds what can lie across an edge: the next face flat, or this face folded back.
type link struct{ flat, folded int32 }

func (s *Search) apply(m *motion, p skeleton.FastPoint) skeleton.FastPoint {
	if m.mirror {
		p = s.Conj(p)
	}
	return s.Plus(s.Times(m.turn, p), m.shift)
}

// anchored sets the shift of m so that it takes vertex v to the point at.
func (s *Search) anchored(m motion, v int, at skeleton.FastPoint) motion {
	m.shift = s.Minus(at, s.apply(&m, s.Places[v]))
	return m
}

// lay returns the index of a tile, or none if it sticks out of the paper.
func (s *Search) lay(t tile) int32 {
	halves := s.faces[t.face].halves
	s.meter.Add(budget.Work(tryWork + tryEdgeWork*len(halves)))
	s.outline = s.outline[:0]
	for _, h := range halves {
		p := s.Places[s.Halves[h].From].Float
		if t.mirror {
			p = complex(real(p), -imag(p))
		}
		p = p*t.turn.Float + t.shift.Float
		if skeleton.OffPaper(p) {
			return none
		}
		s.outline = append(s.outline, p)
	}
	key := uint64(2 * t.face)
	if t.mirror {
		key++
	}
	index, fresh := s.table.Intern(exact.Mix(exact.Mix(t.turn.Mod.Hash(), t.shift.Mod.Hash()), key), len(s.tiles))
	if !fresh {
		return index
	}
	t.v = s.newVar(index)
	t.pins = int32(len(s.tilePins))
	t.links = none
	t.box = skeleton.BoxOf(planar.Bounds(s.outline))
	for _, h := range halves {
		at := s.apply(&t.motion, s.Places[s.Halves[h].From])
		on, _ := skeleton.Locate(at)
		pin, fresh := s.board.Intern(at, on, int32(s.Halves[h].From))
		if fresh {
			s.board.Pins[pin].Var = s.newVar(^pin)
		}
		sat.Push(&s.tilePins, pin)
	}
	s.meter.Add(budget.Work(layEdgeWork * len(halves)))
	sat.Push(&s.tiles, t)
	return index
}

// newVar makes the variable of a tile, or of the pin ^part.
func (s *Search) newVar(part int32) sat.Var {
	sat.Push(&s.parts, part)
	s.meter.Add(varWork)
	return s.sat.NewVar()
}

func (s *Search) pinsOf(t *tile) []int32 { return s.tilePins[t.pins:][:len(s.faces[t.face].halves)] }
func (s *Search) linksOf(t *tile) []link { return s.links[t.links:][:len(s.faces[t.face].halves)] }

// expand makes the neighbours of a tile.
func (s *Search) expand(index int32) {
	t := s.tiles[index]
	s.tiles[index].links = int32(len(s.links))
	halves, pins := s.faces[t.face].halves, s.pinsOf(&t)
	for i, h := range halves {
		from := s.board.Pins[pins[i]]
		if from.On&s.board.Pins[pins[(i+1)%len(pins)]].On != 0 {
			sat.Push(&s.links, link{border, border})
			continue
		}
		across := link{none, none}
		if next := s.faceOf[h^1]; next != none {
			across.flat = s.lay(tile{motion: t.motion, face: next, parent: index, half: int32(h)})
		}
		spin := s.Lines[s.Halves[h].Run].Spin
		if t.mirror {
			spin = s.Conj(spin)
		}
		folded := s.anchored(motion{mirror: !t.mirror, turn: s.Times(t.turn, spin)}, s.Halves[h].From, from.At)
		across.folded = s.lay(tile{motion: folded, face: t.face, parent: index, half: int32(h)})
		sat.Push(&s.links, across)
	}
}

// addRoots lists the tiles that can lie at the origin, along the bottom side.
func (s *Search) addRoots() {
	for h, half := range s.Halves {
		if !s.Lines[half.Run].Rational {
			continue
		}
		for _, mirror := range []bool{false, true} {
			m, face := motion{turn: s.Level(h)}, s.faceOf[h]
			if mirror {
				m, face = motion{mirror: true, turn: s.Conj(m.turn)}, s.faceOf[h^1]
			}
			if face == none {
				continue
			}
			motion := s.anchored(m, half.From, skeleton.FastPoint{})
			if root := s.lay(tile{motion: motion, face: face, parent: none, half: int32(h)}); root != none {
				s.roots = append(s.roots, root)
			}
		}
	}
}

// exactMotion works out a tile's motion along its parent links.
func (s *Search) exactMotion(index int32, known map[int32]geom.Isometry) geom.Isometry {
	m, found := known[index]
	if found {
		return m
	}
	t := &s.tiles[index]
	h := int(t.half)
	from, to := s.Points[s.Halves[h].From], s.Points[s.To(h)]
	if t.parent == none {
		m = geom.Carry(from, to, geom.Point{}, geom.Times(s.ExactLevel(h), to.Sub(from)), t.mirror)
	} else {
		m = s.exactMotion(t.parent, known)
	}
	if isFoldedBack := m.Mirror != t.mirror; isFoldedBack {
		m = geom.Carry(from, to, m.Apply(from), m.Apply(to), t.mirror)
		s.meter.Add(4 * s.Cost)
	}
	known[index] = m
	return m
}

// mesh returns the folding that the placed tiles make.
func (s *Search) mesh() paper.Mesh {
	var whole paper.Builder
	motions, points := map[int32]geom.Isometry{}, map[int32]geom.Point{}
	for _, placed := range s.placed {
		var source, destination geom.Ring
		for _, pin := range s.pinsOf(&s.tiles[placed.tile]) {
			image := s.Points[s.board.Pins[pin].Place]
			p, found := points[pin]
			if !found {
				p = s.exactMotion(placed.tile, motions).Apply(image)
				points[pin] = p
			}
			source, destination = append(source, p), append(destination, image)
		}
		whole.Add(source, destination)
	}
	return whole.Mesh()
}
