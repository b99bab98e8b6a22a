package external

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
)

// solvable is a puzzle that has a reference solver.
type solvable struct{ *puzzle }

func (p solvable) SolverCommand() (line, dir string) { return p.solve, p.work.dir }

// Ladder has origami's thresholds. A step is a microsecond of CPU time.
func (p solvable) Ladder(kind.Problem) kind.Ladder {
	return kind.Ladder{Easy: 10_000, Hard: 250_000, Brutal: 7_500_000}
}

// solverRun is one of the reference solver.
type solverRun struct {
	program
	result runner.Result
	answer string
	// steps is its CPU time beyond its start, if that was asked for.
	steps kind.Steps
	// isCut says that its time ran out.
	isCut bool
}

// hasAnswer reports whether it ended well. An empty answer may then be meant.
func (s solverRun) hasAnswer() bool {
	return s.badEnd(s.result) == "" && s.result.OutputFlaw == "" && (!s.isCut || !isBlank(s.answer))
}

func (s solverRun) whyNoAnswer() string {
	if what := s.badEnd(s.result); what != "" {
		return what
	}
	return "wrote no answer to {solution}"
}

func (s solverRun) work() time.Duration {
	if s.result.IsMeasured {
		return s.result.CPU
	}
	return s.result.Time
}

func (p *puzzle) runSolver(ctx context.Context, text string, timeout time.Duration) (solverRun, error) {
	return p.runAsSolver(ctx, "reference solver", p.solve, text, timeout)
}

func (p *puzzle) runAsSolver(ctx context.Context, role, line, text string, timeout time.Duration,
) (s solverRun, err error) {
	s.program = p.newProgram(role, line, problemFile(text))
	s.Output, s.Timeout = solutionFile(""), timeout
	s.IgnoresStdout = s.Names(s.Output.Placeholder)
	if s.result, err = p.runner.Run(ctx, s.Command); err != nil {
		return s, err
	}
	if s.result.NotFound {
		return s, p.broken(s.program, s.badEnd(s.result))
	}
	s.answer = asText(s.result.Stdout)
	if s.IgnoresStdout {
		s.answer = asText(s.result.Output)
	}
	watchesClock := s.Names("{timeout}") && s.result.Time >= timeout/2
	s.isCut = s.result.TimedOut || watchesClock
	return s, nil
}

// startCost is what the reference solver takes to do nothing.
type startCost struct {
	sync.Mutex
	isKnown    bool
	work, time time.Duration
}

// measureStart runs the solver on the empty text and on the plainest problem, and takes the less. The first may
// make it hang, and the second may be hard.
func (p *puzzle) measureStart(ctx context.Context) (work, wall time.Duration, err error) {
	const runs = 3
	p.start.Lock()
	defer p.start.Unlock()
	if p.start.isKnown {
		return p.start.work, p.start.time, nil
	}
	texts := []string{""}
	if corners := p.corners(); len(corners) > 0 {
		// A generator that fails here may do well on the parameters that matter, and tells of it if not.
		if plainest, _, err := p.admit(ctx, corners[0]); err == nil {
			texts = []string{plainest.text(), ""}
		}
	}
	work, wall = mutantTime, mutantTime
	for _, text := range texts {
		var works, walls []time.Duration
		for len(works) < runs {
			s, err := p.runSolver(ctx, text, min(wall*2+50*time.Millisecond, mutantTime))
			if err != nil {
				return 0, 0, err
			} else if s.isCut {
				break
			}
			works, walls = append(works, s.work()), append(walls, s.result.Time)
		}
		if works != nil {
			work, wall = min(work, median(works)), min(wall, median(walls))
		}
	}
	if wall == mutantTime { // no run ended, so nothing is known to be its start
		work, wall = 0, 0
	}
	p.start.isKnown, p.start.work, p.start.time = true, work, wall
	return work, wall, nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// timeSolver runs the solver until it has used some steps. One that waits, and so has used fewer when its time is
// up, is run again for longer.
func (p *puzzle) timeSolver(ctx context.Context, text string, limit kind.Steps) (solverRun, error) {
	startWork, startTime, err := p.measureStart(ctx)
	if err != nil {
		return solverRun{}, err
	}
	const noise = 15 * time.Millisecond
	wanted := time.Duration(limit) * time.Microsecond
	longest := 2*wanted + programTime
	for timeout := wanted*21/20 + startTime*5/4 + noise; ; timeout = min(4*timeout, longest) {
		s, err := p.runSolver(ctx, text, timeout)
		s.steps = kind.Steps(max(s.work()-startWork, 0).Microseconds())
		switch {
		case err != nil || !s.result.TimedOut || s.steps >= limit:
			return s, err
		case timeout == longest:
			return s, p.broken(s.program, s.badEnd(s.result)+", and was waiting for most of that time")
		}
	}
}

// Solve runs the reference solver once. It is an error if that ends in time without a valid answer.
func (p solvable) Solve(ctx context.Context, given kind.Problem, e kind.Effort) kind.Attempt {
	q, isOwn := given.(problem)
	if !isOwn {
		return kind.Attempt{Err: kind.ErrForeign}
	}
	var s solverRun
	var err error
	if e.Steps > 0 {
		s, err = p.timeSolver(ctx, q.text, e.Steps)
	} else {
		s, err = p.runSolver(ctx, q.text, timeLeft(ctx))
		s.steps = kind.Steps(s.work().Microseconds())
	}
	attempt := kind.Attempt{Steps: s.steps, Strategy: "reference"}
	isLate := s.isCut || e.Steps > 0 && s.steps > e.Steps
	switch {
	case ctx.Err() != nil:
		return attempt
	case err != nil:
		attempt.Err = err
		return attempt
	case isLate && (e.ExactOnly && p.scores == "" || isBlank(s.answer)):
		return attempt
	}
	attempt.Verdict, attempt.Err = p.judgeSolver(context.WithoutCancel(ctx), q, s)
	if attempt.Verdict.Valid {
		// Effort is the time until the solver is done, whatever it then scores.
		attempt.Answer, attempt.NearMiss = s.answer, !attempt.Verdict.Exact && !s.isCut
	}
	return attempt
}

// timeLeft leaves a moment to stop the solver and take its answer.
func timeLeft(ctx context.Context) time.Duration {
	const moment, forEver = 30 * time.Millisecond, 1000 * time.Hour
	if deadline, hasDeadline := ctx.Deadline(); hasDeadline {
		return max(time.Until(deadline)-moment, time.Millisecond)
	}
	return forEver
}

// judgeSolver judges the reference solver's answer. Unless its time ran out, one that is not valid is an error.
func (p *puzzle) judgeSolver(ctx context.Context, q problem, s solverRun) (v kind.Verdict, err error) {
	switch {
	case !s.hasAnswer() && !s.isCut:
		return v, p.broken(s.program, s.whyNoAnswer())
	case !q.hasKey && !s.hasAnswer():
		return v, nil
	case !q.hasKey:
		q = q.withKey(s.answer)
	}
	if v, err = q.Check(ctx, s.answer); err == nil && !v.Valid && !s.isCut {
		err = p.broken(s.program, "gave a wrong answer: "+v.Reason)
	}
	return v, err
}
