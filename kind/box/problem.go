package box

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind/internal/cells"
)

// Limits on a problem.
const (
	maxSide      = 200
	maxItems     = 2000
	maxItemCells = 100_000 // of all items together
)

// problem is a box and the items to pack into it.
type problem struct {
	cells.Board
	// blocked are the cells that are no part of the box, sorted.
	blocked cells.Shape
	items   []cells.Shape
	// orientations is 4, or 8 if items may be flipped.
	orientations int
}

func read(content string, orientations int) (*problem, error) {
	p, total := &problem{orientations: orientations}, 0
	for line := range text.Lines(content) {
		if p.Width == 0 {
			if err := p.readBoard(line); err != nil {
				return nil, err
			}
			continue
		}
		if strings.EqualFold(strings.TrimSuffix(line.Words[0], ":"), blockedWord) {
			if err := p.readBlocked(line); err != nil {
				return nil, err
			}
			continue
		}
		total += len(line.Words) / 2
		if len(p.items) == maxItems || total > maxItemCells {
			return nil, fmt.Errorf("line %d: a problem may have at most %d items, of %d cells together",
				line.Number, maxItems, maxItemCells)
		}
		item, err := readItem(line, len(p.items))
		if err != nil {
			return nil, err
		}
		p.items = append(p.items, item)
	}
	if len(p.items) == 0 {
		return nil, text.Expected(strings.Count(content, "\n")+1,
			"the width and height of the box, and then a line for each item", "")
	}
	slices.SortFunc(p.blocked, cells.Compare)
	p.blocked = slices.Compact(p.blocked)
	if p.room() == 0 {
		return nil, errors.New("every cell of the box is blocked")
	}
	return p, nil
}

func (p *problem) readBoard(line text.Line) error {
	if _, err := line.Ints(4, ""); err == nil {
		return fmt.Errorf("line %d: this is a solution, not a problem: "+
			"it starts with four numbers, where a problem has a width and a height", line.Number)
	}
	sides, err := line.Ints(2, "the width and height of the box")
	if err != nil {
		return err
	}
	if slices.Min(sides) < 1 || slices.Max(sides) > maxSide {
		return line.Expected(fmt.Sprintf("a width and a height from 1 to %d", maxSide))
	}
	p.Board = cells.Board{Width: sides[0], Height: sides[1]}
	return nil
}

// blockedWord starts a line of cells that are no part of the box.
const blockedWord = "blocked"

func (p *problem) readBlocked(line text.Line) error {
	line.Words = line.Words[1:]
	blocked, err := readCells(line, "the blocked cells, as pairs x y")
	if i := slices.IndexFunc(blocked, func(c cells.Cell) bool { return !p.Has(c) }); i >= 0 {
		return fmt.Errorf("line %d: the blocked cell %d %d is outside the box, whose cells count from 0 0",
			line.Number, blocked[i].X, blocked[i].Y)
	}
	p.blocked = append(p.blocked, blocked...)
	return err
}

func readCells(line text.Line, want string) (cells.Shape, error) {
	numbers, err := line.Ints(0, want)
	if err != nil {
		return nil, err
	}
	if len(numbers)%2 != 0 {
		return nil, fmt.Errorf("line %d: expected %s, found an odd count of numbers", line.Number, want)
	}
	var item cells.Shape
	for pair := range slices.Chunk(numbers, 2) {
		item = append(item, cells.Cell{X: pair[0], Y: pair[1]})
	}
	return item, nil
}

func readItem(line text.Line, number int) (cells.Shape, error) {
	item, err := readCells(line, fmt.Sprintf("the cells of item %d, as pairs x y", number))
	if err != nil {
		return nil, err
	}
	item = item.Oriented(0)
	if len(slices.Compact(slices.Clone(item))) < len(item) {
		return nil, fmt.Errorf("line %d: item %d lists a cell twice", line.Number, number)
	}
	return item, nil
}

func (p *problem) String() string {
	buf := fmt.Appendf(nil, "%d %d\n", p.Width, p.Height)
	if p.blocked != nil {
		buf = appendCells(append(buf, blockedWord+" "...), p.blocked)
	}
	for i, item := range p.items {
		buf = appendCells(fmt.Appendf(buf, "#item %d\n", i), item)
	}
	return string(buf)
}

func appendCells(buf []byte, s cells.Shape) []byte {
	for _, c := range s {
		buf = fmt.Appendf(buf, "%d %d ", c.X, c.Y)
	}
	buf[len(buf)-1] = '\n'
	return buf
}

// room returns the number of cells that items may cover.
func (p *problem) room() int { return p.Area() - len(p.blocked) }

// walls tells for each cell whether it is blocked.
func (p *problem) walls() []bool {
	isWall := make([]bool, p.Area())
	for _, c := range p.blocked {
		isWall[p.Index(c)] = true
	}
	return isWall
}

// outline returns the cells that are not blocked.
func (p *problem) outline() cells.Shape {
	var open cells.Shape
	for index, isWall := range p.walls() {
		if !isWall {
			open = append(open, p.Cell(index))
		}
	}
	return open
}

// itemCells returns the number of cells of all items.
func (p *problem) itemCells() int {
	total := 0
	for _, item := range p.items {
		total += len(item)
	}
	return total
}

// Fingerprint ignores how items are numbered and turned, and a mirroring of them all.
func (p *problem) Fingerprint() string {
	var texts []string
	for _, flip := range []int{0, 4} {
		twin := problem{Board: cells.Board{Width: min(p.Width, p.Height), Height: max(p.Width, p.Height)}}
		for _, item := range p.items {
			twin.items = append(twin.items, item.Oriented(flip).Least(p.orientations))
		}
		slices.SortFunc(twin.items, cells.CompareShapes)
		if p.blocked != nil {
			twin.blocked = p.outline().Oriented(flip).Least(p.orientations)
		}
		texts = append(texts, twin.String())
	}
	return slices.Min(texts)
}
