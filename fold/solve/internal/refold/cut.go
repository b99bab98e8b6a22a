package refold

import (
	"math/bits"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// cut finds the parts, and reports whether there are several but not too many.
func (m *mover) cut(l *line) bool {
	left, right := m.state.sidesOf(l, &m.distances)
	m.partCount = 0
	for i, side := range [2]vertexSet{left, right} {
		if !m.addParts(side) {
			return false
		}
		if i == 0 {
			m.leftParts = 1<<m.partCount - 1
		}
	}
	for n := range m.partCount {
		p := &m.parts[n]
		p.neighbours = 0
		for word, set := range [2]uint64{p.vertices.low, p.vertices.high} {
			for ; set != 0; set &= set - 1 {
				m.partOf[64*word+bits.TrailingZeros64(set)] = uint8(n)
			}
		}
	}
	m.meter.Add(budget.Work(cutWork * len(m.state.facets)))
	return m.partCount > 1
}

// addParts joins the corners that each facet has on one side.
func (m *mover) addParts(side vertexSet) bool {
	var sets [maxParts]vertexSet
	count := 0
	for i := range m.state.facets {
		joined := m.state.facets[i].set.and(side)
		if joined == (vertexSet{}) {
			continue
		}
		kept := 0
		for _, set := range sets[:count] {
			if set.meets(joined) {
				joined = joined.or(set)
			} else {
				sets[kept] = set
				kept++
			}
		}
		if m.partCount+kept == maxParts {
			return false
		}
		sets[kept], count = joined, kept+1
	}
	for _, set := range sets[:count] {
		m.parts[m.partCount].vertices = set
		m.partCount++
	}
	return true
}

// findHinges reports whether a fold at any would be of use.
func (m *mover) findHinges(l *line) (isUseful bool) {
	m.hinges, m.hingeHits = m.hinges[:0], m.hingeHits[:0]
	var left, right vertexSet
	for n := range m.partCount {
		if m.leftParts>>n&1 == 1 {
			left = left.or(m.parts[n].vertices)
		} else {
			right = right.or(m.parts[n].vertices)
		}
	}
	add := func(one, other vertexSet, a, b complex128, isCrease bool, cuts int) {
		p, q := m.partOf[one.first()], m.partOf[other.first()]
		h := hinge{parts: 1<<p | 1<<q, isCrease: isCrease, first: len(m.hingeHits), cutCost: m.edge * float64(cuts) / 2}
		var length float64
		m.hingeHits, length = m.appendHitsOn(m.hingeHits, l, a, b)
		along := planar.Dot(l.unit, b-a)
		h.last, h.cost = len(m.hingeHits), m.strayCost(max(along, -along), length)
		m.hinges, isUseful = append(m.hinges, h), isUseful || isCrease || length > 0
		m.parts[p].neighbours |= 1 << q
		m.parts[q].neighbours |= 1 << p
	}
	for i := range m.state.facets {
		if f := &m.state.facets[i]; f.set.meets(left) && f.set.meets(right) {
			a, b, cuts := m.chordOf(f)
			add(f.set.and(left), f.set.and(right), a, b, false, cuts)
		}
	}
	off := left.or(right)
	for i := range m.edges {
		e := &m.edges[i]
		if m.distances[e.a%maxVertices] != 0 || m.distances[e.b%maxVertices] != 0 || e.facets[0] == e.facets[1] {
			continue
		}
		one, other := m.state.facets[e.facets[0]].set.and(off), m.state.facets[e.facets[1]].set.and(off)
		if one != (vertexSet{}) && other != (vertexSet{}) { // a facet may be too thin for floats
			add(one, other, m.state.vertices[e.a], m.state.vertices[e.b], e.isDrawn, 0)
		}
	}
	m.meter.Add(budget.Work(hingeWork * len(m.hinges)))
	return isUseful
}

// chordOf returns where the line enters and leaves a facet, and how many of its edges it cuts.
func (m *mover) chordOf(f *facet) (from, to complex128, cuts int) {
	a := f.list[f.count-1]
	for _, b := range f.corners() {
		if d := m.distances[b]; d == 0 {
			from, to = to, m.state.vertices[b]
		} else if d*m.distances[a] < 0 {
			from, to, cuts = to, m.state.crossing(a, b, &m.distances), cuts+1
		}
		a = b
	}
	return from, to, cuts
}

// listSubsets has each part alone, each with all that hangs on it, all of one side, and the complement of each.
func (m *mover) listSubsets() []partSet {
	all := partSet(1<<m.partCount - 1)
	m.subsets = m.subsets[:0]
	add := func(s partSet) {
		for _, s := range [2]partSet{s, all &^ s} {
			if s != 0 && s != all && s&m.fixed == 0 && !slices.Contains(m.subsets, s) {
				m.subsets = append(m.subsets, s)
			}
		}
	}
	add(m.leftParts)
	for n := range m.partCount {
		add(1 << n)
		for others := m.parts[n].neighbours; others != 0; others &= others - 1 {
			add(m.reachable(others&-others, 1<<n))
		}
	}
	return m.subsets
}

func (m *mover) reachable(from, barred partSet) partSet {
	for todo := from; todo != 0; {
		fresh := m.parts[bits.TrailingZeros32(uint32(todo))].neighbours &^ (from | barred)
		from, todo = from|fresh, todo&(todo-1)|fresh
	}
	return from
}

func (m *mover) verticesOf(parts partSet) (vertices vertexSet) {
	for ; parts != 0; parts &= parts - 1 {
		vertices = vertices.or(m.parts[bits.TrailingZeros32(uint32(parts))].vertices)
	}
	return vertices
}
