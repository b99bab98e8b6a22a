package play

import (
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

// unpublished returns the puzzles that have no slot yet, the hardest first.
func (p *player) unpublished() []corpus.Entry {
	isSet := map[corpus.ID]bool{}
	for _, e := range p.record.all() {
		if hash, isFilled := p.held.slots[e.Slot]; isFilled && (e.Hash == hash || e.Hash == "") {
			isSet[e.Puzzle] = true
		}
	}
	entries := slices.DeleteFunc(slices.Clone(p.Set.Entries), func(puzzle corpus.Entry) bool {
		return isSet[puzzle.ID]
	})
	slices.SortStableFunc(entries, func(a, b corpus.Entry) int { return corpus.CompareHardness(b, a) })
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
		p.Set = nil
	}
	for at := s.FirstPublish; at != 0 && at <= s.LastPublish && len(puzzles) > 0; at = at.Add(s.Interval) {
		_, isFilled := p.held.slots[at]
		if isFilled || at.Time().Before(time.Now()) {
			continue
		}
		switch err := p.submitProblem(ctx, puzzles[0], at); {
		case err == nil:
			puzzles = puzzles[1:]
		case !isRefusal(err, wire.MissedTime) && !isRefusal(err, wire.InvalidTime):
			return fmt.Errorf("puzzle %s: %w", puzzles[0].ID, err)
		default:
			p.held.slots[at] = "" // the server has no such time
		}
	}
	return nil
}

func (p *player) submitProblem(ctx context.Context, e corpus.Entry, at contest.Unix) error {
	problem, key, err := p.Set.Read(p.kind, e)
	if err != nil {
		return err
	}
	form := url.Values{"solution_spec": {key}, "publish_time": {fmt.Sprint(int64(at))}}
	if _, keyTellsProblem := p.kind.Rules().(kind.Contested); !keyTellsProblem {
		form.Set("problem_spec", problem)
	}
	posed, err := callJSON[wire.ProblemAccepted](ctx, p.client, "api/problem/submit", form)
	if err != nil {
		return err
	}
	p.held.slots[at] = posed.ProblemHash
	p.count(func(s *Summary) { s.Published++ })
	p.Log(fmt.Sprintf("puzzle %s will be problem %d, at %v", e.ID, posed.ProblemID, at))
	return p.record.add(event{Problem: posed.ProblemID, Hash: posed.ProblemHash, Sent: posed.SolutionHash, Slot: at,
		Puzzle: e.ID})
}
