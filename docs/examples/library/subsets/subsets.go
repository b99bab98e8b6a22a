// Package subsets is a whole kind of puzzle: pick some of the numbers so that they add up to a target.
package subsets

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// Kind has the rules, the solver and the designer.
type Kind struct{}

// problem is written as the target, and then the numbers. An answer has a 0 or 1 for each.
type problem []int

// Describe implements kind.Rules.
func (Kind) Describe() kind.Description {
	return kind.Description{Name: "subsets", Rules: "Write a 1 for each number that you pick, and a 0 for the rest."}
}

// Read implements kind.Rules.
func (Kind) Read(text string) (kind.Problem, error) {
	var p problem
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > 1e9 {
			return nil, fmt.Errorf("%q is not a number from 1 to a billion", word)
		}
		p = append(p, n)
	}
	if len(p) < 2 || len(p) > 60 {
		return nil, errors.New("a problem has a target, and 1 to 59 numbers")
	}
	return p, nil
}

func (p problem) String() string { return strings.Trim(fmt.Sprint([]int(p)), "[]") + "\n" }

func (p problem) Check(_ context.Context, answer string) (kind.Verdict, error) {
	answer = strings.TrimSpace(answer)
	if len(answer) != len(p)-1 || strings.Trim(answer, "01") != "" {
		return kind.Invalid(errors.New("expected a 0 or 1 for each number")), nil
	}
	sum := p.sum(answer)
	quality := float64(min(sum, p[0])) / float64(max(sum, p[0]))
	return kind.Verdict{Valid: true, Exact: sum == p[0], Quality: quality, Summary: fmt.Sprint("sum ", sum)}, nil
}

func (p problem) sum(answer string) (sum int) {
	for i, n := range p[1:] {
		sum += n * int(answer[i]-'0')
	}
	return sum
}

// Draw shows a bar for each number, in red if it is picked.
func (p problem) Draw(answer string) render.Picture {
	var panel render.Panel
	for i, n := range p[1:] {
		height := float64(n*len(p)) / float64(slices.Max(p[1:]))
		bar := render.Shape{Rings: [][]complex128{render.Box(float64(i), 0, 0.8, height)}, Fill: render.Paper}
		if i < len(answer) && answer[i] == '1' {
			bar.Fill = render.Thick
		}
		panel.Shapes = append(panel.Shapes, bar)
	}
	return render.Picture{Panels: []render.Panel{panel}}
}

// Solve implements kind.Solver. A step is one subset, and the seed decides the first.
func (Kind) Solve(ctx context.Context, given kind.Problem, e kind.Effort) kind.Attempt {
	p := given.(problem)
	var a kind.Attempt
	for subsets := uint64(1) << (len(p) - 1); ctx.Err() == nil && (e.Steps == 0 || a.Steps < e.Steps); {
		answer := fmt.Sprintf("%0*b", len(p)-1, (e.Seed*7919+uint64(a.Steps))%subsets)
		a.Steps++
		if p.sum(answer) == p[0] {
			a.Answer = answer
			a.Verdict, _ = p.Check(ctx, answer)
			break
		}
	}
	return a
}

// Ladder implements kind.Solver.
func (k Kind) Ladder(kind.Problem) kind.Ladder { return k.LadderFor(kind.Brief{}) }

// LadderFor implements kind.Designer.
func (Kind) LadderFor(kind.Brief) kind.Ladder { return kind.Ladder{Easy: 100, Hard: 2000, Brutal: 1e5} }

// Propose implements kind.Designer. A recipe is a count of numbers, and a seed.
func (Kind) Propose(_ kind.Brief, rng *rand.Rand) kind.Recipe {
	return kind.Recipe(fmt.Sprint(5+rng.IntN(18), rng.Uint32()))
}

// Mutate implements kind.Designer.
func (k Kind) Mutate(b kind.Brief, _ kind.Recipe, rng *rand.Rand) kind.Recipe {
	return k.Propose(b, rng)
}

// Build implements kind.Designer. It plants the key first, and then takes its sum as the target.
func (Kind) Build(_ kind.Brief, recipe kind.Recipe) (kind.Puzzle, kind.Rejection) {
	var count, seed uint64
	if _, err := fmt.Sscan(string(recipe), &count, &seed); err != nil {
		return kind.Puzzle{}, "not a recipe"
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	p, key := problem{0}, fmt.Sprintf("%0*b", int(count), 1+rng.IntN(1<<count-1))
	for range count {
		p = append(p, 1+rng.IntN(1e6))
	}
	p[0] = p.sum(key)
	return kind.Puzzle{Problem: p, Key: kind.Text(key + "\n"), Recipe: recipe}, ""
}

// Score implements kind.Designer.
func (Kind) Score(p kind.Problem, _ int) kind.Score {
	return kind.Score{Hardness: float64(len(p.(problem))) / 60}
}

// Fingerprint implements kind.Designer. The order of the numbers does not matter.
func (Kind) Fingerprint(p kind.Problem) string {
	return fmt.Sprint(p.(problem)[0], slices.Sorted(slices.Values(p.(problem)[1:])))
}
