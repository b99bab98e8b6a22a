package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// join learns the rules, and writes nothing unless the server takes the key.
func (p *player) join(ctx context.Context) (err error) {
	s, err := p.awaitSettings(ctx)
	if err != nil {
		return err
	}
	if err := s.Validate(); err != nil {
		return fmt.Errorf("the server's settings are not those of a contest: %w", err)
	}
	p.client.settings = s
	if p.kind, err = kind.LookupJudging(s.Kind, s.Options); err != nil {
		return err
	}
	if p.kind.Describe().Digest != s.Digest {
		p.Log("your folder of the puzzle is not the same as the organiser's, so the server may judge differently")
	}
	secrets := judge.Options{Near: []string{p.Out}, Jobs: p.Jobs}
	if p.Set != nil {
		secrets.Near = append(secrets.Near, p.Set.Dir)
	}
	p.judge = judge.New(p.kind, secrets)
	if p.solver, err = judge.ParseSolver(p.kind, p.Solver); err != nil {
		return err
	}
	if p.solver.Command != "" {
		// Any change near a command may be a change to it. So may any at all, where there are too many files to tell.
		p.solverFiles = corpus.NewSeed()
		if snapshot, err := runner.TakeSnapshot(p.solver.Command); err == nil {
			p.solverFiles = snapshot.Digest()
		}
	}
	if p.Set != nil && p.Set.Manifest.Kind != s.Kind {
		return fmt.Errorf("%s is of the kind %s, but the contest is of %s", p.Set.Dir, p.Set.Manifest.Kind, s.Kind)
	}
	if _, err := p.client.call(ctx, "api/hello", nil); err != nil {
		return err
	}
	p.record, err = openRecord(p.Out, identity{recordFormat, s.Kind, p.team, s.Start, s.Title}, p.extension())
	return err
}

var errNotBegun = errors.New("the contest has not begun")

// awaitSettings waits for a contest that does not tell its start, unless it is to play only once.
func (p *player) awaitSettings(ctx context.Context) (contest.Settings, error) {
	for wait := p.client.firstWait; ; wait = min(wait+wait/4, time.Minute) {
		s, err := p.settings(ctx)
		if !errors.Is(err, errNotBegun) {
			return s, err
		}
		if wait == p.client.firstWait {
			p.Log(err.Error())
		}
		if p.Once && ctx.Err() == nil {
			return s, err
		}
		if err := sleep(ctx, wait); err != nil {
			return s, err
		}
	}
}

// settings takes a server that does not tell them for that of 2016, from its first snapshot on.
func (p *player) settings(ctx context.Context) (contest.Settings, error) {
	s, err := callJSON[contest.Settings](ctx, p.client, "contest.json", nil)
	if !isAbsent(err) {
		return s, err
	}
	p.client.settings = contest.Schedule(time.Now(), time.Hour, time.Hour)
	list, err := callJSON[wire.SnapshotList](ctx, p.client, "api/snapshot/list", nil)
	if err != nil {
		return s, err
	}
	if len(list.Snapshots) == 0 {
		return s, errNotBegun
	}
	// Before its start it says that it is over, as it does after its end. But its snapshots are still coming.
	if err := p.readSnapshot(ctx, list); isRefusal(err, wire.Over) && isGrowing(list.Snapshots) {
		return s, errNotBegun
	}
	// Its first snapshots were from before its start. Any slot that it does not have is passed over.
	const longEnough = 96 * time.Hour
	s = contest.Schedule(time.Unix(list.Snapshots[0].Time, 0), longEnough, time.Hour)
	s.Kind, s.Rule, s.FirstPublish = "origami", contest.Rule2016, s.Start
	return s, nil
}

// isGrowing reports whether the next snapshot is not yet overdue.
func isGrowing(snapshots []wire.ListedSnapshot) bool {
	last, interval := snapshots[len(snapshots)-1].Time, int64(time.Hour.Seconds())
	if len(snapshots) > 1 {
		interval = last - snapshots[len(snapshots)-2].Time
	}
	return time.Now().Unix() <= last+2*interval
}
