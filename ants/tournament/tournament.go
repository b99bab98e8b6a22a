// Package tournament plays ants' brains against each other, by the rules of the ICFP Contest 2004.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/ants/language"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/parallel"
	"github.com/stumper/stumper/internal/text"
)

// maxMatches bounds a tournament, whose results are all held in memory.
const maxMatches = 1_000_000

// Options say what to play.
type Options struct {
	// Brains are files of brains or sources. Worlds is a folder of .world files, or one such file.
	Brains []string
	Worlds string
	Seed   uint32
	// Rounds is zero for the contest's.
	Rounds, Jobs int
	Shard        corpus.Shard
	// Out, if set, is where results and the report go. Results that are there already are reused.
	Out string
	// Progress, if set, is called at the start and after each match.
	Progress func(done, total int)
}

// entrant is a brain or a world. Results go by its content, so that one which has changed plays again.
type entrant struct {
	Name string    `json:"name"`
	ID   corpus.ID `json:"id"`
}

// plan is what a folder was last asked to hold.
type plan struct {
	Format int          `json:"format"`
	Kind   string       `json:"kind"`
	Seed   uint32       `json:"seed"`
	Rounds int          `json:"rounds"`
	Brains []entrant    `json:"brains"`
	Worlds []entrant    `json:"worlds"`
	Shard  corpus.Shard `json:"shard,omitzero"`
}

// pairing has places in a plan.
type pairing struct{ world, red, black int }

// pairings lists all matches, of every shard.
func (p plan) pairings() (all []pairing) {
	for world := range p.Worlds {
		for red := range p.Brains {
			for black := range p.Brains {
				if red != black {
					all = append(all, pairing{world, red, black})
				}
			}
		}
	}
	return all
}

func (p plan) keyOf(m pairing) key {
	return key{p.Worlds[m.world].ID, p.Brains[m.red].ID, p.Brains[m.black].ID}
}

// Run plays every pair on every world, in both colours. If the context ends first, it returns the
// report so far and the context's error.
func Run(ctx context.Context, o Options) (report *Report, err error) {
	p := plan{Format: storeFormat, Kind: "ants", Seed: o.Seed, Rounds: cmp.Or(o.Rounds, ants.Rounds), Shard: o.Shard}
	worldPaths := []string{o.Worlds}
	if files.IsDir(o.Worlds) {
		if worldPaths, err = files.List(o.Worlds, ".world"); err != nil {
			return nil, err
		}
	}
	if n := len(o.Brains); n < 2 || n*(n-1)*len(worldPaths) > maxMatches {
		return nil, fmt.Errorf("a tournament needs two brains or more, and may have %d matches", maxMatches)
	}
	loadBrain := func(content string) (ants.Brain, error) { return language.Load(content, language.Options{}) }
	t := texts{}
	brains, brainsErr := load(o.Brains, loadBrain, &p.Brains, t)
	worlds, worldsErr := load(worldPaths, ants.ReadWorld, &p.Worlds, t)
	if err := errors.Join(brainsErr, worldsErr); err != nil {
		return nil, err
	}
	s, err := openStore(o.Out, p, t, slices.Concat(o.Brains, worldPaths))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	playErr := s.play(ctx, o, func(ctx context.Context, m pairing) (ants.Result, error) {
		result, err := ants.Play(ctx, worlds[m.world], brains[m.red], brains[m.black], p.Seed, p.Rounds)
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%s against %s on %s: %w",
				p.Brains[m.red].Name, p.Brains[m.black].Name, p.Worlds[m.world].Name, err)
		}
		return result, err
	})
	report, err = s.report()
	return report, errors.Join(playErr, err)
}

// load names each file by its stem, or by its path if that is not unique.
func load[T fmt.Stringer](paths []string, read func(string) (T, error), entrants *[]entrant, t texts,
) (all []T, err error) {
	stems := map[string]int{}
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			return nil, fmt.Errorf("%s is given twice", path)
		}
		stems[files.Stem(path)]++
	}
	for _, path := range paths {
		content, err := text.ReadFile(path, ants.FileLimit)
		if err != nil {
			return nil, err
		}
		one, err := read(content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		name := files.Stem(path)
		if stems[name] > 1 {
			name = filepath.ToSlash(path)
		}
		all = append(all, one)
		*entrants = append(*entrants, entrant{name, t.add(one.String())})
	}
	return all, nil
}

func (s *store) play(ctx context.Context, o Options, match func(context.Context, pairing) (ants.Result, error)) error {
	var todo []pairing
	for i, m := range s.plan.pairings() {
		_, isDone := s.results[s.plan.keyOf(m)]
		switch {
		case !o.Shard.Has(i):
		case isDone:
			s.reused++
		default:
			todo = append(todo, m)
		}
	}
	var storing sync.Mutex
	batch := parallel.Batch{Count: len(todo), Cores: o.Jobs, Reused: s.reused, Progress: o.Progress}
	return batch.Do(ctx, func(ctx context.Context, i int) error {
		result, err := match(ctx, todo[i])
		if err != nil {
			return err
		}
		storing.Lock()
		defer storing.Unlock()
		return s.add(line{s.plan.keyOf(todo[i]), result})
	})
}

// Holds reports whether a folder is that of a tournament.
func Holds(dir string) bool { return layout.Holds(dir) }
