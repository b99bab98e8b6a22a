package box

import (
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
	items []cells.Shape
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

func readItem(line text.Line, number int) (cells.Shape, error) {
	want := fmt.Sprintf("the cells of item %d, as pairs x y", number)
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
	item = item.Oriented(0)
	if len(slices.Compact(slices.Clone(item))) < len(item) {
		return nil, fmt.Errorf("line %d: item %d lists a cell twice", line.Number, number)
	}
	return item, nil
}

func (p *problem) String() string {
	buf := fmt.Appendf(nil, "%d %d\n", p.Width, p.Height)
	for i, item := range p.items {
		buf = fmt.Appendf(buf, "#item %d\n", i)
		for _, c := range item {
			buf = fmt.Appendf(buf, "%d %d ", c.X, c.Y)
		}
		buf[len(buf)-1] = '\n'
	}
	return string(buf)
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
		texts = append(texts, twin.String())
	}
	return slices.Min(texts)
}
