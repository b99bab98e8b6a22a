package all

import (
	"cmp"
	"math/rand/v2"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

// BenchmarkStep holds the solvers' charges against the clock. Each strategy of each kind
// works on candidates for the level hard, and should take about 1,000 ns a step.
func BenchmarkStep(b *testing.B) {
	for _, k := range Kinds() {
		d, problems := k.Describe(), hardCandidates(k)
		for _, strategy := range append([]kind.Strategy{""}, d.Strategies...) {
			b.Run(string(d.Name)+"/"+string(cmp.Or(strategy, "all")), func(b *testing.B) {
				var steps kind.Steps
				for b.Loop() {
					for _, p := range problems {
						steps += k.Solve(b.Context(), p, kind.Effort{Steps: 100 * budget.Millisecond, Only: strategy}).Steps
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

func hardCandidates(k kind.Kind) (problems []kind.Problem) {
	const count = 24
	rng, styles := rand.New(rand.NewPCG(1, 1)), k.Describe().Styles
	for niche := 0; len(problems) < count; niche++ {
		brief := kind.Brief{Niche: niche, Style: styles[len(problems)%len(styles)], Level: kind.Hard}
		if p, why := k.Build(brief, k.Propose(brief, rng)); why == "" {
			problems = append(problems, p.Problem)
		}
	}
	return problems
}
