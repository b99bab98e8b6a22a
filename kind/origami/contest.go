package origami

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
)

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
