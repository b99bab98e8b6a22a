package tetromino

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

// piece is a line of a solution: a shape, and where its first cell is.
type piece struct {
	shape int
	first cells.Cell
}

func write(pieces []piece) string {
	buf := make([]byte, 0, 12*len(pieces))
	for _, p := range pieces {
		for _, n := range [3]int{p.shape, p.first.Y, p.first.X} {
			buf = append(strconv.AppendInt(buf, int64(n), 10), ' ')
		}
		buf[len(buf)-1] = '\n'
	}
	return string(buf)
}

// cover is an answer laid out: for each cell, the line that covers it and that line's shape, or zeros.
type cover struct {
	lines  []int32
	shapes []uint8
}

// lay reads an answer, and holds it to the rules.
func (p *problem) lay(ctx context.Context, answer string) (cover, error) {
	c := cover{make([]int32, p.Area()), make([]uint8, p.Area())}
	var used [shapeCount + 1]int
	for line := range text.Lines(answer) {
		if err := ctx.Err(); err != nil {
			return c, err
		}
		n, err := line.Ints(3, "SHAPE ROW COLUMN")
		if row := strings.Join(line.Words, ""); err != nil && len(row) == p.Width && strings.Trim(row, "01") == "" {
			return c, fmt.Errorf("line %d: this is a problem, not a solution: it has a row of 0 and 1", line.Number)
		} else if err != nil {
			return c, err
		}
		shape := n[0]
		if shape < 1 || shape > shapeCount {
			return c, fmt.Errorf("line %d: there is no shape %d: they are numbered 1 to %d", line.Number, shape, shapeCount)
		}
		used[shape]++
		if used[shape] > p.caps[shape] {
			return c, fmt.Errorf("line %d: shape %d is used more often than its cap of %d", line.Number, shape, p.caps[shape])
		}
		for _, offset := range shapes[shape] {
			at := offset.Plus(cells.Cell{X: n[2], Y: n[1]})
			if !p.Has(at) {
				return c, fmt.Errorf("line %d: the piece leaves the grid at row %d, column %d", line.Number, at.Y, at.X)
			}
			if other := c.lines[p.Index(at)]; other != 0 {
				return c, fmt.Errorf("line %d: the piece overlaps that of line %d at row %d, column %d",
					line.Number, other, at.Y, at.X)
			}
			c.lines[p.Index(at)] = int32(line.Number)
			c.shapes[p.Index(at)] = uint8(shape)
		}
	}
	return c, nil
}

func (p *problem) Check(ctx context.Context, answer string) (kind.Verdict, error) {
	c, err := p.lay(ctx, answer)
	switch {
	case ctx.Err() != nil:
		return kind.Verdict{}, ctx.Err()
	case err != nil:
		return kind.Invalid(err), nil
	}
	missed, outside := 0, 0
	for i, in := range p.region {
		switch covered := c.lines[i] != 0; {
		case in && !covered:
			missed++
		case covered && !in:
			outside++
		}
	}
	accuracy := max(1-float64(missed+outside)/float64(p.size), 0)
	return kind.Verdict{
		Valid: true, Exact: missed+outside == 0, Quality: accuracy,
		Measures: kind.Measures{"accuracy": kind.Measure(accuracy)},
		Summary: fmt.Sprintf("accuracy %.6f, with %s missed and %d covered outside",
			math.Floor(accuracy*1e6)/1e6, text.Count(missed, "cell"), outside),
	}, nil
}

func (p *problem) Audit(key string) error {
	if err := adapter.Verdict(p, key).Flaw(); err != nil {
		return err
	}
	t := newTiler(p, nil, nil)
	for line := range text.Lines(key) {
		if n, _ := line.Ints(3, ""); !t.fits(t.index(cells.Cell{X: n[2], Y: n[1]}), n[0]) {
			return errors.New("the solver's table of placements lacks a piece of the key")
		}
	}
	return nil
}
