package stump

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
)

// errSpent ends a search whose budget has run out.
var errSpent = errors.New("the budget is spent")

// session is the state of one search. It makes one run at a time, so that times can be compared.
type session struct {
	Options
	handle             kind.Handle
	maker              kind.CaseMaker
	against, reference runner.Solver
	runner             *runner.Runner
	rng                *rand.Rand
	start              time.Time
	isGuessable        bool

	progress Progress
	// fastest is the time of the quickest run, which is about what the solver takes to start.
	fastest time.Duration
	// solved counts exact answers, unsteady the failures that did not repeat, and tooHard those that For refused.
	solved, unsteady, tooHard int
	// hold is how long a slow case must last.
	hold time.Duration
	// kept has the cases that were shrunk. borderline has timeouts that end sooner than hold, in case
	// none slower are found.
	kept, borderline []finding
}

func newSession(o Options) (*session, error) {
	maker, canMake := o.Kind.(kind.CaseMaker)
	if o.Kind == nil {
		return nil, kind.ErrNoKind
	} else if !canMake {
		return nil, fmt.Errorf("the kind %s makes no test cases", o.Kind.Describe().Name)
	}
	o, err := o.withDefaults(maker.CaseSizing())
	s := &session{Options: o, handle: kind.HandleOf(o.Kind), maker: maker, start: time.Now(), fastest: o.Timeout}
	s.against, s.reference = runner.ParseSolver(s.handle, o.Against), runner.ParseSolver(s.handle, o.For)
	s.hold = holdTime(o.Timeout, o.Budget)
	s.isGuessable = corpus.IsGuessable(o.Seed)
	s.rng = rand.New(rand.NewChaCha8(sha256.Sum256([]byte(cmp.Or(o.Seed, corpus.NewSeed())))))
	return s, err
}

func (s *session) timeLeft() time.Duration { return s.Budget - time.Since(s.start) }

// checkTime returns an error once the search must stop.
func (s *session) checkTime(ctx context.Context) error {
	if s.timeLeft() <= 0 {
		return cmp.Or(ctx.Err(), errSpent)
	}
	return ctx.Err()
}

// candidate is a case whose problem has been read.
type candidate struct {
	kind.Case
	problem   kind.Problem
	text, key string
	// size is what MaxSize bounds, and totalSize counts both texts.
	size, totalSize int
	// family is the same for cases that descend from one draw.
	family int
}

func (c *candidate) measure(sizing kind.CaseSizing) {
	c.size, c.totalSize = kind.KeySize(c.text), kind.KeySize(c.text)+kind.KeySize(c.key)
	if sizing.OfKey {
		c.size = kind.KeySize(c.key)
	}
}

// compare puts the smaller first. Texts break ties, so that one fault tends to shrink to one case.
func (c *candidate) compare(other *candidate) int {
	return cmp.Or(c.size-other.size, c.totalSize-other.totalSize, strings.Compare(c.text, other.text))
}

// written returns a case's texts, not yet checked.
func (s *session) written(source kind.Case) *candidate {
	c := &candidate{Case: source}
	c.text, c.key = source.Write()
	c.measure(s.maker.CaseSizing())
	return c
}

// isSound reads the problem, and reports whether it is within the size and its key is exact.
func (s *session) isSound(ctx context.Context, c *candidate) bool {
	if max(c.size, kind.KeySize(c.key)) > s.MaxSize {
		return false
	}
	var err error
	if c.problem, err = s.handle.Read(c.text); err != nil {
		return false
	}
	verdict, err := c.problem.Check(ctx, c.key)
	return err == nil && verdict.Exact
}

// signature is the same for runs that fail in the same way. It is empty for a success.
type signature string

const tooSlow signature = "too slow"

// trial is a run of the solver under test.
type trial struct {
	*candidate
	result      runner.Result
	limit, time time.Duration
	failure     signature
}

func (s *session) runSolver(ctx context.Context, solver runner.Solver, c *candidate, limit time.Duration,
) (runner.Result, error) {
	result, err := s.runner.Run(ctx, runner.Task{
		Solver: solver, Problem: c.problem, Text: c.text, Limits: runner.Limits{Timeout: limit, Memory: s.Memory},
	})
	if err != nil {
		return result, err
	}
	// Later on, a shell's "not found" is a crash within a solver that does start.
	if s.solved == 0 || solver == s.reference {
		if err := cmp.Or(result.StartErr, missingScript(solver, result)); err != nil {
			return result, fmt.Errorf("the solver %s %w", solver.Name, err)
		}
	}
	return result, nil
}

var noSuchFile = regexp.MustCompile(`(?i)no such file|cannot find|could not find`)

// missingScript returns an error if an interpreter says that it cannot find one of its arguments.
func missingScript(solver runner.Solver, r runner.Result) error {
	words := strings.Fields(solver.Command)
	if r.Verdict != runner.Crash || len(words) < 2 {
		return nil
	}
	for line := range strings.Lines(r.Stderr) {
		isNamed := func(word string) bool { return len(word) > 2 && strings.Contains(line, word) }
		if noSuchFile.MatchString(line) && slices.ContainsFunc(words[1:], isNamed) {
			return errors.New("cannot be run: " + r.Reason)
		}
	}
	return nil
}

// try runs the solver under test.
func (s *session) try(ctx context.Context, c *candidate, limit time.Duration) (trial, error) {
	result, err := s.runSolver(ctx, s.against, c, limit)
	if err != nil {
		return trial{}, err
	}
	t := trial{candidate: c, result: result, limit: limit, time: *result.Wall}
	s.fastest = min(s.fastest, t.time)
	t.failure = s.signatureOf(t)
	s.progress.Runs++
	if t.failure == "" {
		s.solved++
		s.progress.Slowest = max(s.progress.Slowest, t.time)
	}
	if s.Progress != nil {
		s.progress.Found = len(s.kept)
		s.Progress(s.progress)
	}
	return t, nil
}

// numbers matches a number or a list of them, with the plural that may follow.
var numbers = regexp.MustCompile(`[-(\[]*(0x[0-9a-f]+|\d)([-+\d\s,./()\[\]]|e[-+\d])*|s\b`)

// signatureOf is the verdict, and the reason without its numbers.
func (s *session) signatureOf(t trial) signature {
	// A solver that watches the clock gives up by itself, with its best so far or with nothing.
	gaveUp := t.time >= max(min(t.limit, s.Timeout)/2, 3*s.fastest)
	switch r := t.result; {
	case r.Verdict == runner.Exact:
		return ""
	case r.Verdict == runner.Memory:
		return signature(r.Verdict)
	case r.Verdict == runner.Timeout || t.time >= t.limit || gaveUp:
		return tooSlow
	case r.Verdict == runner.Crash:
		status, message, _ := strings.Cut(r.Reason, ": ")
		return signature(status + numbers.ReplaceAllString(message, ""))
	default:
		return signature(string(r.Verdict) + numbers.ReplaceAllString(r.Reason, ""))
	}
}

// isEasyForReference is true if there is no solver For.
func (s *session) isEasyForReference(ctx context.Context, c *candidate) (bool, error) {
	if s.For == "" {
		return true, nil
	}
	result, err := s.runSolver(ctx, s.reference, c, s.Timeout/4)
	return result.Verdict == runner.Exact, err
}
