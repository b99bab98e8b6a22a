package creases

import (
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// Symmetry pairs a symmetry of the square with one of the skeleton: moving a point
// of the paper by the first moves its destination by the second. Twists, pinwheels
// and anything first folded along a diagonal have one. Every crease then brings
// its twins, which cuts the choices to a half or a quarter.
type Symmetry struct {
	// Promise weighs it against others. One that the skeleton shows is likelier
	// than one that it would hide, and four twins are better than two.
	Promise     float64
	paper       geom.Isometry
	turn, shift skeleton.Shadow // of paper
	automorphism
}

// automorphism is a symmetry of the skeleton.
type automorphism struct {
	rays   []int32 // the image of each ray
	mirror bool
	turn   skeleton.Shadow
	order  int
}

// Symmetries lists the pairs worth trying, up to symmetries of the square.
func (g *Graph) Symmetries() []*Symmetry {
	quarterTurn := geom.Isometry{Turn: geom.Pt(0, 1), Shift: geom.Pt(1, 0)}
	halfTurn := geom.Isometry{Turn: geom.Pt(-1, 0), Shift: geom.Pt(1, 1)}
	diagonal := geom.Isometry{Mirror: true, Turn: geom.Pt(0, 1)}
	upright := geom.Isometry{Mirror: true, Turn: geom.Pt(-1, 0), Shift: geom.Pt(1, 0)}
	var all []*Symmetry
	for _, a := range g.automorphisms() {
		for i, paper := range []geom.Isometry{quarterTurn, halfTurn, diagonal, upright} {
			order := 2
			if i == 0 {
				order = 4
			}
			// The square mirrored onto itself upright is a smaller sheet.
			if order%a.order != 0 || a.order == 1 && i == 3 {
				continue
			}
			turn, _ := g.Shadow(paper.Turn)
			shift, _ := g.Shadow(paper.Shift)
			all = append(all, &Symmetry{float64(order * a.order), paper, turn, shift, a})
		}
	}
	return all
}

// automorphisms tries every isometry that takes the first edge of the outline to another.
func (g *Graph) automorphisms() []automorphism {
	first := int32(slices.IndexFunc(g.rays, func(r ray) bool { return r.rim && r.inside }))
	var found []automorphism
	for r := range int32(len(g.rays)) {
		if ray := &g.rays[r]; ray.rim && max(ray.length, g.rays[first].length)-min(ray.length, g.rays[first].length) < slack {
			if a, ok := g.carry(first, r, !ray.inside); ok {
				found = append(found, a)
			}
		}
	}
	return found
}

// carry spreads the map of one ray to another over the graph, and checks that it
// is one isometry throughout.
func (g *Graph) carry(from, to int32, mirror bool) (automorphism, bool) {
	a := automorphism{rays: slices.Repeat([]int32{none}, len(g.rays)), mirror: mirror}
	u, v := g.exactDelta(from), g.exactDelta(to)
	turn, ok := g.Shadow(geom.Carry(geom.Point{}, u, geom.Point{}, v, mirror).Turn)
	g.meter.Add(3*g.Cost + budget.Work(len(g.rays)))
	if !ok || !geom.Dot(u, u).Equal(geom.Dot(v, v)) {
		return a, false
	}
	a.turn, a.rays[from] = turn, to
	for todo := []int32{from}; len(todo) > 0; {
		r := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		source, image := &g.rays[r], &g.rays[a.rays[r]]
		around, imageAround := g.joints[source.joint].rays, g.joints[image.joint].rays
		delta, step, side := source.delta, 1, int32(0)
		if mirror {
			delta, step, side = g.Conj(delta), len(imageAround)-1, 1
		}
		g.meter.Add(80)
		if len(around) != len(imageAround) || g.Times(turn, delta).Mod != image.delta.Mod || source.inside != g.rays[a.rays[r]^side].inside {
			return a, false
		}
		for _, next := range [2][2]int32{
			{r ^ 1, a.rays[r] ^ 1},
			{around[(int(source.rank)+1)%len(around)], imageAround[(int(image.rank)+step)%len(around)]},
		} {
			if a.rays[next[0]] == none {
				a.rays[next[0]], todo = next[1], append(todo, next[0])
			} else if a.rays[next[0]] != next[1] {
				return a, false
			}
		}
	}
	if slices.Contains(a.rays, none) {
		return a, false
	}
	a.order = 1
	for r := a.rays[from]; r != from; r = a.rays[r] {
		a.order++
	}
	return a, true
}

// implyTwin places the image of a placed crease.
func (s *Search) implyTwin(index int32) bool {
	if s.creases[index].twin == unmade {
		twin := s.makeTwin(index)
		s.creases[index].twin = twin
	}
	c := &s.creases[index]
	twin := s.creases[c.twin].v
	s.forced = s.forced || !s.sat.True(twin)
	return s.sat.Imply(twin.Is(), c.v.Not())
}

func (s *Search) makeTwin(index int32) int32 {
	y, c := s.symmetry, s.creases[index]
	r := c.spoke.ray()
	twin := crease{spoke: spoke(2*y.rays[r]) | c.spoke&1, parent: index, isTwin: true, turn: c.turn}
	if y.mirror {
		twin.spoke ^= 1
	}
	// The turn must take the image of the ray to the image of the crease. Where
	// only one of the two is mirrored, the ray's spin undoes the odd conjugate.
	if y.mirror != y.paper.Mirror {
		twin.turn = s.Times(twin.turn, s.rays[r].line.Spin)
	}
	if y.paper.Mirror {
		twin.turn = s.Conj(twin.turn)
	}
	twin.turn = s.Times(s.Times(twin.turn, y.turn), s.Conj(y.automorphism.turn))
	twin.heading = cmplx.Phase(twin.turn.Float * s.rays[twin.spoke.ray()].unit)
	for end, n := range c.nodes {
		at := s.pin(n).At
		if y.paper.Mirror {
			at = s.Conj(at)
		}
		at = s.Plus(s.Times(y.turn, at), y.shift)
		on, _ := s.sheet.Locate(at)
		twin.nodes[end] = s.nodeAt(at, on, s.rays[twin.spoke.ray()^int32(end)].joint, uint8(end))
	}
	s.meter.Add(400)
	return s.intern(twin)
}
