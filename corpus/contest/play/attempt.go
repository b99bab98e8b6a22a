package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/stumper/stumper/corpus/contest/internal/wire"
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
	p.Say(fmt.Sprintf("problem %d: %s", listed.ID, news))
	return p.record.add(run)
}

func (p *player) extension() string { return kind.HandleOf(p.kind).Describe().Extension }

func (p *player) fetch(ctx context.Context, listed wire.Problem) (string, error) {
	name := fmt.Sprintf("problems/%d%s", listed.ID, p.extension())
	if kept := p.record.kept(name); wire.HashOf(kept) == listed.Hash {
		return string(kept), nil
	}
	data, err := p.client.blob(ctx, listed.Hash)
	if err != nil {
		return "", err
	}
	return string(data), p.record.keep(name, data)
}

// answer submits what the solver finds if that beats the team's best, and fills in the run.
func (p *player) answer(ctx context.Context, content string, run *event) (news string, err error) {
	problem, err := p.kind.Read(content)
	if err != nil {
		return "it cannot be read: " + err.Error(), nil
	}
	answer, remark, err := p.solve(ctx, problem, content)
	if err != nil {
		return "", err
	}
	verdict, err := problem.Check(ctx, answer)
	switch {
	case err != nil:
		return "", err
	case !verdict.Valid:
		return "no valid answer: " + cmp.Or(remark, verdict.Reason), nil
	case verdict.Compare(p.record.best(run.Problem)) <= 0:
		return "no better than before: " + verdict.Summary, nil
	}
	const shortHash = 8
	name := fmt.Sprintf("answers/%d-%s%s", run.Problem, wire.HashOf([]byte(answer))[:shortHash], p.extension())
	if err := p.record.keep(name, []byte(answer)); err != nil {
		return "", err
	}
	if p.isOrigami() { // the judge here takes spaces that are not ASCII, and the server does not
		answer = strings.Join(strings.Fields(answer), " ")
	}
	form := url.Values{"problem_id": {fmt.Sprint(run.Problem)}, "solution_spec": {answer}}
	reply, err := ask[wire.Answered](ctx, p.client, "api/solution/submit", form)
	if no, isNo := errors.AsType[refusal](err); isNo && slices.Contains(aboutTheAnswer, no.status) {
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

// aboutTheAnswer has the refusals after which other problems are still worth trying.
var aboutTheAnswer = []int{http.StatusBadRequest, http.StatusNotFound, http.StatusRequestEntityTooLarge}
