package styles

import (
	"github.com/stumper/stumper/fold"
)

// History is how a recipe is folded.
type History struct {
	// Folds are made in turn on the flat square, where it lies.
	Folds []fold.Fold
	// The result is then turned towards Turn, unless that is zero, and shifted.
	Turn, Shift fold.Point
	// steps are worked out when they are first asked for, which most searches never do.
	steps []func() Step
	// start is nil for the flat square. Otherwise it is a key, whose layers have no known order.
	start *fold.Solution
}

func (h History) isTurned() bool { return !h.Turn.Equal(fold.Point{}) }

// Place takes the folded sheet to where the key lies.
func (h History) Place(s fold.Sheet) fold.Sheet {
	s, _ = s.Turn(h.Turn) // without a turn, the sheet comes back as it is
	return s.Shift(h.Shift)
}

// HistoryOf returns the folds of a recipe, and false if its style has none.
func HistoryOf(r Recipe) (History, bool) {
	f, ok := newRecipeBuilder(r).design.(*folding)
	if !ok {
		return History{}, false
	}
	return f.history, true
}

// Steps returns one for each fold.
func (h History) Steps() []Step {
	steps := make([]Step, len(h.steps))
	for i, step := range h.steps {
		steps[i] = step()
	}
	return steps
}

// Last returns the paper as it lies after all folds, before any turn.
func (h History) Last() Step { return h.last()() }

// IsByHand reports whether each flap lies on top or at the bottom when it is folded.
func (h History) IsByHand() bool { return h.Last().IsByHand }

func (h History) last() func() Step {
	if len(h.steps) == 0 && h.start != nil {
		return func() Step { return Step{After: *h.start} }
	}
	if len(h.steps) == 0 {
		return func() Step { return Step{After: fold.Sheet{}.Pieces(), IsByHand: true} }
	}
	return h.steps[len(h.steps)-1]
}
