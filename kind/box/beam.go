package box

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind/internal/cells"
)

// beam fills a box that has no cell to spare, by beam search. It is for sets of many items, where a
// depth-first search spends all its time on an end that the awkward items left over cannot fill.
//
// A pass covers the first empty cell of some order, in every way, in each of the best few partial packings. Those
// are best whose empty space has the shortest boundary, and that have used the items which seldom fit. It
// drops one with a cell that no item can cover, or with the wrong balance of chessboard colours.
// A pass takes time in its width times the items times the forms. It is not complete.
type beam struct {
	*packer
	rng *rand.Rand
	// The grid has a wall as wide as the largest item around the box. A cell is 1 if it is filled.
	margin, pitch int
	empty         []uint8
	shapes        []beamForm
	cellHashes    []uint64
	stats         []groupStats
	// divisor divides the size of every item.
	divisor int
	order   []int
	passes  int
	// visited has the number of the last flood that reached each cell.
	visited []int
	floods  int
	flood   []int
	work    budget.Work
}

// beamForm has a form's cells and those beside them, as offsets from its first cell in the order of the pass.
type beamForm struct {
	cells, beside []int
	// anchor is that first cell, in the form's shape, and balance its colour's cells less the other's.
	anchor  cells.Cell
	balance int
}

// groupStats is what passes have learnt of a group.
type groupStats struct {
	fits, tries float64
	hash        uint64
	// imbalance is the most by which one of its items can change the balance of colours.
	imbalance int
}

// packing is a state of the beam.
type packing struct {
	grid []uint8
	left []uint16
	path *step
	// place is where in the order the first empty cell is at the earliest.
	place int
	// balance is the empty black cells less the white, and imbalance the most that the items left can make up.
	balance, imbalance int
	score              float64
	hash               uint64
}

type step struct {
	form, at int
	before   *step
}

// child is a packing that has been scored but not made.
type child struct {
	parent   *packing
	form, at int32
	score    float64
}

func newBeam(k *packer, rng *rand.Rand) *beam {
	b := &beam{packer: k, rng: rng, stats: make([]groupStats, len(k.groups))}
	for _, f := range k.forms {
		b.margin = max(b.margin, f.shape.Extent().Width, f.shape.Extent().Height)
		for rest := len(f.shape); rest != 0; {
			b.divisor, rest = rest, b.divisor%rest
		}
	}
	b.pitch = k.stride + b.margin
	b.empty = slices.Repeat([]uint8{1}, b.pitch*(k.end/k.stride+2*b.margin+2))
	for at := range k.end {
		if !k.filled(at) {
			b.order = append(b.order, (at/k.stride+b.margin+1)*b.pitch+at%k.stride)
			b.empty[b.order[len(b.order)-1]] = 0
		}
	}
	b.visited = make([]int, len(b.empty))
	for range b.empty {
		b.cellHashes = append(b.cellHashes, rng.Uint64())
	}
	for g := range b.stats {
		b.stats[g] = groupStats{fits: 1, tries: 2, hash: rng.Uint64()}
	}
	return b
}

func (b *beam) colour(at int) int { return 1 - 2*((at/b.pitch+at%b.pitch)%2) }

// orient orders the cells along a direction, and anchors the forms to suit.
func (b *beam) orient(direction cells.Cell) {
	compare := func(c, d cells.Cell) int {
		return cmp.Or(direction.X*(c.X-d.X)+direction.Y*(c.Y-d.Y), cells.Compare(c, d))
	}
	grid := cells.Board{Width: b.pitch}
	slices.SortFunc(b.order, func(i, j int) int { return compare(grid.Cell(i), grid.Cell(j)) })
	b.shapes = b.shapes[:0]
	for _, f := range b.forms {
		shape := beamForm{anchor: slices.MinFunc(f.shape, compare)}
		for _, c := range slices.SortedFunc(slices.Values(f.shape), compare) {
			shape.cells = append(shape.cells, grid.Index(c)-grid.Index(shape.anchor))
			shape.balance += 1 - 2*((c.X+c.Y+shape.anchor.X+shape.anchor.Y)%2)
		}
		for _, offset := range shape.cells {
			for _, n := range [4]int{offset - 1, offset + 1, offset - b.pitch, offset + b.pitch} {
				if !slices.Contains(shape.cells, n) {
					shape.beside = append(shape.beside, n)
				}
			}
		}
		b.shapes, b.stats[f.group].imbalance = append(b.shapes, shape), max(shape.balance, -shape.balance)
		b.meter.Add(budget.Work(fitWork * len(shape.cells) * (20 + len(shape.cells))))
	}
}

// pass returns the moves of the fullest packing that it came to.
func (b *beam) pass(width int, direction cells.Cell) []move {
	b.orient(direction)
	first := &packing{grid: b.empty}
	rarity := make([]float64, len(b.groups))
	for g, group := range b.groups {
		first.left = append(first.left, uint16(len(group.items)))
		first.imbalance += len(group.items) * b.stats[g].imbalance
		rarity[g] = -rarityWeight * math.Log(b.stats[g].fits/b.stats[g].tries)
	}
	for _, at := range b.order {
		first.balance += b.colour(at)
	}
	// Packings compete with those that cover as many cells.
	children, fullest := make([][]child, len(b.order)+1), first
	b.expand(first, rarity, children)
	for covered := range children {
		slices.SortFunc(children[covered], func(c, d child) int { return cmp.Compare(d.score, c.score) })
		isSeen, kept := map[uint64]bool{}, 0
		for _, c := range children[covered] {
			if kept == width || !b.meter.Spend(b.work) {
				break
			}
			b.work = 0
			if p := b.make(c, isSeen); p != nil {
				if kept++; kept == 1 {
					fullest = p
				}
				b.expand(p, rarity, children[covered:])
			}
		}
		children[covered] = nil
	}
	return b.movesOf(fullest)
}

// The score counts in sides of cells. An item gains rarityWeight times the logarithm of how seldom it fits.
const rarityWeight, beamNoise = 4, 0.5

// nextPass is wider than the last. A diagonal order ends in a corner, which is quick to fill in
// many ways. Rows have the shorter front, which suits few shapes. So they take turns.
func (b *beam) nextPass() []move {
	const firstWidth, widest = 16, 20_000
	direction := cells.Cell{X: 1 - 2*b.rng.IntN(2), Y: 1 - 2*b.rng.IntN(2)}
	if b.passes%2 == 1 {
		direction.X = 0
	}
	// The bound keeps the packings of one level within about 100 MB.
	width := min(firstWidth*math.Pow(1.4, float64(b.passes)), widest, 1e8/float64(len(b.empty)+32*len(b.forms)))
	b.passes++
	return b.pass(int(width), direction)
}

func isFree(grid []uint8, at int, offsets []int) bool {
	for _, offset := range offsets {
		if grid[at+offset] != 0 {
			return false
		}
	}
	return true
}

// expand lists the children of a packing by the size of the item that they add.
func (b *beam) expand(p *packing, rarity []float64, bySize [][]child) {
	for p.place < len(b.order) && p.grid[b.order[p.place]] != 0 {
		p.place++
	}
	if p.place == len(b.order) {
		return
	}
	at := b.order[p.place]
	for g := range b.groups {
		if p.left[g] == 0 {
			continue
		}
		b.stats[g].tries++
		for form := b.groups[g].first; form < b.groups[g].last; form++ {
			shape := &b.shapes[form]
			if b.work += fitWork; !isFree(p.grid, at, shape.cells[1:]) {
				continue
			}
			touching := 0
			for _, offset := range shape.beside {
				touching += int(p.grid[at+offset])
			}
			shortening := float64(2*touching - len(shape.beside))
			b.stats[g].fits += math.Exp2(min(shortening, 4) / 2)
			score := p.score + shortening + rarity[g] + beamNoise*b.rng.Float64()
			bySize[len(shape.cells)] = append(bySize[len(shape.cells)], child{p, int32(form), int32(at), score})
			b.work += childWork
		}
	}
}

// make returns nil for a child that was seen, or cannot be finished.
func (b *beam) make(c child, isSeen map[uint64]bool) *packing {
	p, at, shape, g := *c.parent, int(c.at), &b.shapes[c.form], b.forms[c.form].group
	p.score, p.hash = c.score, p.hash+b.stats[g].hash
	p.balance, p.imbalance = p.balance-b.colour(at)*shape.balance, p.imbalance-b.stats[g].imbalance
	for _, offset := range shape.cells {
		p.hash += b.cellHashes[at+offset]
	}
	if b.work += childWork; max(p.balance, -p.balance) > p.imbalance || isSeen[p.hash] {
		return nil
	}
	isSeen[p.hash] = true
	// The item is tried in the parent's grid, as most are refused.
	set := func(filled uint8, change uint16) {
		for _, offset := range shape.cells {
			p.grid[at+offset] = filled
		}
		p.left[g] += change
	}
	set(1, math.MaxUint16)
	var made *packing
	if !slices.ContainsFunc(shape.beside, func(offset int) bool { return b.isDeadEnd(&p, at+offset) }) {
		made = new(packing)
		*made = p
		made.grid, made.left, made.path = slices.Clone(p.grid), slices.Clone(p.left), &step{int(c.form), at, p.path}
		b.work += budget.Work(packingWork + len(p.grid)/4)
	}
	set(0, 1)
	return made
}

// isDeadEnd reports whether a cell is empty and in a corner, and no item covers it or its pocket has the wrong size.
func (b *beam) isDeadEnd(p *packing, at int) bool {
	if p.grid[at] != 0 || p.grid[at-1]+p.grid[at+1]+p.grid[at-b.pitch]+p.grid[at+b.pitch] < 2 {
		return false
	}
	if size := b.pocketSize(p.grid, at); size%b.divisor != 0 {
		return true
	}
	for g := range b.groups {
		for form := b.groups[g].first; form < b.groups[g].last && p.left[g] > 0; form++ {
			offsets := b.shapes[form].cells
			for _, offset := range offsets {
				if b.work += fitWork; isFree(p.grid, at-offset, offsets) {
					return false
				}
			}
		}
	}
	return true
}

// pocketSize counts the empty cells that are connected to one. It returns 0 for more than a few items' worth.
func (b *beam) pocketSize(grid []uint8, at int) int {
	const largest = 14
	b.floods++
	b.flood, b.visited[at] = append(b.flood[:0], at), b.floods
	for i := 0; i < len(b.flood); i++ {
		if b.work += 2 * fitWork; len(b.flood) > largest {
			return 0
		}
		for _, n := range [4]int{b.flood[i] - 1, b.flood[i] + 1, b.flood[i] - b.pitch, b.flood[i] + b.pitch} {
			if grid[n] == 0 && b.visited[n] != b.floods {
				b.flood, b.visited[n] = append(b.flood, n), b.floods
			}
		}
	}
	return len(b.flood)
}

func (b *beam) movesOf(p *packing) (moves []move) {
	for s := p.path; s != nil; s = s.before {
		anchor, first := b.shapes[s.form].anchor, b.forms[s.form].shape[0]
		x, y := s.at%b.pitch-anchor.X+first.X, s.at/b.pitch-b.margin-1-anchor.Y+first.Y
		moves = append(moves, move{s.form, y*b.stride + x})
	}
	return moves
}
