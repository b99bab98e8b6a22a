package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

func (p *player) extension() string { return p.kind.Describe().Extension }

// answerRejections has the refusals after which other problems are still worth trying.
var answerRejections = []int{http.StatusBadRequest, http.StatusNotFound, http.StatusRequestEntityTooLarge}

// attempt sends the answer that the server has lost, if there is one, and otherwise runs the solver.
func (p *player) attempt(ctx context.Context, listed wire.Problem) error {
	e := event{Problem: listed.ID, Hash: listed.Hash}
	var news string
	var err error
	if lost, isLost := p.lostAnswer(listed); isLost {
		news, err = p.submit(ctx, lost.text, lost.verdict(), &e)
		news = "the server lacked its answer: " + news
	} else {
		news, err = p.solve(ctx, listed, &e)
	}
	if err != nil {
		return err
	}
	p.Log(fmt.Sprintf("problem %d: %s", listed.ID, news))
	return p.record.add(e)
}

// lostAnswer returns the record's best answer, if the server does not have as good a one.
func (p *player) lostAnswer(listed wire.Problem) (event, bool) {
	best := p.record.best(listed.Hash)
	isRefused := slices.ContainsFunc(p.record.runsOf(listed.Hash), func(e event) bool { return e.wasRefused })
	if isRefused || best.Resemblance <= p.heldFor(listed.ID) {
		return best, false
	}
	if best.text == "" {
		best.text = string(p.record.readFile(best.Answer))
	}
	return best, best.text != ""
}

func (p *player) fetch(ctx context.Context, listed wire.Problem) (string, error) {
	// The first name may be that of another contest's problem.
	for _, name := range []string{fmt.Sprint(listed.ID), fmt.Sprintf("%d-%.8s", listed.ID, listed.Hash)} {
		name = problemsName + "/" + name + p.extension()
		if kept := p.record.readFile(name); wire.HashOf(kept) == listed.Hash {
			return string(kept), nil
		} else if kept == nil {
			data, err := p.client.blob(ctx, listed.Hash)
			if err != nil {
				return "", err
			}
			return string(data), p.record.writeFile(name, data)
		}
	}
	data, err := p.client.blob(ctx, listed.Hash)
	return string(data), err
}

// unjudged is a problem whose judge needs the key, which only the server has. Every answer is worth sending.
type unjudged struct{ kind.Problem }

func (unjudged) Check(context.Context, string) (kind.Verdict, error) {
	return kind.Verdict{Valid: true}, nil
}

func isUnjudged(p kind.Problem) bool {
	_, is := p.(unjudged)
	return is
}

// solve submits what the solver finds if that beats the team's best, and fills in the event.
func (p *player) solve(ctx context.Context, listed wire.Problem, e *event) (news string, err error) {
	content, err := p.fetch(ctx, listed)
	if err != nil {
		return "", err
	}
	e.Solver, e.Files, e.Seconds, e.isFresh = p.Solver, p.solverFiles, p.Timeout.Seconds(), true
	problem, err := p.kind.Read(content)
	if err != nil {
		return "it cannot be read: " + err.Error(), nil
	}
	if _, isKeyed := problem.(kind.Keyed); isKeyed {
		problem = unjudged{problem}
	}
	ran, err := p.judge.Run(ctx, judge.Task{
		Solver: p.solver, Problem: problem, Seed: rand.Uint64(), Limits: judge.Limits{Timeout: p.Timeout},
	})
	switch {
	case err != nil:
		return "", err
	case ran.StartErr != nil:
		return "", fmt.Errorf("the solver %s %w", text.Quote(p.solver.Command), ran.StartErr)
	}
	p.count(func(s *Summary) { s.Tried++ })
	e.Failed = ran.Verdict == judge.Crash || ran.Verdict == judge.Invalid
	best := p.record.best(listed.Hash)
	switch {
	case !ran.Judged.Valid:
		return fmt.Sprintf("%s: %s", ran.Verdict, ran.Reason), nil
	case !isUnjudged(problem) && ran.Judged.Compare(best.verdict()) <= 0 && best.Resemblance <= p.heldFor(listed.ID):
		news = "no better than before: " + ran.Judged.Summary
	default:
		news, err = p.submit(ctx, ran.Answer, ran.Judged, e)
	}
	return strings.TrimSuffix(news+"; "+ran.Reason, "; "), err
}

// submit keeps an answer, sends it, and fills in the event.
func (p *player) submit(ctx context.Context, answer string, verdict kind.Verdict, e *event) (news string, err error) {
	name := fmt.Sprintf("%s/%d-%.8s%s", answersName, e.Problem, wire.HashOf([]byte(answer)), p.extension())
	if err := p.record.writeFile(name, []byte(answer)); err != nil {
		return "", err
	}
	if k, ok := p.kind.Rules().(kind.Contested); ok { // the judge here takes spaces that the server does not
		answer = k.Canonical(answer)
	}
	form := url.Values{"problem_id": {fmt.Sprint(e.Problem)}, "solution_spec": {answer}}
	reply, err := callJSON[wire.SolutionAccepted](ctx, p.client, "api/solution/submit", form)
	if no, isNo := errors.AsType[refusal](err); isNo && slices.Contains(answerRejections, no.status) {
		e.wasRefused = true
		return no.Error(), nil
	} else if err != nil {
		return "", err
	}
	// An answer that was sent again may be worth less than the record says. It is not sent a third time.
	e.wasRefused = e.Solver == "" && reply.Resemblance < p.record.best(e.Hash).Resemblance
	e.Answer, e.Sent, e.Resemblance = name, reply.Hash, reply.Resemblance
	if isJudgedHere := verdict.Exact || verdict.Quality > 0 || verdict.Rank > 0; !isJudgedHere {
		verdict.Exact, verdict.Quality = reply.Resemblance == 1, float64(reply.Resemblance)
	}
	e.Exact, e.Rank, e.Quality = verdict.Exact, verdict.Rank, verdict.Quality
	if p.Out == "" {
		e.text = answer
	}
	p.settle(e.Problem, reply.Resemblance)
	p.count(func(s *Summary) {
		s.Submitted++
		if verdict.Exact {
			s.Exact++
		}
	})
	return "submitted, " + cmp.Or(verdict.Summary, fmt.Sprintf("resemblance %.6f", reply.Resemblance)), nil
}
