package external

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/stumper/stumper/internal/mutate"
	"github.com/stumper/stumper/kind"
)

// testCase is a problem on its way to being one that the rules allow, with a key. It comes from a draw, from a sample,
// from the user, or from changes to another.
type testCase struct {
	p      *puzzle
	draw   *draw
	sample *sample
	// text and lines are nil until the problem is printed or read. They do their work when they are first called.
	text  func() string
	lines func() mutate.Text
	// isChanged says that moves have made it, so that it may well be nonsense.
	isChanged bool
	moves     []mutate.Move
	// keep, if set, tells the mutator that the reduction which made it has helped.
	keep func()
	key  string
	// isAllowed says that the validator, if there is one, has passed it.
	hasKey, isAllowed bool
	// source, if set, is charged for the time that it takes.
	source *caseSource
}

func (c testCase) withProblem(q problem) testCase {
	c.text, c.key, c.hasKey = func() string { return q.text }, q.key, q.hasKey
	c.lines = sync.OnceValue(func() mutate.Text { return mutate.Parse(q.text) })
	return c
}

func (c testCase) problem() problem { return problem{c.p, c.text(), c.key, c.hasKey} }

func (p *puzzle) changedCase(lines func() mutate.Text, moves ...mutate.Move) testCase {
	lines = sync.OnceValue(lines)
	text := sync.OnceValue(func() string { return lines().String() })
	return testCase{p: p, text: text, lines: lines, isChanged: true, moves: moves}
}

func (c testCase) Write() (problem, key string) {
	if c.text == nil {
		return "", ""
	}
	return c.text(), c.key
}

func (c testCase) Traits() []kind.Trait { return nil }

// Smaller draws again with smaller parameters, and then reduces the text if a validator can judge the results.
func (c testCase) Smaller() iter.Seq[kind.Case] {
	return func(yield func(kind.Case) bool) {
		draws, canReduce := 160, c.p.canMutate() && c.text != nil
		if canReduce { // a long text has many reductions, and a lucky draw saves them all
			draws = min(7+len(c.text())/20, 28)
		}
		rng := rand.New(rand.NewPCG(rand.Uint64(), 0)) // a second pass must not repeat the first
		for attempt := 0; c.draw != nil && attempt < draws && (!canReduce || len(c.draw.at) > 0); attempt++ {
			if !yield(testCase{p: c.p, draw: new(c.draw.smaller(attempt, rng))}) {
				return
			}
		}
		if !canReduce {
			return
		}
		if c.keep != nil { // only a case that still fails is shrunk further
			c.keep()
		}
		for r := range c.p.mutator.Reductions(c.lines()) {
			reduced := c.p.changedCase(r.Text, r.Move)
			if reduced.keep = sync.OnceFunc(func() { c.p.mutator.Keep(r.Move) }); !yield(reduced) {
				return
			}
		}
	}
}

// Mutate changes the text if a validator can judge the result, and otherwise the parameters and the seed.
func (c testCase) Mutate(size int, rng *rand.Rand) kind.Case {
	switch {
	case c.p.canMutate() && c.text != nil && (c.draw == nil || rng.IntN(3) > 0):
		return c.mutated(size, rng)
	case c.draw != nil:
		return testCase{p: c.p, draw: new(c.draw.near(0.15*rng.Float64(), rng))}
	}
	return c.p.DrawCase(size, rng)
}

// mutated cuts a text down to a few items if it is far past the size.
func (c testCase) mutated(size int, rng *rand.Rand) testCase {
	const mostGrowth, farPast = 4, 0.25
	growth := min(float64(size)/float64(len(c.text())+1), mostGrowth)
	if growth > farPast {
		growth = max(growth, 1)
	}
	lines, moves := c.p.mutator.Mutate(c.lines(), growth, rng)
	return c.p.changedCase(func() mutate.Text { return lines }, moves...)
}

// runValidator returns why the validator refuses a problem, or nothing if it passes or there is none.
func (p *puzzle) runValidator(ctx context.Context, text string, timeout time.Duration,
) (refusal string, run program, err error) {
	if p.validate == "" {
		return "", run, nil
	}
	run = p.newProgram("validator", p.validate, problemFile(text))
	run.Timeout = timeout
	r, err := p.runner.Run(ctx, run.Command)
	switch what := run.badEnd(r); {
	case err != nil || what == "":
		return "", run, err
	case r.NotFound:
		return "", run, p.broken(run, what)
	case r.ExitCode > 0 && !r.TimedOut:
		return cmp.Or(saidBy(r), "the validator "+what), run, nil
	default:
		return "the validator " + what, run, nil
	}
}

// admit gets the text of a case, and asks the validator. It is an error if that refuses a draw or a sample.
func (p *puzzle) admit(ctx context.Context, c testCase) (_ testCase, why kind.Rejection, err error) {
	if c.isAllowed {
		return c, "", nil
	}
	if c.text == nil {
		var q problem
		if c.draw != nil {
			q, err = p.runGenerator(ctx, *c.draw)
		} else {
			q, err = c.sample.read(p)
		}
		if c = c.withProblem(q); err != nil {
			return c, "", err
		}
	}
	hash, timeout := hashOf(c.text()), programTime
	if c.isChanged {
		timeout = mutantTime
	}
	if c.isChanged && (len(c.text()) > fileLimit || p.refused.Contains(hash)) {
		return c, kind.NotAllowed, nil
	}
	refusal, run, err := p.runValidator(ctx, c.text(), timeout)
	if err != nil {
		return c, "", err
	}
	c.isAllowed = refusal == ""
	p.learnFormat(c)
	switch {
	case c.isAllowed:
		return c, "", nil
	case c.draw != nil:
		return c, "", p.broken(run, "refuses what the generator printed: "+refusal+"\nThe generator ran as: "+
			c.draw.commandLine())
	case c.sample != nil:
		return c, "", p.broken(run, "refuses the sample "+c.sample.name+": "+refusal)
	}
	p.refused.Add(hash, true)
	return c, kind.NotAllowed, nil
}

// learnFormat tells the mutator what the validator said. The start of a long text shows how large its numbers are.
func (p *puzzle) learnFormat(c testCase) {
	const enough = 16 << 10
	if !p.canMutate() {
		return
	}
	start := c.text()
	if len(start) > enough {
		start = start[:max(strings.LastIndexAny(start[:enough], " \n"), 0)]
	}
	p.mutator.Learn(mutate.Parse(start), c.moves, c.isAllowed)
}

// takeKey makes the solver's answer the key of a case. The lack of one is the solver's failure, unless its time ran
// out or the problem has been changed.
func (p *puzzle) takeKey(c testCase, s solverRun) (testCase, kind.Rejection, error) {
	switch {
	case s.hasAnswer():
		c.key, c.hasKey = s.answer, true
		return c, "", nil
	case s.isCut || c.isChanged:
		return c, kind.NoKey, nil
	}
	return c, "", p.broken(s.program, s.whyNoAnswer())
}

// withAnyKey gives a case the solver's answer, if it has no key yet.
func (p *puzzle) withAnyKey(ctx context.Context, c testCase) (testCase, kind.Rejection, error) {
	if c.hasKey {
		return c, "", nil
	} else if p.solve == "" {
		return c, "", fmt.Errorf("%s has no key: put one beside it, with the extension %s, or add solve to %s",
			c.sample.name, keyExtension, definitionName)
	}
	timeout := keyTime
	if c.isChanged {
		timeout = mutantTime
	}
	s, err := p.runSolver(ctx, c.text(), timeout)
	if err != nil {
		return c, "", err
	}
	return p.takeKey(c, s)
}

// checkKeyOf runs the checker on the key. A changed problem may have no answer at all, and is then dropped.
func (p *puzzle) checkKeyOf(ctx context.Context, c testCase) (kind.Rejection, error) {
	if !c.isChanged {
		_, err := c.problem().checkKey(ctx)
		return "", err
	}
	r, err := c.problem().keyRuling(ctx)
	if err == nil && !r.isAccepted {
		return kind.NoKey, nil
	}
	return "", err
}
