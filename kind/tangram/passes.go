package tangram

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/race"
)

// The checker allows a little at every edge, and that adds up across a figure. So the
// search is made with each of these multiples of its slack, and only when all have been
// exhausted without a near miss is there no assembly.
var widenings = [...]float64{1, 8, 64}

// pass is the search at one widening. It works on a copy of the problem that is shrunk by as much.
type pass struct {
	*solver
	widening  float64
	exhausted bool
}

// searchJob is one job's search for an assembly.
type searchJob struct {
	*problem
	meter  *budget.Meter
	answer string
	// nearMiss is an assembly that the search made and the checker refused.
	nearMiss string
}

func (p *problem) Solve(ctx context.Context, e kind.Effort) kind.Attempt {
	return race.Run(ctx, e, func(meter *budget.Meter, rng *rand.Rand) kind.Attempt {
		h := &searchJob{problem: p, meter: meter}
		exhausted := h.run(rng)
		a := kind.Attempt{Answer: h.answer, Strategy: "tightest-corner"}
		switch {
		case h.answer != "":
			a.Verdict = adapter.Verdict(p, h.answer)
		case h.nearMiss != "":
			a.Note = h.nearMissNote()
		case exhausted:
			a.Refuted, a.Note = true, "no assembly exists"
		}
		return a
	})
}

// run reports whether every pass was exhausted.
func (h *searchJob) run(rng *rand.Rand) bool {
	var passes []*pass
	for _, widening := range widenings {
		// A slack near the size of a piece's details would blur them.
		const detailsPerSlack = 16
		if widening == 1 || widening*slack*detailsPerSlack < h.shortestEdge()*h.zoom() {
			passes = append(passes, &pass{widening: widening})
		}
	}
	// A restart frees an unlucky start, and each is allowed longer, so a search can still finish.
	for turn := 20 * budget.Millisecond; len(passes) > 0 && h.answer == "" && !h.meter.Over(); turn *= 2 {
		// The narrowest that is left gets most of the time.
		const lesserShare = 8
		length := turn
		for _, p := range passes {
			if h.answer == "" && !h.meter.Over() {
				h.turn(p, length, rng)
			}
			if !p.exhausted {
				length /= lesserShare
			}
		}
		passes = slices.DeleteFunc(passes, func(p *pass) bool { return p.exhausted })
	}
	return len(passes) == 0
}

func (h *searchJob) turn(p *pass, length budget.Steps, rng *rand.Rand) {
	if p.solver == nil {
		p.solver = newSolver(h.scaled(h.zoom()/p.widening), h.meter, rng)
		p.accept = func(assembly []placement) bool { return h.offer(assembly, p.widening) }
	}
	h.meter.Within(length, func() {
		isFound := !h.meter.Over() && p.areasAgree() && p.search(p.start())
		p.exhausted = !isFound && !h.meter.Over()
	})
}

func (p *problem) shortestEdge() float64 {
	shortest := math.Inf(1)
	for _, side := range regionOf(p.pieces...) {
		shortest = min(shortest, side.length())
	}
	return shortest
}

// offer takes an assembly of a pass, and polishes it until the checker passes it or that seems hopeless.
func (h *searchJob) offer(assembly []placement, widening float64) bool {
	shrinking := h.zoom() / widening
	for i := range assembly {
		assembly[i].translate /= complex(shrinking, 0)
	}
	if h.passes(assembly) {
		return true
	}
	// The largest gap is near its least after this many rounds.
	const rounds = 12
	o := newPolisher(h.problem, assembly, 2*slack/shrinking)
	for round := 0; round < rounds && !h.meter.Ended(); round++ {
		n := len(assembly)
		h.meter.Add(budget.Work(polishWork * n * n * n))
		assembly = o.next()
		if h.passes(assembly) {
			return true
		}
	}
	h.nearMiss = write(assembly)
	return false
}

func (h *searchJob) passes(assembly []placement) bool {
	h.meter.Add(budget.Work(answerWork * len(assembly)))
	answer := write(assembly)
	if adapter.Verdict(h.problem, answer).Exact {
		h.answer = answer
	}
	return h.answer != ""
}

func (h *searchJob) nearMissNote() string {
	note := fmt.Sprintf("the pieces nearly make the shape, but not to within %s", number(h.allowance()))
	looser := *h.problem
	for exponent := math.Floor(math.Log10(h.allowance())) + 1; math.Pow(10, exponent) <= mostAllowance; exponent++ {
		looser.perCoordinate = math.Pow(10, exponent)
		if adapter.Verdict(&looser, h.nearMiss).Exact {
			return fmt.Sprintf("%s. If that comes of rounding, use --tolerance %.*f", note, int(-exponent), looser.perCoordinate)
		}
	}
	return note + "; if that comes of rounding, raise --tolerance"
}
