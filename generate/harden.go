package generate

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

// ErrNoEditor is returned for a kind that is no kind.Editor.
var ErrNoEditor = errors.New("puzzles of this kind cannot be designed by hand")

// Revision is a design, and how it stood up to the solver.
type Revision struct {
	Design kind.Design
	Grading
}

// Harden runs the generator's search from a design. It calls found with each revision that is
// harder than all before it, and returns once one is hard or, if the design was that already,
// brutal. It also returns when the search is spent, or with the context's error.
func Harden(ctx context.Context, k kind.Kind, start kind.Design, seed uint64, found func(Revision)) error {
	editor, ok := k.(kind.Editor)
	if !ok {
		return ErrNoEditor
	}
	puzzle, err := editor.Assemble(start)
	if err != nil {
		return err
	}
	best, err := Grade(ctx, k, puzzle.Problem)
	if err != nil {
		return err
	}
	aim := kind.Hard
	if best.Level == kind.Hard {
		aim = kind.Brutal
	}
	d := newDesigner(kind.HandleOf(reviser{k, editor, start}), corpus.Manifest{}, "")
	d.handle = kind.HandleOf(k)
	s := d.searchFor(kind.Brief{Level: aim}, k.Ladder(puzzle.Problem), rand.New(rand.NewPCG(seed, 0)), newRejects())
	s.attacked[corpus.IDOf(puzzle.Problem.String())] = true
	s.watch = func(p kind.Puzzle, g grade) {
		// One run may be lucky, so a revision must also win on the median of five.
		if aim != kind.Hard || float64(g.effort.Steps) < leastGain*float64(best.Effort.Steps) {
			return
		}
		next, err := Grade(ctx, k, p.Problem)
		if err == nil && float64(next.Effort.Steps) >= leastGain*float64(best.Effort.Steps) {
			best = next
			found(Revision{kind.Design(p.Recipe), next})
		}
	}
	kept, err := s.run(ctx)
	if errors.Is(err, errNotFound) {
		return nil
	}
	if err == nil {
		found(Revision{kind.Design(kept.entry.Recipe), Grading{Level: aim, Effort: kept.entry.Solver}})
	}
	return err
}

// leastGain is how many times the steps a revision must take, to be worth showing.
const leastGain = 1.3

// reviser is a kind whose recipes are designs, and whose proposals are all near one of them.
type reviser struct {
	kind.Kind
	editor kind.Editor
	start  kind.Design
}

func (r reviser) Propose(b kind.Brief, rng *rand.Rand) kind.Recipe {
	return r.Mutate(b, kind.Recipe(r.start), rng)
}

func (r reviser) Mutate(_ kind.Brief, recipe kind.Recipe, rng *rand.Rand) kind.Recipe {
	return kind.Recipe(r.editor.Revise(kind.Design(recipe), rng))
}

func (r reviser) Build(_ kind.Brief, recipe kind.Recipe) (kind.Puzzle, kind.Rejection) {
	p, err := r.editor.Assemble(kind.Design(recipe))
	if err != nil {
		return kind.Puzzle{}, kind.Rejection(err.Error())
	}
	p.Recipe = recipe
	return p, ""
}

// Describe shortens the climb, as someone is waiting to see the first gain.
func (r reviser) Describe() kind.Description {
	const short = 60
	d := r.Kind.Describe()
	if d.Climb != nil {
		d.Climb = func(kind.Brief) int { return short }
	}
	return d
}
