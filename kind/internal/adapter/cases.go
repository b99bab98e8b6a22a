package adapter

import (
	"iter"
	"slices"

	"github.com/stumper/stumper/kind"
)

// Ranges lists the halves of 0 to n, then its quarters and so on down to single places, as start and end.
func Ranges(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for length := (n + 1) / 2; length > 0; length /= 2 {
			for start := 0; start < n; start += length {
				if !yield(start, min(start+length, n)) {
					return
				}
			}
		}
	}
}

// Reduction is one way to make a case smaller. It stops, and returns false, once yield has.
type Reduction func(yield func(kind.Case) bool) bool

// InTurn lists the cases of each reduction.
func InTurn(reductions ...Reduction) iter.Seq[kind.Case] {
	return func(yield func(kind.Case) bool) {
		for _, reduce := range reductions {
			if !reduce(yield) {
				return
			}
		}
	}
}

// Traits returns those that hold, sorted.
func Traits(holds map[kind.Trait]bool) (traits []kind.Trait) {
	for trait, isHeld := range holds {
		if isHeld {
			traits = append(traits, trait)
		}
	}
	slices.Sort(traits)
	return traits
}
