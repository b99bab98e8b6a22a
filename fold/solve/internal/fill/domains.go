package fill

import (
	"math/bits"

	"github.com/stumper/stumper/internal/budget"
)

// domains has, for each vertex of the paper, the places where it may land. A slot and
// its twins are all in a domain, or all out.
type domains struct {
	propagator
	grid *grid
	// bitmaps has board.words words for each vertex.
	bitmaps []uint64

	// queue has the cells to revise from head on, and queued marks them.
	queue  []int32
	head   int
	queued []bool

	// The trail has the vertices changed in this trial, and their bitmaps before it.
	trial     int32
	savedIn   []int32
	trail     []int32
	trailBits []uint64
}

func newDomains(b *Board, g *grid, meter *budget.Meter) *domains {
	d := &domains{propagator: newPropagator(b, meter), grid: g, bitmaps: make([]uint64, len(g.nodes)*b.words)}
	d.queued = make([]bool, len(g.cells))
	d.savedIn = make([]int32, len(g.nodes))
	for v := range g.nodes {
		d.release(int32(v))
	}
	return d
}

func (d *domains) of(v int32) []uint64 { return d.bitmaps[int(v)*d.board.words:][:d.board.words] }

// release lets a vertex land anywhere.
func (d *domains) release(v int32) { copy(d.of(v), d.board.all[d.grid.nodes[v].place.Colour()]) }

// set leaves a vertex one place.
func (d *domains) set(v, place int32) { d.board.only(d.of(v), place) }

func (d *domains) allows(v, place int32) bool {
	s := d.board.slots[place][0]
	return d.of(v)[s.word()]&s.bit() != 0
}

// pin makes a vertex land on a place, and returns false if it cannot. Call settle next.
func (d *domains) pin(v, place int32) bool {
	if !d.allows(v, place) {
		return false
	}
	count := 0
	for _, word := range d.of(v) {
		count += bits.OnesCount64(word)
	}
	if count > len(d.board.slots[place]) {
		d.changing(v, none)
		d.set(v, place)
	}
	return true
}

// begin starts a trial, which undo can take back.
func (d *domains) begin() {
	d.trial++
	d.trail, d.trailBits = d.trail[:0], d.trailBits[:0]
}

func (d *domains) undo() {
	for i, v := range d.trail {
		copy(d.of(v), d.trailBits[i*d.board.words:])
	}
	d.drain()
}

// drain empties the queue.
func (d *domains) drain() {
	for _, c := range d.queue[d.head:] {
		d.queued[c] = false
	}
	d.queue, d.head = d.queue[:0], 0
}

// changing saves a vertex's domain, and queues its cells but the given one.
func (d *domains) changing(v, except int32) {
	if d.savedIn[v] != d.trial {
		d.savedIn[v] = d.trial
		d.trail, d.trailBits = append(d.trail, v), append(d.trailBits, d.of(v)...)
	}
	for _, c := range d.grid.nodes[v].cells {
		if c != none && c != except {
			d.enqueue(c)
		}
	}
}

func (d *domains) enqueue(c int32) {
	if !d.queued[c] {
		d.queued[c] = true
		d.queue = append(d.queue, c)
	}
}

// settle makes all cells consistent, and returns false if some vertex has no place left.
//
// This is AC-3: a cell is revised again whenever a domain of one of its vertices shrinks. It never drops a
// place that a folding uses. Each revision is linear in the words of a bitmap.
func (d *domains) settle() bool {
	for d.head < len(d.queue) {
		c := d.queue[d.head]
		d.head++
		d.queued[c] = false
		if !d.revise(c) {
			return false
		}
	}
	d.queue, d.head = d.queue[:0], 0
	return true
}

// revise drops the places that no landing of the whole cell gives its vertices.
func (d *domains) revise(c int32) bool {
	vertices := &d.grid.cells[c].vertices
	if !d.findSupport(d.of(vertices[0]), d.of(vertices[1]), d.of(vertices[2]), d.of(vertices[3]), d.of(vertices[4])) {
		return false
	}
	for k, v := range vertices {
		if domain := d.of(v); d.loses(k, domain) {
			d.changing(v, c)
			d.narrow(k, domain)
		}
	}
	return true
}
