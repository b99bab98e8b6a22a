package kind

import (
	"context"
	"iter"
	"math/rand/v2"
)

// CaseMaker is a kind that makes test cases for other people's solvers. Unlike a Designer's puzzles,
// they may be trivial, ugly or full of long numbers: anything that the rules allow.
type CaseMaker interface {
	// CornerCases lists small cases at the edges of the rules, the plainest first.
	CornerCases() []Case
	// DrawCase draws a case of at most about the given size.
	DrawCase(size int, rng *rand.Rand) Case
	// CaseOf returns the case of a problem and an exact key. It may write them differently.
	CaseOf(p Problem, key string) (Case, error)
	CaseSizing() CaseSizing
}

// CaseSizing says how a kind's cases are measured, in characters that are not white space.
type CaseSizing struct {
	// OfKey says that the size of a case is that of its key. Otherwise it is that of its problem.
	OfKey bool
	// OfBoth says that it is that of the problem and the key together.
	OfBoth bool
	// Least is about the size of the smallest case, and Default the largest to try unless the user sets another.
	Least, Default int
}

// Case is a problem and its key, in a form that can be changed a little at a time. It is immutable.
//
// A change may make nonsense: the caller reads every problem and checks every key before it uses them.
type Case interface {
	Write() (problem, key string)
	// Smaller lists cases that are likely to be smaller, the boldest changes first.
	Smaller() iter.Seq[Case]
	// Mutate returns a case that differs in one place, and aims to keep within the given size.
	Mutate(size int, rng *rand.Rand) Case
	// Traits lists what sets the case apart from the plainest. After shrinking, they hint at the solver's fault.
	Traits() []Trait
}

// Trait is a few words that follow "It has", such as "a hole".
type Trait string

// TraitTabler is a Case that can also name the traits that it lacks, so that a user may choose among them.
type TraitTabler interface {
	// TraitTable has every trait of the kind, and whether the case has it.
	TraitTable() map[Trait]bool
}

// CasePreparer is a CaseMaker whose cases get their texts from outside programs. Until a case has been
// prepared, its Write gives no key, and perhaps no problem.
type CasePreparer interface {
	// Prepare returns the case with a problem that the rules allow and a key that has been checked, or else
	// says why there is none: NotAllowed or NoKey. An error is the puzzle's own failure.
	Prepare(context.Context, Case) (Case, Rejection, error)
}

// CaseConfirmer is a CasePreparer whose validator may allow more than the puzzle's rules mean to.
type CaseConfirmer interface {
	// Confirm reports whether a prepared case is a fair one to blame a solver for. It costs more than Prepare,
	// so it is asked only of the cases that a solver has failed.
	Confirm(context.Context, Case) (bool, error)
}

// EffortGuesser is a Case that can guess its effort for less than a short run of the solver costs.
type EffortGuesser interface {
	// LogEffort is a guess at the natural logarithm of a solver's steps.
	LogEffort() float64
}

// TrivialProblems lists a few that any solver of a kind should solve at once: its plainest corner cases, and
// the example of its rules.
func TrivialProblems(ctx context.Context, k Handle) (problems []Problem, err error) {
	const most = 3
	var corners []Case
	if maker, ok := k.Rules().(CaseMaker); ok {
		corners = maker.CornerCases()
	}
	for _, corner := range corners[:min(len(corners), most)] {
		var why Rejection
		if preparer, ok := k.Rules().(CasePreparer); ok {
			corner, why, err = preparer.Prepare(ctx, corner)
		}
		if err != nil {
			return nil, err
		} else if why != "" {
			continue
		}
		text, key := corner.Write()
		if p, err := k.Read(text); err == nil {
			problems = append(problems, WithKey(p, key))
		}
	}
	if example := k.Describe().Example; example.Problem != "" {
		if p, err := k.Read(example.Problem); err == nil {
			problems = append(problems, WithKey(p, example.Answer))
		}
	}
	return problems, nil
}
