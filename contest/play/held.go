package play

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
)

// held is what the server has of the team. It alone decides what is sent, as a server may have been
// restored from a backup, or be that of another contest.
type held struct {
	// best is by the id of a problem, and slots has the hash of the problem at each time to publish.
	best  map[int64]wire.Fraction
	slots map[contest.Unix]wire.Hash
}

func isAbsent(err error) bool {
	no, isNo := errors.AsType[refusal](err)
	return isNo && (no.status == http.StatusNotFound || no.status == http.StatusForbidden)
}

// askWhatIsHeld brings that up to date. A server like that of 2016 does not tell, and is asked only once.
func (p *player) askWhatIsHeld(ctx context.Context) error {
	if p.tellsNoState {
		return nil
	}
	state, err := callJSON[wire.TeamState](ctx, p.client, wire.TeamPath[1:], nil)
	if err != nil && !isAbsent(err) {
		return err
	}
	p.held = held{map[int64]wire.Fraction{}, map[contest.Unix]wire.Hash{}}
	if p.tellsNoState = err != nil; p.tellsNoState {
		return p.inferWhatIsHeld(ctx)
	}
	for _, a := range state.Answers {
		p.held.best[a.ProblemID] = a.Resemblance
	}
	for _, problem := range state.Problems {
		p.held.slots[contest.Unix(problem.PublishTime)] = problem.Hash
	}
	return nil
}

// inferWhatIsHeld believes the record if the server still has the last text that it took. A backup loses the
// latest first.
func (p *player) inferWhatIsHeld(ctx context.Context) error {
	sent := slices.DeleteFunc(p.record.all(), func(e event) bool { return e.Answer == "" && e.Slot == 0 })
	for _, e := range slices.Backward(sent) {
		if e.Sent == "" {
			continue
		}
		if _, err := p.client.blob(ctx, e.Sent); isAbsent(err) && !isRefusal(err, wire.Over) {
			return nil
		} else if err != nil && !isAbsent(err) {
			return err
		}
		break
	}
	for _, e := range sent {
		if e.Slot != 0 {
			p.held.slots[e.Slot] = e.Hash
		} else if p.snapshotHas(e) {
			p.held.best[e.Problem] = max(p.held.best[e.Problem], e.Resemblance)
		}
	}
	return nil
}

func (p *player) snapshotHas(e event) bool {
	return slices.ContainsFunc(p.snapshot.Problems, func(l wire.Problem) bool {
		return l.ID == e.Problem && l.Hash == e.Hash
	})
}

func (p *player) heldFor(id int64) wire.Fraction {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.held.best[id]
}

// settle keeps a problem from being sent again before the server is next asked.
func (p *player) settle(id int64, resemblance wire.Fraction) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.held.best[id] = max(p.held.best[id], resemblance)
}
