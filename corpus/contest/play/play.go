// Package play takes part in a contest that speaks the API of the ICFP Contest 2016.
package play

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/corpus/contest"
	"github.com/stumper/stumper/corpus/contest/internal/wire"
	"github.com/stumper/stumper/corpus/internal/supervise"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// Options say how to play. Server and Key must be set.
type Options struct {
	Server, Key string
	// Solver is Bundled, a baseline of the kind, or a command as for a benchmark.
	Solver string
	// Timeout is for each problem. A longer one, or another solver, tries those again that are not exact.
	Timeout time.Duration
	Jobs    int
	// Set, if not nil, has puzzles for the team's times to publish.
	Set *corpus.Corpus
	// Out, if set, is the folder that keeps problems, answers and a record to resume from.
	Out string
	// Once stops when nothing is left to do for now.
	Once bool
	// Say, if set, is told what happens, from one goroutine at a time.
	Say func(string)
}

// Summary counts what one run did.
type Summary struct{ Tried, Submitted, Exact, Posed int }

type player struct {
	Options
	client      *client
	kind        kind.Kind
	team        string
	record      *record
	supervisors supervise.Pool
	// snapshot is the latest, whose blob has the hash.
	snapshot wire.Snapshot
	hash     wire.Hash

	mutex   sync.Mutex // guards summary
	summary Summary
}

// Run plays until the contest or the context ends or, with Once, nothing is left. To run a command
// it starts a second copy of the calling program, as bench.Run does.
func Run(ctx context.Context, o Options) (summary Summary, err error) {
	p, err := newPlayer(o)
	if err != nil {
		return summary, err
	}
	defer p.supervisors.Close()
	if err := p.join(ctx); err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, p.record.close()) }()
	if err = p.fillSlots(ctx); err == nil {
		err = p.playOn(ctx)
	}
	if isRefusal(err, wire.Over) {
		p.Say("the contest is over")
		err = nil
	}
	return p.summary, err
}

func newPlayer(o Options) (p *player, err error) {
	const triesOnce = 5
	o.Solver, o.Timeout = cmp.Or(o.Solver, Bundled), cmp.Or(o.Timeout, 10*time.Second)
	p = &player{Options: o}
	var saying sync.Mutex
	p.Say = func(news string) {
		saying.Lock()
		defer saying.Unlock()
		if o.Say != nil {
			o.Say(news)
		}
	}
	key := strings.TrimSpace(o.Key)
	p.team, _, _ = strings.Cut(key, "-")
	if key == "" || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("playing needs the team's key, which is one word of ASCII")
	}
	if p.client, err = newClient(o.Server, key); err != nil {
		return nil, err
	}
	p.client.warn = p.Say
	if o.Once {
		p.client.tries = triesOnce
	}
	if o.Out != "" {
		err = outputs.Play.Check(o.Out)
	}
	return p, err
}

func (p *player) isOrigami() bool { return p.client.settings.Kind == "origami" }

// join learns the rules, and writes nothing unless the server takes the key.
func (p *player) join(ctx context.Context) (err error) {
	s, err := p.settings(ctx)
	if err != nil {
		return err
	}
	if s.Interval < 1 || s.Window < 1 || s.LastPublish-s.FirstPublish > contest.Unix(contest.MaxSnapshots*s.Interval) {
		return errors.New("the server's settings are not those of a contest")
	}
	p.client.settings = s
	if p.kind, err = all.Named(s.Kind, s.Options); err != nil {
		return err
	}
	if p.Set != nil && p.Set.Manifest.Kind != s.Kind {
		return fmt.Errorf("%s is of the kind %s, but the contest is of %s", p.Set.Dir, p.Set.Manifest.Kind, s.Kind)
	}
	if _, err := p.client.call(ctx, "api/hello", nil); err != nil {
		return err
	}
	p.record, err = openRecord(p.Out, identity{Format, s.Kind, p.team, s.Start, s.Title})
	return err
}

// settings takes a server that does not tell them for that of 2016, from its first snapshot on.
func (p *player) settings(ctx context.Context) (contest.Settings, error) {
	s, err := ask[contest.Settings](ctx, p.client, "contest.json", nil)
	if no, isNo := errors.AsType[refusal](err); !isNo || no.status != http.StatusNotFound {
		return s, err
	}
	p.client.settings = contest.Schedule(time.Now(), time.Hour, time.Hour)
	list, err := ask[wire.SnapshotList](ctx, p.client, "api/snapshot/list", nil)
	if err != nil || len(list.Snapshots) == 0 {
		return s, cmp.Or(err, errors.New("the server has no snapshot yet"))
	}
	// Its first snapshots were from before its start. Any slot that it does not have is passed over.
	const longEnough = 96 * time.Hour
	s = contest.Schedule(time.Unix(list.Snapshots[0].Time, 0), longEnough, time.Hour)
	s.Kind, s.Rule, s.FirstPublish = "origami", contest.Rule2016, s.Start
	return s, nil
}

func (p *player) playOn(ctx context.Context) error {
	s := p.client.settings
	if wait := time.Until(s.Start.Time()); wait > 0 {
		p.Say(fmt.Sprintf("the contest starts at %v", s.Start))
		if p.Once || sleep(ctx, wait+time.Second) != nil {
			return ctx.Err()
		}
	}
	// A look for new problems comes this often, also while old ones are left.
	round := min(time.Duration(s.Interval)*time.Second, time.Minute)
	for {
		if err := p.refresh(ctx); err != nil {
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

func (p *player) refresh(ctx context.Context) error {
	list, err := ask[wire.SnapshotList](ctx, p.client, "api/snapshot/list", nil)
	if err != nil || len(list.Snapshots) == 0 {
		return err
	}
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

// todo lists the problems that this solver has yet to try for so long, the most valuable first.
func (p *player) todo() []wire.Problem {
	todo := slices.DeleteFunc(slices.Clone(p.snapshot.Problems), func(problem wire.Problem) bool {
		isSettled := func(e event) bool { return e.Exact || e.Solver == p.Solver && e.Seconds >= p.Timeout.Seconds() }
		return problem.Owner == p.team || slices.ContainsFunc(p.record.of(problem.ID), isSettled)
	})
	slices.SortStableFunc(todo, func(a, b wire.Problem) int { return cmp.Compare(p.worth(b), p.worth(a)) })
	return todo
}

// worth is what an exact answer would add, up to a factor.
func (p *player) worth(problem wire.Problem) float64 {
	if p.client.settings.Rule == contest.Plain {
		return 2 - p.record.best(problem.ID).Quality // an inexact answer has half its quality already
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

func (p *player) count(change func(*Summary)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change(&p.summary)
}
