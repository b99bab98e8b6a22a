package tetromino

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind/internal/cells"
)

const (
	maxSide   = 2048
	unlimited = 1 << 30
)

// problem is a region to cover, and how often each shape may be used.
type problem struct {
	cells.Board
	region []bool // row by row, from the top
	size   int    // the cells of the region
	caps   [shapeCount + 1]int
}

func newProblem() *problem {
	p := &problem{}
	for shape := 1; shape <= shapeCount; shape++ {
		p.caps[shape] = unlimited
	}
	return p
}

func read(content string) (*problem, error) {
	p, inCaps, spacedPairs := newProblem(), false, false
	for line := range linesOf(content) {
		if p.Height == 0 {
			spacedPairs = len(line.Words) == 2
		}
		// Rows may have spaces between their digits, so two words alone do not make a cap.
		inCaps = inCaps || p.Height > 0 && len(line.Words) == 2 && (line.AfterBlank || !spacedPairs)
		if inCaps {
			if err := p.readCap(line); err != nil {
				return nil, err
			}
		} else if err := p.readRow(line); err != nil {
			return nil, err
		}
	}
	switch {
	case p.Height == 0:
		return nil, text.Expected(1, "a row of 0 and 1", "")
	case p.size == 0:
		return nil, errors.New("line 1: the region is empty: there is no 1 to cover")
	}
	return p, nil
}

// linesOf also takes the rows as the course writes them: target = [[0, 1], [1, 1]], and the caps: {1: 2, 3: 0}.
func linesOf(content string) iter.Seq[text.Line] {
	return func(yield func(text.Line) bool) {
		var row []string
		depth, inCaps := 0, false
		for line := range text.Lines(content) {
			written := strings.Join(line.Words, " ")
			if _, caps, opens := strings.Cut(written, "{"); depth == 0 && (opens || inCaps) {
				if opens {
					written = caps
				}
				inCaps = !strings.Contains(written, "}")
				for pair := range slices.Chunk(strings.Fields(dictionaryMarks.Replace(written)), 2) {
					if !yield(text.Line{Number: line.Number, Words: pair, AfterBlank: true}) {
						return
					}
				}
				continue
			}
			if depth == 0 && !strings.Contains(written, "[") {
				if !yield(line) {
					return
				}
				continue
			}
			if name, list, isNamed := strings.Cut(written, "="); isNamed && !strings.Contains(name, "[") {
				written = list
			}
			for word := range strings.FieldsSeq(brackets.Replace(written)) {
				switch word {
				case "[":
					depth++
				case "]":
					depth = max(depth-1, 0)
					if row != nil && !yield(text.Line{Number: line.Number, Words: []string{strings.Join(row, "")}}) {
						return
					}
					row = nil
				default:
					row = append(row, word)
				}
			}
		}
		if row != nil { // a list that was cut short is no row of 0 and 1
			yield(text.Line{Number: strings.Count(content, "\n") + 1, Words: []string{"["}})
		}
	}
}

var (
	brackets        = strings.NewReplacer("[", " [ ", "]", " ] ")
	dictionaryMarks = strings.NewReplacer(":", " ", "}", " ", `"`, " ", "'", " ")
)

func (p *problem) readRow(line text.Line) error {
	row := strings.Join(line.Words, "")
	switch _, err := line.Ints(3, ""); {
	case err == nil && (p.Height == 0 || p.Width == 3) && (len(row) > 3 || strings.Trim(row, "01") != ""):
		return fmt.Errorf("line %d: this is a solution, not a problem: "+
			"it has SHAPE ROW COLUMN where a problem has a row of 0 and 1", line.Number)
	case strings.Trim(row, "01") != "":
		return text.Expected(line.Number, "a row of 0 and 1", strings.TrimLeft(row, "01"))
	case len(row) > maxSide || p.Height == maxSide:
		return fmt.Errorf("line %d: a grid may have at most %d rows and columns", line.Number, maxSide)
	case p.Height > 0 && len(row) != p.Width:
		return fmt.Errorf("line %d: expected %d cells like the first row, found %d", line.Number, p.Width, len(row))
	}
	p.Width = len(row)
	p.Height++
	p.size += strings.Count(row, "1")
	for _, digit := range []byte(row) {
		p.region = append(p.region, digit == '1')
	}
	return nil
}

func (p *problem) readCap(line text.Line) error {
	n, err := line.Ints(2, "a cap, as SHAPE COUNT")
	switch {
	case err != nil:
		return err
	case n[0] < 1 || n[0] > shapeCount || n[1] < 0:
		return line.Expected(fmt.Sprintf("a cap, as a shape from 1 to %d and a count", shapeCount))
	case p.caps[n[0]] != unlimited:
		return fmt.Errorf("line %d: shape %d has a cap already", line.Number, n[0])
	}
	p.caps[n[0]] = n[1]
	return nil
}

func (p *problem) String() string {
	buf := make([]byte, 0, p.Area()+p.Height)
	for row := range slices.Chunk(p.region, p.Width) {
		for _, in := range row {
			buf = append(buf, '0')
			if in {
				buf[len(buf)-1] = '1'
			}
		}
		buf = append(buf, '\n')
	}
	gap := "\n"
	for shape := 1; shape <= shapeCount; shape++ {
		if p.caps[shape] != unlimited {
			buf, gap = fmt.Appendf(buf, "%s%d %d\n", gap, shape, p.caps[shape]), ""
		}
	}
	return string(buf)
}

// Fingerprint is the least hash of the region's eight turns and flips, wherever it lies on its grid.
func (p *problem) Fingerprint() string {
	low, high := cells.Cell{X: p.Width, Y: p.Height}, cells.Cell{}
	for i, in := range p.region {
		if c := p.Cell(i); in {
			low = cells.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}
			high = cells.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
		}
	}
	var hashes []string
	for o := range 8 {
		corners := cells.Shape{low.Oriented(o), high.Oriented(o)}
		back := corners.Corner().Oriented(2)
		twin := problem{Board: corners.Plus(back).Extent()}
		twin.region = make([]bool, twin.Area())
		for i, in := range p.region {
			if in {
				twin.region[twin.Index(p.Cell(i).Oriented(o).Plus(back))] = true
			}
		}
		for shape := 1; shape <= shapeCount; shape++ {
			twin.caps[orientedShape(shape, o)] = p.caps[shape]
		}
		hashes = append(hashes, fmt.Sprintf("%x", sha256.Sum256([]byte(twin.String()))))
	}
	return slices.Min(hashes)
}
