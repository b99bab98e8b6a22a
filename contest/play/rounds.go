package play

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
)

func (p *player) playRounds(ctx context.Context) error {
	s := p.client.settings
	if wait := time.Until(s.Start.Time()); wait > 0 {
		p.Log(fmt.Sprintf("the contest starts at %v", s.Start))
		if err := p.sync(ctx); err != nil {
			return err
		}
		if p.Once || sleep(ctx, wait+time.Second) != nil {
			return ctx.Err()
		}
	}
	// A look for new problems comes this often, also while old ones are left.
	round := min(s.Interval.Duration(), time.Minute)
	for {
		if err := p.refresh(ctx); err != nil {
			return err
		}
		if err := p.sync(ctx); err != nil {
			return err
		}
		todo, until := p.todo(), time.Now().Add(round)
		switch {
		case len(todo) > 0:
			if err := p.work(ctx, todo, until); err != nil {
				return err
			}
		case p.Once:
			return nil
		case sleep(ctx, round) != nil:
			return ctx.Err()
		}
	}
}

// sync learns what the server holds, and fills the slots that it lacks.
func (p *player) sync(ctx context.Context) error {
	if err := p.askWhatIsHeld(ctx); err != nil {
		return err
	}
	return p.fillSlots(ctx)
}

func (p *player) refresh(ctx context.Context) error {
	list, err := callJSON[wire.SnapshotList](ctx, p.client, "api/snapshot/list", nil)
	if err != nil || len(list.Snapshots) == 0 {
		return err
	}
	return p.readSnapshot(ctx, list)
}

func (p *player) readSnapshot(ctx context.Context, list wire.SnapshotList) error {
	latest := slices.MaxFunc(list.Snapshots, func(a, b wire.ListedSnapshot) int { return cmp.Compare(a.Time, b.Time) })
	if latest.Hash == p.hash {
		return nil
	}
	data, err := p.client.blob(ctx, latest.Hash)
	if err != nil {
		return err
	}
	p.snapshot, p.hash = wire.Snapshot{}, latest.Hash
	return json.Unmarshal(data, &p.snapshot)
}

// todo lists the problems whose answers the server lacks, or that this solver has yet to try, the most valuable first.
func (p *player) todo() []wire.Problem {
	todo := slices.DeleteFunc(slices.Clone(p.snapshot.Problems), func(problem wire.Problem) bool {
		if problem.Owner == p.team || p.heldFor(problem.ID) == 1 {
			return true
		}
		_, isLost := p.lostAnswer(problem)
		return !isLost && slices.ContainsFunc(p.record.runsOf(problem.Hash), func(e event) bool {
			return p.settles(e, problem)
		})
	})
	slices.SortStableFunc(todo, func(a, b wire.Problem) int { return cmp.Compare(p.expectedGain(b), p.expectedGain(a)) })
	return todo
}

// settles reports whether an earlier run leaves nothing to gain from another. One that failed
// is made again the next time that play starts, as the solver may have been mended.
func (p *player) settles(e event, problem wire.Problem) bool {
	isSame := e.Solver == p.Solver && e.Files == p.solverFiles && e.Seconds >= p.Timeout.Seconds()
	return isSame && (e.isFresh || !e.Failed && e.Resemblance <= p.heldFor(problem.ID))
}

// expectedGain is what an exact answer would add, up to a factor.
func (p *player) expectedGain(problem wire.Problem) float64 {
	if p.client.settings.Rule == contest.Plain {
		return 2 - float64(p.heldFor(problem.ID)) // an inexact answer has half its quality already
	}
	sharers := 2.0 // the setter, and this team
	for _, e := range problem.Ranking {
		if e.Resemblance == 1 {
			sharers++
		}
	}
	return float64(problem.SolutionSize) / sharers
}

// work starts on problems in their order, until a time.
func (p *player) work(ctx context.Context, todo []wire.Problem, until time.Time) error {
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(max(p.Jobs, 1))
	for i := 0; i < len(todo) && ctx.Err() == nil && (i == 0 || time.Now().Before(until)); i++ {
		jobs.Go(func() error { return p.attempt(ctx, todo[i]) })
	}
	return jobs.Wait()
}
