package kind

import (
	"context"

	"github.com/stumper/stumper/internal/budget"
)

// Steps measures effort without a clock. It is an int64, and a bundled solver's step
// takes about a microsecond.
type Steps = budget.Steps

// Solver is the part of a kind that solves. Its problems must be the kind's own.
type Solver interface {
	// Solve works until it has an exact answer, the effort is spent or the context ends.
	// With one job and no deadline, an effort must give the same attempt every time.
	Solve(context.Context, Problem, Effort) Attempt
	// Ladder returns the efforts that part the levels, for a problem of this size.
	Ladder(Problem) Ladder
}

// CommandSolver is a Solver that is a line for the shell, so that a benchmark runs it as it does any other.
type CommandSolver interface {
	SolverCommand() (line, dir string)
}

// Strategy names a method of a kind's solver.
type Strategy string

// Effort bounds a run of a solver.
type Effort struct {
	Seed uint64
	// Steps is zero for no limit.
	Steps Steps
	// Jobs is the number of cores to use. Zero means one.
	Jobs int
	// ExactOnly says that nothing less is of use.
	ExactOnly bool
	// Only, if set, is the one of the kind's Strategies to run.
	Only Strategy
	// Lenient lets the solver stop at a near miss that a somewhat better one would turn into an answer.
	Lenient bool
}

// Attempt is the result of a run of a solver.
type Attempt struct {
	// Answer has passed Check as valid, unless Verdict says otherwise: then there is none.
	Answer  string
	Verdict Verdict
	// Refuted says that the search ran out of possibilities, not of time.
	Refuted bool
	// NearMiss says that a Lenient run stopped at one.
	NearMiss bool
	// Note tells people how a search ended that found nothing exact.
	Note     string
	Strategy Strategy
	Steps    Steps
	// Err says that the solver could not run, or broke down. The problem then has not held it.
	Err error
}

// Attack is a strategy that a hard puzzle must hold alone.
type Attack struct {
	Strategy Strategy
	// TimeFactor multiplies the length of its longest run. It is 1 or unset for a search that
	// restarts often, and more for one that gains from going on.
	TimeFactor int
	// Lenient counts a near miss as a fall.
	Lenient bool
}

// Auditor is a Solver that can tell whether its own rules allow a key. If they did not,
// a puzzle would look hard only because of a fault in the solver.
type Auditor interface {
	// Audit returns nil if the key is exact, and the solver could find it.
	Audit(p Problem, key string) error
}

// Audit makes sure that a key is exact and, if the kind is an Auditor, that its solver could find it.
func Audit(ctx context.Context, k Handle, p Problem, key string) error {
	if auditor, ok := k.Rules().(Auditor); ok {
		return auditor.Audit(p, key)
	}
	if p == nil {
		return ErrForeign
	}
	verdict, err := WithKey(p, key).Check(ctx, key)
	if err != nil {
		return err
	}
	return verdict.Flaw()
}
