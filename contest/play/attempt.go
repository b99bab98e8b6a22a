package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// attempt runs the solver on a problem, and records that it did so.
func (p *player) attempt(ctx context.Context, listed wire.Problem) error {
	content, err := p.fetch(ctx, listed)
	if err != nil {
		return err
	}
	run := event{Problem: listed.ID, Solver: p.Solver, Seconds: p.Timeout.Seconds()}
	news, err := p.answer(ctx, content, &run)
	if err != nil {
		return err
	}
	p.count(func(s *Summary) { s.Tried++ })
	p.Log(fmt.Sprintf("problem %d: %s", listed.ID, news))
	return p.record.add(run)
}

func (p *player) extension() string { return p.runner.Kind.Describe().Extension }

func (p *player) fetch(ctx context.Context, listed wire.Problem) (string, error) {
	name := fmt.Sprintf(problemsName+"/%d%s", listed.ID, p.extension())
	if kept := p.record.readFile(name); wire.HashOf(kept) == listed.Hash {
		return string(kept), nil
	}
	data, err := p.client.blob(ctx, listed.Hash)
	if err != nil {
		return "", err
	}
	return string(data), p.record.writeFile(name, data)
}

// answer submits what the solver finds if that beats the team's best, and fills in the run.
func (p *player) answer(ctx context.Context, content string, run *event) (news string, err error) {
	problem, err := p.kind.Read(content)
	if err != nil {
		return "it cannot be read: " + err.Error(), nil
	}
	ran, err := p.runner.Run(ctx, runner.Task{
		Solver: p.solver, Problem: problem, Text: content, Seed: rand.Uint64(), Limits: runner.Limits{Timeout: p.Timeout},
	})
	answer, verdict := ran.Answer, ran.Judged
	switch {
	case err != nil:
		return "", err
	case ran.StartErr != nil:
		return "", fmt.Errorf("the solver %s %w", text.Quote(p.solver.Command), ran.StartErr)
	case !verdict.Valid:
		return fmt.Sprintf("%s: %s", ran.Verdict, ran.Reason), nil
	case verdict.Compare(p.record.best(run.Problem)) <= 0:
		return "no better than before: " + verdict.Summary, nil
	}
	const shortHash = 8
	name := fmt.Sprintf(answersName+"/%d-%s%s", run.Problem, wire.HashOf([]byte(answer))[:shortHash], p.extension())
	if err := p.record.writeFile(name, []byte(answer)); err != nil {
		return "", err
	}
	if k, ok := p.kind.(kind.Contested); ok { // the judge here takes spaces that the server does not
		answer = k.Canonical(answer)
	}
	form := url.Values{"problem_id": {fmt.Sprint(run.Problem)}, "solution_spec": {answer}}
	reply, err := callJSON[wire.SolutionAccepted](ctx, p.client, "api/solution/submit", form)
	if no, isNo := errors.AsType[refusal](err); isNo && slices.Contains(answerRejections, no.status) {
		return no.Error(), nil
	} else if err != nil {
		return "", err
	}
	run.Answer, run.Resemblance = name, reply.Resemblance
	run.Exact, run.Rank, run.Quality = verdict.Exact, verdict.Rank, verdict.Quality
	p.count(func(s *Summary) {
		s.Submitted++
		if verdict.Exact {
			s.Exact++
		}
	})
	return "submitted, " + verdict.Summary, nil
}

// answerRejections has the refusals after which other problems are still worth trying.
var answerRejections = []int{http.StatusBadRequest, http.StatusNotFound, http.StatusRequestEntityTooLarge}
