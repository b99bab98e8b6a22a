package fold

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// ErrNotSolution is returned when a problem is given where a solution belongs.
var ErrNotSolution = errors.New("this is a problem, not a solution")

// ReadSolution reads a solution in UTF-8 or, after a byte-order mark, UTF-16. It
// holds the text to the contest's grammar and size limit; Validate checks the rest.
func ReadSolution(r io.Reader) (Solution, error) {
	return ReadSolutionUpTo(r, SizeLimit)
}

// ReadSolutionUpTo is ReadSolution with a limit on size other than the contest's.
func ReadSolutionUpTo(r io.Reader, limit int) (Solution, error) {
	s, _, err := readSized(r, limit)
	return s, err
}

// readSized also returns the size as written, which unreduced fractions raise.
func readSized(r io.Reader, limit int) (Solution, int, error) {
	content, err := text.Read(r, maxFileBytes)
	if err != nil {
		return Solution{}, 0, err
	}
	size := writtenSize(content)
	if opening(content) == 2 {
		return Solution{}, size, fmt.Errorf("line 1: %w: it has two counts before its first point, where a solution has one",
			ErrNotSolution)
	}
	if strings.HasPrefix(strings.TrimSpace(content), "{") {
		return Solution{}, size, errors.New("line 1: this is JSON, not the contest's text. " +
			"If it is a FOLD file, stumper export converts it")
	}
	if err := checkSize(size, limit); err != nil {
		return Solution{}, size, err
	}
	s, err := parseSolution(wordsOf(content))
	return s, size, err
}

// writtenSize sizes a count or index by its value, as the contest's judge does.
func writtenSize(content string) int {
	size := 0
	for word := range strings.FieldsSeq(content) {
		if !strings.Contains(word, ",") {
			if n, err := strconv.Atoi(word); err == nil {
				word = strconv.Itoa(n)
			}
		}
		size += len(word)
	}
	return size
}

func parseSolution(w *words) (Solution, error) {
	vertices, err := w.count("the number of vertices")
	if err != nil {
		return Solution{}, err
	}
	source, err := strictPoints(w, vertices, "source vertex %d")
	if err != nil {
		return Solution{}, err
	}
	facets, err := readFacets(w)
	if err != nil {
		return Solution{}, err
	}
	destination, err := strictPoints(w, vertices, "the destination of vertex %d")
	if err != nil {
		return Solution{}, err
	}
	return Solution{source, facets, destination}, w.end("last destination")
}

func readFacets(w *words) ([][]int, error) {
	count, err := w.count("the number of facets")
	if err != nil {
		return nil, err
	}
	var facets [][]int
	for f := range count {
		n, err := w.count("the number of vertices of facet %d", f)
		if err != nil {
			return nil, err
		}
		var facet []int
		for range n {
			v, err := w.count("a vertex index of facet %d", f)
			if err != nil {
				return nil, err
			}
			facet = append(facet, v)
		}
		facets = append(facets, facet)
	}
	return facets, nil
}

func strictPoints(w *words, count int, format string) ([]Point, error) {
	var points []Point
	for i := range count {
		before := *w
		word := w.next()
		p, err := parsePoint(word)
		if x, y, _ := strings.Cut(word, ","); err != nil || !inGrammar(x) || !inGrammar(y) {
			return nil, misspelled(&before, describe(format, i))
		}
		points = append(points, p)
	}
	return points, nil
}

// inGrammar reports whether a number that parses is written as the contest wants.
func inGrammar(number string) bool {
	num, den, _ := strings.Cut(number, "/")
	return !strings.ContainsAny(number, "+.") && !strings.HasPrefix(den, "0") &&
		(num == "0" || !strings.HasPrefix(strings.TrimPrefix(num, "-"), "0"))
}

// misspelled words the error for the point that comes next, with the right
// spelling if its meaning is plain.
func misspelled(w *words, what string) error {
	from := w.rest
	p, err := parsePoint(w.nextSpaced())
	written := strings.TrimSpace(from[:len(from)-len(w.rest)])
	expected := text.Expected(w.line, what+", as x,y in integers or fractions", written)
	if err != nil {
		return expected
	}
	return fmt.Errorf("%w: write %s", expected, text.Clip(p.String(), 80))
}
