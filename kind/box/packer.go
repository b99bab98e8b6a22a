package box

import (
	"math/bits"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind/internal/cells"
)

// maxTables bounds the lookups for one cell. A form that reaches further is checked cell by cell.
const maxTables = 24

// packer is the box as a bitboard, with its short side along the rows and a wall
// after each row. Searches fill the first empty cell. Each byte of the board from
// there on looks up the set of forms that it leaves room for, and the forms that
// fit are those in all the sets.
type packer struct {
	*problem
	meter      *budget.Meter
	transposed bool
	stride     int
	end        int      // the first bit after the box
	board      []uint64 // a set bit is filled, or a wall
	groups     []group
	forms      []form
	words      int // in a set of forms
	tables     []table
	// stocked is the set of forms whose group has an item left.
	stocked []uint64
}

// group is some items of one shape. Treating them as one saves trying their permutations.
type group struct {
	items       []int
	size, left  int
	first, last int // its forms
}

// form is one orientation of a group.
type form struct {
	group int
	shape cells.Shape // as the packer sees the box
	// offsets are its bits from its first cell, and mask has them as words.
	offsets []int
	mask    []uint64
	// unsure says that the tables and the wall do not settle whether it fits.
	unsure bool
}

type table struct {
	offset int
	sets   []uint64 // a set of forms for each of the 256 bytes
}

// move is a form with its first cell on a bit.
type move struct{ form, at int }

func newPacker(p *problem, meter *budget.Meter) *packer {
	k := &packer{problem: p, meter: meter, transposed: p.Width > p.Height, stride: min(p.Width, p.Height) + 1}
	k.end = k.stride * max(p.Width, p.Height)
	k.board = slices.Repeat([]uint64{^uint64(0)}, 2*(k.end/64)+4)
	for at := range k.end {
		if at%k.stride != k.stride-1 {
			k.flipBit(at)
		}
	}
	for _, c := range p.blocked {
		if k.transposed {
			c = cells.Cell{X: c.Y, Y: c.X}
		}
		k.flipBit(c.Y*k.stride + c.X)
	}
	k.makeGroups()
	k.words = max((len(k.forms)+63)/64, 1)
	k.stocked = make([]uint64, k.words)
	for g := range k.groups {
		k.flipStock(&k.groups[g])
	}
	k.makeTables()
	return k
}

func (k *packer) toPackerAxes(s cells.Shape) cells.Shape {
	if k.transposed {
		return s.Oriented(7) // swaps x and y
	}
	return s.Oriented(0)
}

// makeGroups puts large items first, as they are the hardest to place late.
func (k *packer) makeGroups() {
	least, order := make([]cells.Shape, len(k.items)), make([]int, len(k.items))
	for i, item := range k.items {
		least[i], order[i] = item.Least(k.orientations), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cells.CompareShapes(least[b], least[a]) })
	for n, i := range order {
		if n == 0 || !slices.Equal(least[i], least[order[n-1]]) {
			g := group{size: len(least[i]), first: len(k.forms)}
			for o := range k.orientations {
				k.addForm(k.toPackerAxes(least[i].Oriented(o)), g.first)
			}
			g.last = len(k.forms)
			k.groups = append(k.groups, g)
		}
		g := &k.groups[len(k.groups)-1]
		g.items, g.left = append(g.items, i), g.left+1
	}
}

func (k *packer) addForm(shape cells.Shape, first int) {
	extent := shape.Extent()
	isTooLarge := extent.Width >= k.stride || extent.Height > k.end/k.stride
	isSame := func(f form) bool { return slices.Equal(f.shape, shape) }
	if isTooLarge || slices.ContainsFunc(k.forms[first:], isSame) {
		return
	}
	f, columns := form{group: len(k.groups), shape: shape}, map[int]bool{}
	for _, c := range shape {
		f.offsets, columns[c.X] = append(f.offsets, c.Y*k.stride+c.X-shape[0].X), true
	}
	f.mask = make([]uint64, f.offsets[len(shape)-1]/64+1)
	for _, offset := range f.offsets {
		f.mask[offset/64] |= 1 << (offset % 64)
	}
	f.unsure = len(columns) < extent.Width // a gap could straddle the wall
	k.forms = append(k.forms, f)
}

func (k *packer) makeTables() {
	users := map[int][]int{}
	var offsets []int
	for i, f := range k.forms {
		for _, offset := range f.offsets[1:] {
			users[offset] = append(users[offset], i)
			if len(users[offset]) == 1 {
				offsets = append(offsets, offset)
			}
		}
	}
	slices.Sort(offsets)
	for _, offset := range offsets {
		switch n := len(k.tables); {
		case n > 0 && offset < k.tables[n-1].offset+8:
		case n < maxTables:
			k.tables = append(k.tables, k.makeTable(offset, users))
		default:
			for _, i := range users[offset] {
				k.forms[i].unsure = true
			}
		}
	}
}

func (k *packer) makeTable(offset int, users map[int][]int) table {
	t := table{offset, slices.Repeat([]uint64{^uint64(0)}, 256*k.words)}
	set := func(b int) []uint64 { return t.sets[b*k.words:][:k.words] }
	for b := 1; b < 256; b++ {
		if low := b & -b; low == b {
			for _, i := range users[offset+bits.TrailingZeros(uint(b))] {
				set(b)[i/64] &^= 1 << (i % 64)
			}
		} else {
			for w := range k.words {
				set(b)[w] = set(low)[w] & set(b - low)[w]
			}
		}
	}
	return t
}

func (k *packer) flipBit(at int)     { k.board[at>>6] ^= 1 << (at & 63) }
func (k *packer) filled(at int) bool { return k.board[at>>6]>>(at&63)&1 == 1 }

// window returns the 64 bits from a bit on.
func (k *packer) window(at int) uint64 {
	return k.board[at>>6]>>(at&63) | k.board[at>>6+1]<<1<<(63-at&63)
}

// firstEmpty returns the first empty cell from a bit on, or at least k.end.
func (k *packer) firstEmpty(at int) int {
	for ; at < k.end; at += 64 {
		if empty := ^k.window(at); empty != 0 {
			return at + bits.TrailingZeros64(empty)
		}
	}
	return at
}

// fitting returns one word of the set of stocked forms that the tables allow at an empty cell.
func (k *packer) fitting(at, word int) uint64 {
	set := k.stocked[word]
	for i := 0; i < len(k.tables) && set != 0; i++ {
		t := &k.tables[i]
		set &= t.sets[int(uint8(k.window(at+t.offset)))*k.words+word]
	}
	return set
}

// fits settles a move that the tables allow.
func (k *packer) fits(m move) bool {
	f := &k.forms[m.form]
	if !f.unsure {
		return true
	}
	left := m.at%k.stride - f.shape[0].X
	isWithinSides := left >= 0 && left+f.shape.Extent().Width < k.stride
	return isWithinSides && !slices.ContainsFunc(f.offsets, func(offset int) bool { return k.filled(m.at + offset) })
}

func (k *packer) flipStock(g *group) {
	for i := g.first; i < g.last; {
		n := min(g.last-i, 64-i&63)
		k.stocked[i>>6] ^= (1<<n - 1) << (i & 63)
		i += n
	}
}

// toggle makes a move for a change of -1, and takes it back for +1.
func (k *packer) toggle(m move, change int) {
	f := &k.forms[m.form]
	for w, mask := range f.mask {
		k.board[m.at>>6+w] ^= mask << (m.at & 63)
		k.board[m.at>>6+w+1] ^= mask >> 1 >> (63 - m.at&63)
	}
	g := &k.groups[f.group]
	g.left += change
	if g.left == 0 || g.left == change {
		k.flipStock(g)
	}
}

// placementsOf hands each group's items out to its moves.
func (k *packer) placementsOf(moves []move) []placement {
	used := make([]int, len(k.groups))
	var all []placement
	for _, m := range moves {
		f := &k.forms[m.form]
		shift := cells.Cell{X: m.at%k.stride - f.shape[0].X, Y: m.at / k.stride}
		at := placement{item: k.groups[f.group].items[used[f.group]], shift: shift}
		used[f.group]++
		if k.transposed {
			at.shift = cells.Cell{X: at.shift.Y, Y: at.shift.X}
		}
		for !slices.Equal(k.toPackerAxes(k.items[at.item].Oriented(at.orientation)), f.shape) {
			at.orientation++
		}
		all = append(all, at)
	}
	return all
}

// moveOf returns the move of a valid placement.
func (k *packer) moveOf(at placement) move {
	shape := k.toPackerAxes(k.items[at.item].Oriented(at.orientation))
	if k.transposed {
		at.shift = cells.Cell{X: at.shift.Y, Y: at.shift.X}
	}
	form := slices.IndexFunc(k.forms, func(f form) bool { return slices.Equal(f.shape, shape) })
	return move{form, at.shift.Y*k.stride + at.shift.X + shape[0].X}
}

func (k *packer) allowsMove(m move) bool {
	return !k.filled(m.at) && k.fitting(m.at, m.form/64)>>(m.form%64)&1 == 1 && k.fits(m)
}

// allows makes the placements, and reports whether the search would have let it.
func (k *packer) allows(placements []placement) bool {
	for _, at := range placements {
		m := k.moveOf(at)
		if m.form < 0 || !k.allowsMove(m) {
			return false
		}
		k.toggle(m, -1)
	}
	return true
}
