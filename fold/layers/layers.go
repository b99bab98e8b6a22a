// Package layers says whether real paper can take a folding, which the contest lets pass
// through itself. It can if its facets have an order, layer by layer, that keeps three rules:
//
//   - Facets that share some area do not lie in a cycle.
//   - No facet lies between the two of a crease that runs through its inside.
//   - Two creases that lie along each other, with their facets on one side, do not interleave.
//
// An order proves that the folded state exists, not that simple folds reach it.
package layers

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/sat"
)

// Sign is an edge's letter in the FOLD format. Mountain and valley are seen from the front of the flat paper.
type Sign string

// The signs. An Unknown edge is folded, one way or the other.
const (
	Border   Sign = "B"
	Flat     Sign = "F"
	Mountain Sign = "M"
	Valley   Sign = "V"
	Unknown  Sign = "U"
)

// Pattern is a solution, valid but for its size, with any mountains and valleys that are given.
type Pattern struct {
	fold.Solution
	// Signs is by the Ends of an edge.
	Signs map[[2]int]Sign
}

// Steps measures effort without a clock. A step takes about a microsecond.
type Steps = budget.Steps

// Options say how much to find out.
type Options struct {
	// Count asks for the number of orders, and Explain for facets that clash.
	Count, Explain bool
	// Steps, if set, bounds the work in a way that repeats from run to run.
	Steps Steps
}

// Result is what was found. It has an Order if and only if the pattern is Foldable.
type Result struct {
	Foldable bool
	Order    Order
	// States is nil unless it was counted.
	States *big.Int
	// Clash lists facets that have no order even among themselves.
	Clash []int
}

// Limits on a pattern.
const (
	MaxFacets = 4000
	// maxCorners is for one facet, whose validation is quadratic.
	maxCorners = 1000
	// maxCrossings and maxPairs, of facets that overlap, keep memory within about 1 GB.
	maxCrossings = 250_000
	maxPairs     = 4_000_000
)

var (
	// ErrUnfinished is returned when the context or the steps end first. The result still
	// tells of an order, if only the count is missing.
	ErrUnfinished = errors.New("time ran out")
	// ErrTooLarge is returned for a pattern past a limit.
	ErrTooLarge = errors.New("the pattern is too large")
)

// Solve looks for an order that keeps the given mountains and valleys. Every verdict is exact.
//
// It is clause learning over one variable for each pair of facets that overlap. The problem is
// NP-complete, so the worst case is exponential. Setting up is quadratic in the facets.
func Solve(ctx context.Context, p Pattern, o Options) (Result, error) {
	meter := budget.New(ctx, o.Steps)
	sheet, err := sheetOf(p)
	if err != nil {
		return Result{}, err
	}
	stack, err := stackOf(sheet, meter)
	if err != nil {
		return Result{}, err
	}
	everything := fullSet(len(sheet.facets))
	s := newSearch(stack, everything, meter)
	switch s.solve() {
	case sat.Unfinished:
		return Result{}, ErrUnfinished
	case sat.Unsatisfiable:
		return s.refutation(o), nil
	case sat.Satisfied:
	}
	if err := check(sheet, s.below); err != nil {
		return Result{}, fmt.Errorf("this is a bug in Stumper: the order that it found is wrong: %w", err)
	}
	r := Result{Foldable: true, Order: Order{stack, s.below}}
	if o.Count {
		r.States = newSearch(stack, everything, meter).count()
		if r.States == nil {
			return r, ErrUnfinished
		}
	}
	return r, nil
}

func (s *search) refutation(o Options) (r Result) {
	if o.Count {
		r.States = new(big.Int)
	}
	if o.Explain {
		for f := range s.unsatCore().all {
			r.Clash = append(r.Clash, s.facets[f].first)
		}
	}
	return r
}
