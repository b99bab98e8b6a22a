package all_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// soundProblem returns nil unless the case has a problem and an exact key.
func soundProblem(t *testing.T, k kind.Kind, c kind.Case) kind.Problem {
	text, key := c.Write()
	p, err := k.Read(text)
	if err != nil {
		return nil
	}
	if verdict, _ := p.Check(t.Context(), key); !verdict.Exact {
		return nil
	}
	return p
}

func TestCornerCasesAreSoundAndSolvable(t *testing.T) {
	wanted := map[kind.Name][]kind.Trait{
		"origami":   {"a hole", "an outline that touches itself", "numbers past 31 bits", "negative coordinates", "a turn"},
		"box":       {"blocked cells", "identical items", "unequal sides", "cells to spare"},
		"tetromino": {"a cap of zero", "a region that is in parts", "a single row or column"},
		"tangram":   {"a hole", "a flipped piece", "equal pieces", "a concave piece"},
	}
	for _, k := range all.Kinds() {
		name, seen := k.Describe().Name, map[kind.Trait]bool{}
		for i, c := range k.(kind.CaseMaker).CornerCases() {
			p := soundProblem(t, k, c)
			if p == nil {
				t.Errorf("corner case %d of %s is not sound", i, name)
				continue
			}
			if !k.Solve(t.Context(), p, kind.Effort{Steps: 200_000, ExactOnly: true}).Verdict.Exact {
				t.Errorf("the solver misses corner case %d of %s:\n%s", i, name, p)
			}
			for _, trait := range c.Traits() {
				seen[trait] = true
			}
		}
		for _, trait := range wanted[name] {
			if !seen[trait] {
				t.Errorf("no corner case of %s has %s", name, trait)
			}
		}
	}
}

func TestMostDrawsMutationsAndReductionsAreSound(t *testing.T) {
	shared.SkipIfShort(t)
	for _, k := range all.Kinds() {
		maker, rng := k.(kind.CaseMaker), rand.New(rand.NewPCG(1, 1))
		tried, sound := map[string]int{}, map[string]int{}
		count := func(what string, c kind.Case) kind.Problem {
			p := soundProblem(t, k, c)
			if tried[what]++; p != nil {
				sound[what]++
			}
			return p
		}
		for range 30 {
			size := maker.CaseSizing().Least * (1 + rng.IntN(6))
			c := maker.DrawCase(size, rng)
			p := count("draws", c)
			if p == nil {
				continue
			}
			_, key := c.Write()
			if again, err := maker.CaseOf(p, key); err != nil || soundProblem(t, k, again) == nil ||
				k.Fingerprint(soundProblem(t, k, again)) != k.Fingerprint(p) {
				t.Fatalf("this does not come back from its case (%v):\n%s", err, p)
			}
			for range 10 {
				count("mutations", c.Mutate(size, rng).Mutate(size, rng))
			}
			for smaller := range c.Smaller() {
				count("reductions", smaller.Mutate(size, rng))
			}
		}
		for what, n := range tried {
			if 2*sound[what] < n {
				t.Errorf("%d of %d %s of %s are sound", sound[what], n, what, k.Describe().Name)
			}
		}
	}
}
