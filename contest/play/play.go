// Package play takes part in a contest that speaks the API of the ICFP Contest 2016.
package play

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// Bundled names the kind's own solver.
const Bundled = judge.Bundled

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
	// Log, if set, is told what happens, from one goroutine at a time.
	Log func(string)
}

// Summary counts what one run did.
type Summary struct{ Tried, Submitted, Exact, Published int }

type player struct {
	Options
	client *client
	kind   kind.Handle
	team   string
	record *record
	judge  *judge.Judge
	solver judge.Solver
	// solverFiles is the digest of its files.
	solverFiles string
	// tellsNoState says that the server lacks wire.TeamPath.
	tellsNoState bool
	// snapshot is the latest, whose blob has the hash.
	snapshot wire.Snapshot
	hash     wire.Hash

	mutex   sync.Mutex // guards the rest while solvers run
	held    held
	summary Summary
}

// Run plays until the contest or the context ends or, with Once, nothing is left. To run a command
// it starts a second copy of the calling program, as bench.Run does.
func Run(ctx context.Context, o Options) (summary Summary, err error) {
	p, err := newPlayer(o)
	if err != nil {
		return summary, err
	}
	if err = p.join(ctx); errors.Is(err, errNotBegun) {
		return summary, nil
	} else if err != nil {
		return summary, err
	}
	defer func() { err = errors.Join(err, p.record.close()) }()
	defer p.judge.Close()
	if err = p.confine(); err == nil {
		err = p.playRounds(ctx)
	}
	if isRefusal(err, wire.Over) {
		p.Log("the contest is over")
		err = nil
	}
	return p.summary, err
}

func newPlayer(o Options) (p *player, err error) {
	const triesOnce = 5
	o.Solver = cmp.Or(o.Solver, Bundled)
	o.Timeout = cmp.Or(o.Timeout, 10*time.Second)
	p = &player{Options: o}
	var saying sync.Mutex
	p.Log = func(news string) {
		saying.Lock()
		defer saying.Unlock()
		if o.Log != nil {
			o.Log(news)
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
	p.client.warn = p.Log
	if o.Once {
		p.client.tries = triesOnce
	}
	var inputs []string
	if o.Set != nil {
		inputs = append(inputs, o.Set.Dir)
	}
	if o.Out != "" {
		err = layout.Check(o.Out, inputs...)
	}
	return p, err
}

// confine makes the folder of answers before the first run, as only what exists can be hidden.
func (p *player) confine() error {
	if p.solver.Command == "" {
		return nil
	}
	if p.Out != "" {
		if err := os.MkdirAll(filepath.Join(p.Out, answersName), 0o777); err != nil {
			return err
		}
	}
	isConfined, err := p.judge.IsConfined()
	if err == nil && !isConfined {
		p.Log(runner.UnconfinedWarning)
	}
	return err
}

func (p *player) count(change func(*Summary)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change(&p.summary)
}
