package play

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

// unpublished returns the puzzles that have no slot yet, those first that should earn their setter most.
func (p *player) unpublished() []corpus.Entry {
	entries := slices.DeleteFunc(slices.Clone(p.Set.Entries), func(puzzle corpus.Entry) bool {
		return p.record.hasSlot(func(e event) bool { return e.Puzzle == puzzle.ID })
	})
	worth := func(e corpus.Entry) float64 { return *cmp.Or(e.ExpectedPoints, &e.Hardness) }
	slices.SortStableFunc(entries, func(a, b corpus.Entry) int { return cmp.Compare(worth(b), worth(a)) })
	return entries
}

// fillSlots gives each time to publish that is still to come a puzzle, while they last.
func (p *player) fillSlots(ctx context.Context) error {
	if p.Set == nil {
		return nil
	}
	s, puzzles := p.client.settings, p.unpublished()
	if s.FirstPublish == 0 {
		p.Log("this contest has no times for teams to publish")
	}
	for at := s.FirstPublish; at != 0 && at <= s.LastPublish && len(puzzles) > 0; at = at.Add(s.Interval) {
		isFilled := p.record.hasSlot(func(e event) bool { return e.Slot == at })
		if isFilled || at.Time().Before(time.Now()) {
			continue
		}
		switch err := p.submitProblem(ctx, puzzles[0], at); {
		case err == nil:
			puzzles = puzzles[1:]
		case !isRefusal(err, wire.MissedTime) && !isRefusal(err, wire.InvalidTime):
			return fmt.Errorf("puzzle %s: %w", puzzles[0].ID, err)
		}
	}
	return nil
}

func (p *player) submitProblem(ctx context.Context, e corpus.Entry, at contest.Unix) error {
	problem, key, err := p.Set.Read(p.runner.Kind, e)
	if err != nil {
		return err
	}
	form := url.Values{"solution_spec": {key}, "publish_time": {fmt.Sprint(int64(at))}}
	if _, keyTellsProblem := p.kind.(kind.Contested); !keyTellsProblem {
		form.Set("problem_spec", problem)
	}
	posed, err := callJSON[wire.ProblemAccepted](ctx, p.client, "api/problem/submit", form)
	if err != nil {
		return err
	}
	p.count(func(s *Summary) { s.Published++ })
	p.Log(fmt.Sprintf("puzzle %s will be problem %d, at %v", e.ID, posed.ProblemID, at))
	return p.record.add(event{Problem: posed.ProblemID, Slot: at, Puzzle: e.ID})
}
