package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// join learns the rules, and writes nothing unless the server takes the key.
func (p *player) join(ctx context.Context) (err error) {
	s, err := p.settings(ctx)
	if err != nil {
		return err
	}
	if err := s.Validate(); err != nil {
		return fmt.Errorf("the server's settings are not those of a contest: %w", err)
	}
	p.client.settings = s
	if p.kind, err = all.Named(s.Kind, s.Options); err != nil {
		return err
	}
	p.runner.Kind = kind.HandleOf(p.kind)
	p.solver = runner.ParseSolver(p.runner.Kind, p.Solver)
	if p.Set != nil && p.Set.Manifest.Kind != s.Kind {
		return fmt.Errorf("%s is of the kind %s, but the contest is of %s", p.Set.Dir, p.Set.Manifest.Kind, s.Kind)
	}
	if _, err := p.client.call(ctx, "api/hello", nil); err != nil {
		return err
	}
	p.record, err = openRecord(p.Out, identity{recordFormat, s.Kind, p.team, s.Start, s.Title})
	return err
}

// settings takes a server that does not tell them for that of 2016, from its first snapshot on.
func (p *player) settings(ctx context.Context) (contest.Settings, error) {
	s, err := callJSON[contest.Settings](ctx, p.client, "contest.json", nil)
	if no, isNo := errors.AsType[refusal](err); !isNo || no.status != http.StatusNotFound {
		return s, err
	}
	p.client.settings = contest.Schedule(time.Now(), time.Hour, time.Hour)
	list, err := callJSON[wire.SnapshotList](ctx, p.client, "api/snapshot/list", nil)
	if err != nil || len(list.Snapshots) == 0 {
		return s, cmp.Or(err, errors.New("the server has no snapshot yet"))
	}
	// Its first snapshots were from before its start. Any slot that it does not have is passed over.
	const longEnough = 96 * time.Hour
	s = contest.Schedule(time.Unix(list.Snapshots[0].Time, 0), longEnough, time.Hour)
	s.Kind, s.Rule, s.FirstPublish = "origami", contest.Rule2016, s.Start
	return s, nil
}
