package fold

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/text"
)

// Limits on a problem. The contest's largest is 14 KB.
const (
	maxFileBytes = 2 << 20
	maxVertices  = 2000
	maxSegments  = 2000
)

// ErrNotProblem is returned when a solution is given where a problem belongs.
var ErrNotProblem = errors.New("this is a solution, not a problem")

// ReadProblem reads a problem in UTF-8 or, after a byte-order mark, UTF-16. It is
// generous: 0.5 and "1/2, 1/2" mean what they say.
func ReadProblem(r io.Reader) (Problem, error) {
	content, err := text.Read(r, maxFileBytes)
	if err != nil {
		return Problem{}, err
	}
	if opening(content) == 1 {
		return Problem{}, fmt.Errorf("line 1: %w: it has one count before its first point, where a problem has two",
			ErrNotProblem)
	}
	w := wordsOf(content)
	silhouette, err := readSilhouette(w)
	if err != nil {
		return Problem{}, err
	}
	skeleton, err := readSkeleton(w)
	if err != nil {
		return Problem{}, err
	}
	return Problem{silhouette, skeleton}, w.end("last skeleton segment")
}

func readSilhouette(w *words) ([]Ring, error) {
	count, err := w.count("the number of silhouette rings")
	if err != nil {
		return nil, err
	}
	if count == 0 {
		return nil, text.Expected(w.line, "at least one silhouette ring", "0")
	}
	var rings []Ring
	var lines []int
	total := 0
	for r := 1; r <= count; r++ {
		n, err := w.count("the number of vertices of ring %d", r)
		if err != nil {
			return nil, err
		}
		if n > maxVertices-total {
			return nil, fmt.Errorf("line %d: %w", w.line, errTooManyVertices)
		}
		total += n
		line := w.line
		var ring Ring
		for i := 1; i <= n; i++ {
			p, err := loosePoint(w, "vertex %d of ring %d", i, r)
			if err != nil {
				return nil, err
			}
			ring = append(ring, p)
		}
		// People close a ring by repeating its first vertex.
		ring = slices.CompactFunc(ring, Point.Equal)
		if len(ring) > 1 && ring[0].Equal(ring[len(ring)-1]) {
			ring = ring[:len(ring)-1]
		}
		if err := checkPolygon(r-1, ring); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		rings, lines = append(rings, ring), append(lines, line)
	}
	if r, err := checkRings(rings); err != nil {
		return nil, fmt.Errorf("line %d: %w", lines[r], err)
	}
	return rings, nil
}

func readSkeleton(w *words) ([]Segment, error) {
	count, err := w.count("the number of skeleton segments (0 for none)")
	if err != nil {
		return nil, err
	}
	if count > maxSegments {
		return nil, fmt.Errorf("line %d: %w", w.line, errTooManySegments)
	}
	var skeleton []Segment
	for i := 1; i <= count; i++ {
		a, err := loosePoint(w, "the start of skeleton segment %d of %d", i, count)
		if err != nil {
			return nil, err
		}
		b, err := loosePoint(w, "the end of skeleton segment %d of %d", i, count)
		if err != nil {
			return nil, err
		}
		skeleton = append(skeleton, Segment{A: a, B: b})
	}
	return skeleton, nil
}

func loosePoint(w *words, format string, about ...int) (Point, error) {
	word := w.nextSpaced()
	p, err := parsePoint(word)
	if err != nil {
		expected := text.Expected(w.line, describe(format, about...)+", as x,y", word)
		if !errors.Is(err, exact.ErrSyntax) {
			expected = fmt.Errorf("%w: %w", expected, err)
		}
		return Point{}, expected
	}
	return p, nil
}

func parsePoint(word string) (Point, error) {
	xText, yText, _ := strings.Cut(word, ",")
	x, err := exact.Parse(xText)
	if err != nil {
		return Point{}, err
	}
	y, err := exact.Parse(yText)
	return Point{X: x, Y: y}, err
}
