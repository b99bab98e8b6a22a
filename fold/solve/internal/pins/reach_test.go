package pins

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

func TestATipIsGivenUpOnlyIfTheBlamedDiscsCoverThePaper(t *testing.T) {
	const samples = 40
	rng := rand.New(rand.NewPCG(1, 1))
	outcomes := map[bool]int{}
	for range 300 {
		b := &Board{meter: budget.New(t.Context(), 0)}
		for pin := range int32(12) {
			b.discs = append(b.discs, disc{complex(rng.Float64(), rng.Float64()), 0.35 * rng.Float64(), pin})
		}
		found := b.findWitness(&tip{}, 0, skeleton.Centre, skeleton.Centre, reachDepth)
		outcomes[found]++
		for i := 0; !found && i < (samples+1)*(samples+1); i++ {
			p := complex(float64(i%(samples+1))/samples, float64(i/(samples+1))/samples)
			if !slices.ContainsFunc(b.blamed, func(pin int32) bool {
				d := b.discs[pin]
				return planar.Dot(p-d.centre, p-d.centre) < d.radius2
			}) {
				t.Fatalf("%v is outside the discs %v of %v", p, b.blamed, b.discs)
			}
		}
	}
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Errorf("the test needs both outcomes, and had %v", outcomes)
	}
}
