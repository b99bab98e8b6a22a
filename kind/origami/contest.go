package origami

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
)

// Points implements kind.Contested.
func (origami) Points(keySize int, verdicts []kind.Verdict) []float64 {
	exact, inexact := 0.0, 0.0
	for _, v := range verdicts {
		if v.Exact {
			exact++
		} else {
			inexact += v.Quality
		}
	}
	share := float64(keySize) / (exact + 1)
	points := make([]float64, len(verdicts))
	for i, v := range verdicts {
		if v.Exact {
			points[i] = share
		} else if v.Quality > 0 {
			points[i] = share * v.Quality / inexact
		}
	}
	return points
}

// ProblemOf implements kind.Contested. It takes the contest's text alone, where Compile takes other designs too.
func (k origami) ProblemOf(key string) (kind.Problem, error) {
	solution, err := fold.ReadSolution(strings.NewReader(key))
	if err != nil {
		return nil, err
	}
	compiled, err := fold.Compile(solution)
	if err != nil {
		return nil, err
	}
	p, err := k.Read(compiled.String())
	if err != nil {
		return nil, fmt.Errorf("its problem is too large: %w", err)
	}
	return p, nil
}

// Canonical implements kind.Contested. Points stay as they were typed.
func (origami) Canonical(solution string) string {
	if _, err := fold.ReadSolution(strings.NewReader(solution)); err != nil {
		return solution
	}
	words := strings.Fields(solution)
	var out strings.Builder
	number := func(after byte) int {
		n, _ := strconv.Atoi(words[0]) // it has just been read
		words = words[1:]
		out.WriteString(strconv.Itoa(n))
		out.WriteByte(after)
		return n
	}
	points := func(count int) {
		out.WriteString(strings.Join(words[:count], "\n") + "\n")
		words = words[count:]
	}
	vertices := number('\n')
	points(vertices)
	for range number('\n') {
		for range number(' ') - 1 {
			number(' ')
		}
		number('\n')
	}
	points(vertices)
	return out.String()
}
