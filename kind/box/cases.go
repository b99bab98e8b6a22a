package box

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

// boxCase is a packed box. Its items are the connected groups of cells with one owner, so
// any change to the owners leaves a problem with a key.
type boxCase struct {
	cells.Board
	// owner has, for each cell, zero, wall, or an index of listings plus one.
	owner        []int
	listings     []listing
	orientations int
}

// listing is how the problem writes an item: turned from the way it lies, and moved off the axes.
type listing struct {
	orientation int
	offset      cells.Cell
}

// CaseSizing implements kind.CaseMaker.
func (box) CaseSizing() kind.CaseSizing { return kind.CaseSizing{Least: 16, Default: 500} }

// CornerCases implements kind.CaseMaker. In a picture, a capital is an item that must be turned.
func (k box) CornerCases() (corners []kind.Case) {
	for _, picture := range []string{
		"a", "aa", "a/a", "ab", "a/b", "AA", "A/A", "a.", "aab", "aabb", "aa/bb", "aa/aa", "aa/ab", "AA/Ab", "aa/a.",
		"aaa/abb", "AAA/ABB", "aa/ab/bb", "#a", "a#/aa", "a#b", "aaa/a#a/aaa", "aaa/aba/aaa", "aab/c.b/cdd",
		"AAb/cAA", "aaaa/bbbb", "aaaaaaaaaaa", "abcdefghijkl", "..........a", "././././././././././a",
	} {
		rows := strings.Split(picture, "/")
		c := k.emptyCase(cells.Board{Width: len(rows[0]), Height: len(rows)})
		c.listings = make([]listing, 'z'-'a'+1)
		for i, mark := range strings.Join(rows, "") {
			switch {
			case mark == '#':
				c.owner[i] = wall
			case mark >= 'a':
				c.owner[i] = int(mark-'a') + 1
			case mark >= 'A':
				c.owner[i], c.listings[mark-'A'].orientation = int(mark-'A')+1, 1
			}
		}
		corners = append(corners, c)
	}
	return corners
}

func (k box) emptyCase(b cells.Board) boxCase {
	return boxCase{Board: b, owner: make([]int, b.Area()), orientations: k.orientations}
}

// DrawCase implements kind.CaseMaker.
func (k box) DrawCase(size int, rng *rand.Rand) kind.Case {
	itemSize := 1 + 7*rng.Float64()
	// A cell takes two digits, and an item its comment.
	area := max(float64(size)/(2.1+6.5/itemSize), 2)
	width := min(max(int(math.Sqrt(area)*math.Exp(0.4*rng.NormFloat64())+0.5), 1), int(area), mostSide)
	c := k.emptyCase(cells.Board{Width: width, Height: min(max(int(area)/width, 1), mostSide)})
	r := recipe{style: []kind.Style{chunky, ragged}[rng.IntN(2)], board: c.Board, size: itemSize}
	if rng.IntN(4) == 0 {
		for range 1 + rng.IntN(1+c.Area()/6) {
			c.owner[rng.IntN(c.Area())] = wall
		}
	}
	for range r.cutFree(c.owner, rng) {
		c.listings = append(c.listings, listing{orientation: rng.IntN(c.orientations)})
	}
	for rng.IntN(3) == 0 {
		c = c.Mutate(size, rng).(boxCase)
	}
	return c
}

// CaseOf implements kind.CaseMaker.
func (k box) CaseOf(given kind.Problem, key string) (kind.Case, error) {
	p, isOwn := given.(*problem)
	if !isOwn {
		return nil, kind.ErrForeign
	}
	placements, err := p.placements(key)
	c := k.emptyCase(p.Board)
	c.listings = make([]listing, len(p.items))
	for _, blocked := range p.blocked {
		c.owner[c.Index(blocked)] = wall
	}
	for _, at := range placements {
		lying := p.covered(at)
		for _, cell := range lying {
			c.owner[c.Index(cell)] = at.item + 1
		}
		c.listings[at.item].orientation = orientationBetween(lying, p.items[at.item])
	}
	return c, err
}

// orientationBetween returns the first that turns one shape into another, which must be congruent.
func orientationBetween(from, to cells.Shape) (orientation int) {
	for to = to.Oriented(0); !slices.Equal(from.Oriented(orientation), to); {
		orientation++
	}
	return orientation
}

// packedItem is an item where it lies.
type packedItem struct {
	owner int
	lying cells.Shape
}

// items returns the connected groups of cells, in the order of their owners.
func (c boxCase) items() (items []packedItem) {
	isSeen := make([]bool, c.Area())
	for start, owner := range c.owner {
		if owner <= 0 || isSeen[start] {
			continue
		}
		lying := cells.Shape{c.Cell(start)}
		isSeen[start] = true
		for i := 0; i < len(lying); i++ {
			for _, n := range lying[i].Neighbours() {
				if c.Has(n) && c.owner[c.Index(n)] == owner && !isSeen[c.Index(n)] {
					isSeen[c.Index(n)], lying = true, append(lying, n)
				}
			}
		}
		items = append(items, packedItem{owner, lying})
	}
	slices.SortStableFunc(items, func(a, b packedItem) int { return a.owner - b.owner })
	return items
}

func (c boxCase) problem() (*problem, []placement) {
	p := &problem{Board: c.Board, orientations: c.orientations}
	for i, owner := range c.owner {
		if owner == wall {
			p.blocked = append(p.blocked, c.Cell(i))
		}
	}
	var key []placement
	for i, item := range c.items() {
		l := c.listings[item.owner-1]
		listed := item.lying.Oriented(l.orientation)
		p.items = append(p.items, listed.Plus(l.offset))
		key = append(key, placement{i, orientationBetween(listed, item.lying), item.lying.Corner()})
	}
	return p, key
}

func (c boxCase) Write() (problem, key string) {
	p, placements := c.problem()
	return p.String(), write(placements)
}

func (c boxCase) Traits() []kind.Trait { return adapter.Traits(c.TraitTable()) }

func (c boxCase) TraitTable() map[kind.Trait]bool {
	p, key := c.problem()
	shapes := map[string]bool{}
	for _, item := range p.items {
		shapes[fmt.Sprint(item.Least(c.orientations))] = true
	}
	isOffAxes := func(s cells.Shape) bool { return s.Corner() != cells.Cell{} }
	isBent := func(s cells.Shape) bool { return s.Oriented(0).Extent().Area() > len(s) }
	return map[kind.Trait]bool{
		"unequal sides":                     c.Width != c.Height,
		"a side of 10 or more":              max(c.Width, c.Height) >= 10,
		"blocked cells":                     p.blocked != nil,
		"cells to spare":                    p.itemCells() < p.room(),
		"several items":                     len(p.items) > 1,
		"identical items":                   len(shapes) < len(p.items),
		"an item that is no rectangle":      slices.ContainsFunc(p.items, isBent),
		"an item written off the axes":      slices.ContainsFunc(p.items, isOffAxes),
		"an item that is turned in the key": slices.ContainsFunc(key, func(at placement) bool { return at.orientation > 0 }),
	}
}

func (c boxCase) clone() boxCase {
	c.owner, c.listings = slices.Clone(c.owner), slices.Clone(c.listings)
	return c
}

// Mutate mostly cuts the items around one cell afresh, or hands that cell to its neighbour.
func (c boxCase) Mutate(_ int, rng *rand.Rand) kind.Case {
	c = c.clone()
	at := c.Cell(rng.IntN(c.Area()))
	owner := c.owner[c.Index(at)]
	switch choice := rng.IntN(20); {
	case choice < 6:
		return c.recutAround(at, rng)
	case choice < 11:
		if n := at.Neighbours()[rng.IntN(4)]; c.Has(n) {
			c.owner[c.Index(at)] = c.owner[c.Index(n)]
		}
	case choice == 11:
		c.owner[c.Index(at)] = []int{0, wall}[rng.IntN(2)]
	case choice == 12:
		return c.withColumns(at.X, at.X, at.X).transposedIf(rng.IntN(2) == 0)
	case choice == 13:
		return c.transposedIf(true)
	case owner <= 0:
		c.listings = append(c.listings, listing{})
		c.owner[c.Index(at)] = len(c.listings)
	case choice < 17:
		c.listings[owner-1].orientation = rng.IntN(c.orientations)
	case choice == 17 && rng.IntN(4) == 0:
		c.listings[owner-1].offset = cells.Cell{X: rng.IntN(3), Y: rng.IntN(3)}
	case choice == 17:
		return c.relabelled(map[int]int{owner: 0})
	default:
		other := 1 + rng.IntN(len(c.listings))
		c.listings[owner-1], c.listings[other-1] = c.listings[other-1], c.listings[owner-1]
		return c.relabelled(map[int]int{owner: other, other: owner})
	}
	return c
}

// recutAround frees the items at and beside a cell, and cuts all free cells into items of about their size.
func (c boxCase) recutAround(at cells.Cell, rng *rand.Rand) boxCase {
	var freed []int
	for _, n := range at.Neighbours() {
		if c.Has(n) && c.owner[c.Index(n)] > 0 && !slices.Contains(freed, c.owner[c.Index(n)]) {
			freed = append(freed, c.owner[c.Index(n)])
		}
	}
	taken, free := make([]int, c.Area()), 0
	for i, owner := range c.owner {
		if owner == 0 || slices.Contains(freed, owner) {
			free++
		} else {
			taken[i] = wall
		}
	}
	count := max(len(freed)+rng.IntN(3)-1, 1)
	r := recipe{style: ragged, board: c.Board, size: max(float64(free)/float64(count), 1)}
	for i, item := range r.cutFree(taken, rng) {
		if i == len(freed) {
			c.listings = append(c.listings, listing{})
			freed = append(freed, len(c.listings))
		}
		c.listings[freed[i]-1].orientation = rng.IntN(c.orientations)
		for _, cell := range item {
			c.owner[c.Index(cell)] = freed[i]
		}
	}
	return c
}
