package refold

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// maxParts bounds the connected parts into which a line may cut the paper.
const maxParts = 32

// BenchmarkTune tunes these.
var (
	// sharedWorth is the share that an edge is worth of what another covers too, as that one may stay.
	sharedWorth = 0.13
	// A part that is worth more than fixedShare of all stays where it is. Moving all others comes to the same shape.
	fixedShare = 0.21
	// againChance is that of trying a line whose segments are all covered. Another fold there is seldom of use.
	againChance = 0.25
)

// partSet has a bit for each part.
type partSet uint32

// move is a fold that has been scored but not made.
type move struct {
	from  *paperState
	line  *line
	moved vertexSet
	score float64
}

// placing is how some edges lie on the skeleton.
type placing struct {
	hits []hit
	cost float64
}

// part is a connected piece of paper on one side of the line.
type part struct {
	vertices   vertexSet
	neighbours partSet
	// worth is about what the score loses if its edges leave, and what they cost by straying.
	worth, cost float64
	// ends are the hits that its edges gain by being cut, and mirrored is how they would lie if it moved.
	ends     []hit
	mirrored placing
}

// hinge is where two parts meet on the line: across a facet, or at an edge.
type hinge struct {
	parts    partSet
	isCrease bool
	// first and last bound its hits. cost is for having a crease there, and cutCost for the edges that that splits.
	first, last   int
	cost, cutCost float64
}

// mover lists the folds of a state. It scores them without making them.
type mover struct {
	*target
	scorer
	meter *budget.Meter
	edgeLister
	rng *rand.Rand

	// These belong to the state. Edge i has the hits from firstHits[i] up to firstHits[i+1].
	state     *paperState
	edges     []edge
	hits      []hit
	firstHits []int
	costs     []float64
	// worths has each edge's, and shared the cover that several edges give.
	worths     []float64
	totalWorth float64
	isWeighed  bool
	shared     []cover

	// These belong to the line.
	distances [maxVertices]float64
	partOf    [maxVertices]uint8
	parts     [maxParts]part
	partCount int
	leftParts partSet
	// fixed has the parts that explain too much to be moved.
	fixed     partSet
	hinges    []hinge
	hingeHits []hit
	subsets   []partSet
	trial     []hit
}

// load makes a state the present one, and returns the score of its edges.
func (m *mover) load(p *paperState) (score float64) {
	m.state, m.edges, m.isWeighed = p, m.list(p, m.edges), false
	m.hits, m.firstHits, m.costs = m.hits[:0], append(m.firstHits[:0], 0), m.costs[:0]
	for _, e := range m.edges {
		cost := 0.0
		if e.isDrawn {
			var length float64
			m.hits, length = m.appendHits(m.hits, p.vertices[e.a], p.vertices[e.b], e.unit)
			cost = m.strayCost(e.length, length)
			score -= cost + m.edge
		}
		m.firstHits, m.costs = append(m.firstHits, len(m.hits)), append(m.costs, cost)
	}
	m.meter.Add(budget.Work(loadWork * len(m.edges)))
	clear(m.covered)
	m.trial = append(m.trial[:0], m.hits...)
	return score + m.add(m.trial)
}

// eachMove offers each fold of a state that makes some crease on a segment, or opens one.
//
// For each line of the skeleton it cuts the paper into parts, and finds what each is worth where it lies and
// how it would lie mirrored. The score of a move is an estimate from those. The whole takes time in lines times edges.
func (m *mover) eachMove(p scored, offer func(move)) {
	m.load(p.paperState)
	m.weighEdges()
	for n := range m.lines {
		if l := &m.lines[n]; !m.isExplained(l) || m.rng.Float64() < againChance {
			m.eachMoveOn(l, p.score, offer)
		}
	}
}

// isExplained reports whether all of a line's segments are covered.
func (m *mover) isExplained(l *line) bool {
	return !slices.ContainsFunc(m.covered[l.first:l.last], func(c cover) bool { return c&allBins != allBins })
}

// eachMoveOn is for the present state, whose edges must have been weighed.
func (m *mover) eachMoveOn(l *line, score float64, offer func(move)) {
	m.meter.Add(budget.Work(sideWork * len(m.state.vertices)))
	if !m.cut(l) || !m.findHinges(l) {
		return
	}
	m.weighParts()
	m.mirrorParts(l)
	for _, subset := range m.listSubsets() {
		if gain, isUseful := m.gainOf(subset); isUseful {
			offer(move{m.state, l, m.verticesOf(subset), score + gain})
		}
	}
}

func (m *mover) weighEdges() {
	m.shared = append(m.shared[:0], make([]cover, len(m.segments))...)
	clear(m.covered)
	for _, h := range m.hits {
		m.shared[h.segment] |= m.covered[h.segment] & h.cover
		m.covered[h.segment] |= h.cover
	}
	m.worths, m.totalWorth, m.isWeighed = m.worths[:0], 0, true
	for i := range m.edges {
		m.worths = append(m.worths, m.worthOf(m.hits[m.firstHits[i]:m.firstHits[i+1]]))
		m.totalWorth += m.worths[i]
	}
}

func (m *mover) worthOf(hits []hit) (worth float64) {
	for _, h := range hits {
		whole := m.covered[h.segment]
		mine := h.cover & whole
		worth += m.valueOf(h.segment, mine&^m.shared[h.segment], whole) +
			sharedWorth*m.valueOf(h.segment, mine&m.shared[h.segment], whole)
	}
	return worth
}

// weighParts also finds those that are fixed.
func (m *mover) weighParts() {
	for n := range m.partCount {
		p := &m.parts[n]
		p.worth, p.cost, p.ends, p.mirrored = 0, 0, p.ends[:0], placing{hits: p.mirrored.hits[:0]}
	}
	for i := range m.edges {
		e := &m.edges[i]
		da, db := m.distances[e.a%maxVertices], m.distances[e.b%maxVertices]
		switch {
		case !e.isDrawn:
		case da*db < 0:
			middle, share := m.state.crossing(e.a, e.b, &m.distances), da/(da-db)
			m.weighHalf(i, e.a, middle, e.length*share)
			m.weighHalf(i, e.b, middle, e.length*(1-share))
		case da != 0 || db != 0:
			p := m.ownerOf(e)
			p.worth, p.cost = p.worth+m.worths[i], p.cost+m.costs[i]
		}
	}
	m.fixed = 0
	for n := range m.partCount {
		if m.state.folds > 0 && m.parts[n].worth > fixedShare*m.totalWorth {
			m.fixed |= 1 << n
		}
	}
	m.meter.Add(budget.Work(weighWork * len(m.edges)))
}

// ownerOf returns the part of an edge that is on one side of the line.
func (m *mover) ownerOf(e *edge) *part {
	if m.distances[e.a%maxVertices] == 0 {
		return &m.parts[m.partOf[e.b%maxVertices]%maxParts]
	}
	return &m.parts[m.partOf[e.a%maxVertices]%maxParts]
}

// weighHalf is for the part of edge i from a vertex to the line.
func (m *mover) weighHalf(i int, from vertex, to complex128, length float64) {
	p, covered := &m.parts[m.partOf[from]], 0.0
	if m.firstHits[i] < m.firstHits[i+1] {
		first := len(p.ends)
		l := &m.lines[m.segments[m.hits[m.firstHits[i]].segment].line]
		p.ends, covered = m.appendHitsOn(p.ends, l, m.state.vertices[from], to)
		p.worth += m.worthOf(p.ends[first:])
		m.meter.Add(halfWork)
	}
	p.cost += m.strayCost(length, covered)
}

func (m *mover) mirrorParts(l *line) {
	count := 0
	for i := range m.edges {
		e := &m.edges[i]
		da, db := m.distances[e.a%maxVertices], m.distances[e.b%maxVertices]
		if !e.isDrawn {
			continue
		}
		for _, end := range [2]vertex{e.a, e.b} {
			n, d := m.partOf[end%maxVertices], m.distances[end%maxVertices]
			if d == 0 || m.fixed>>n&1 == 1 {
				continue
			}
			to, length := m.state.vertices[e.a^e.b^end], e.length
			if da*db < 0 {
				to, length = m.state.crossing(e.a, e.b, &m.distances), e.length*d/(d-m.distances[e.a^e.b^end])
			}
			unit := l.spin * complex(real(e.unit), -imag(e.unit))
			m.place(&m.parts[n].mirrored, l.mirror(m.state.vertices[end]), l.mirror(to), unit, length)
			if count++; da*db >= 0 {
				break
			}
		}
	}
	m.meter.Add(budget.Work(placeWork * count))
}

func (m *mover) place(p *placing, a, b, unit complex128, length float64) {
	covered := 0.0
	if n := m.lineOf(unit, a); n >= 0 {
		p.hits, covered = m.appendHitsOn(p.hits, &m.lines[n], a, b)
	}
	p.cost += m.strayCost(length, covered)
}

// gainOf estimates what mirroring some parts adds to the score.
func (m *mover) gainOf(moved partSet) (gain float64, isUseful bool) {
	m.trial = m.trial[:0]
	var touched partSet
	for i := range m.hinges {
		h := &m.hinges[i]
		switch {
		case h.parts&moved == 0 || h.parts&^moved == 0:
			continue
		case h.isCrease:
			gain += m.edge + h.cost - m.worthOf(m.hingeHits[h.first:h.last])
		default:
			gain -= h.cost + h.cutCost + m.edge
			m.trial = append(m.trial, m.hingeHits[h.first:h.last]...)
		}
		touched, isUseful = touched|h.parts, isUseful || h.isCrease || h.last > h.first
	}
	m.meter.Add(budget.Work(subsetWork + hitWork*len(m.hinges)))
	if !isUseful {
		return 0, false
	}
	for parts := touched | moved; parts != 0; parts &= parts - 1 {
		n := bits.TrailingZeros32(uint32(parts))
		if p := &m.parts[n]; moved>>n&1 == 1 {
			gain += p.cost - p.worth - p.mirrored.cost
			m.trial = append(m.trial, p.mirrored.hits...)
		} else {
			m.trial = append(m.trial, p.ends...)
		}
	}
	m.meter.Add(budget.Work(2 * hitWork * len(m.trial)))
	return gain + m.try(m.trial), true
}
