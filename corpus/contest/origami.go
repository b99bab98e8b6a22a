package contest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
)

// isOrigami reports whether a kind is that of 2016, whose texts have rules of their own.
func isOrigami(k corpus.Kind) bool { return k.Describe().Name == "origami" }

// compileOrigami takes the contest's text alone, where the kind would take other designs too.
func (s *server) compileOrigami(_ form, key string) (kind.Problem, string, error) {
	solution, err := fold.ReadSolution(strings.NewReader(key))
	if err != nil {
		return nil, "", invalidSpec(err)
	}
	compiled, err := fold.Compile(solution)
	if err != nil {
		return nil, "", invalidSpec(err)
	}
	p, err := s.kind.Read(compiled.String())
	if err != nil {
		return nil, "", invalidSpec(fmt.Errorf("its problem is too large: %w", err))
	}
	return p, rewritten(key), nil
}

// rewritten lays out a valid origami solution as the contest stored it. Points stay as they were typed.
func rewritten(solution string) string {
	words := strings.Fields(solution)
	var out strings.Builder
	number := func(after byte) int {
		n, _ := strconv.Atoi(words[0]) // the solution is valid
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
