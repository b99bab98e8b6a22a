package generate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

func Example() {
	dir, err := os.MkdirTemp("", "puzzles")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	report, err := Run(context.Background(), Options{
		Dir: dir, Count: 2, Seed: "1", Settings: corpus.Settings{Level: "easy"},
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(len(report.Corpus.Entries), report.Corpus.Entries[0].Level)
	// Output: 2 easy
}

func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, path))
			files[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func sameTree(t *testing.T, how, dir string, want map[string]string) {
	t.Helper()
	if got := tree(t, dir); !maps.Equal(got, want) {
		maps.DeleteFunc(got, func(path, content string) bool { return want[path] == content })
		t.Errorf("%s: the corpus differs, in %v or by a missing file", how, slices.Sorted(maps.Keys(got)))
	}
}

func mustRun(ctx context.Context, t *testing.T, o Options) Report {
	t.Helper()
	report, err := Run(ctx, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// So few puzzles fit a box of 4x4 that slots find congruent ones, also across shards.
func TestTheSameBytesHoweverTheRunIsSpread(t *testing.T) {
	shared.SkipIfShort(t)
	base := Options{
		Kind: "box", Count: 9, Seed: "5", Jobs: 1,
		Settings: corpus.Settings{Level: kind.Easy, KeepRejected: 2, Options: kind.Values{"board": "4x4"}},
	}
	in := func(dir string, change func(*Options)) Options {
		o := base
		o.Dir = dir
		change(&o)
		return o
	}
	whole := t.TempDir()
	report := mustRun(t.Context(), t, in(whole, func(*Options) {}))
	if report.Added != base.Count || report.Rejected[corpus.Duplicate] == 0 {
		t.Fatalf("added %d and rejected %v: the test needs duplicates", report.Added, report.Rejected)
	}
	want := tree(t, whole)

	dir := t.TempDir()
	mustRun(t.Context(), t, in(dir, func(o *Options) { o.Jobs = 4 }))
	sameTree(t, "four jobs", dir, want)

	dir = t.TempDir()
	mustRun(t.Context(), t, in(dir, func(o *Options) { o.Count = 3 }))
	index := filepath.Join(dir, "index.jsonl")
	lines := tree(t, dir)["index.jsonl"]
	if err := os.WriteFile(index, []byte(lines[:len(lines)-30]), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	mustRun(ctx, t, in(dir, func(o *Options) {
		o.Progress = func(done, _ int) {
			if done == 5 {
				cancel()
			}
		}
	}))
	mustRun(t.Context(), t, in(dir, func(o *Options) { o.Seed = "" }))
	sameTree(t, "torn, interrupted and extended", dir, want)

	var shards []string
	for i := range 3 {
		shards = append(shards, t.TempDir())
		mustRun(t.Context(), t, in(shards[i], func(o *Options) { o.Shard = corpus.Shard{Index: i, Of: 3} }))
	}
	dir = t.TempDir()
	if _, err := Merge(t.Context(), shards, dir, nil); err != nil {
		t.Fatal(err)
	}
	sameTree(t, "three shards", dir, want)
}

func TestJobsDoNotChangeOrigami(t *testing.T) {
	o := Options{
		Dir: t.TempDir(), Count: 4, Seed: "1", Jobs: 1, Settings: corpus.Settings{Level: kind.Easy, Style: kind.AnyStyle},
	}
	if report := mustRun(t.Context(), t, o); report.Added != o.Count {
		t.Fatalf("made %d of %d puzzles", report.Added, o.Count)
	}
	want := tree(t, o.Dir)
	o.Dir, o.Jobs = t.TempDir(), 3
	mustRun(t.Context(), t, o)
	sameTree(t, "three jobs", o.Dir, want)
}

func TestLevelsRiseWithEffort(t *testing.T) {
	shared.SkipIfShort(t)
	report := mustRun(t.Context(), t, Options{
		Dir: t.TempDir(), Kind: "tetromino", Count: 6, Seed: "1", Settings: corpus.Settings{Level: kind.Mixed},
	})
	k, _ := all.Named("tetromino", nil)
	ladder := k.LadderFor(kind.Brief{})
	if len(report.Corpus.Entries) != 6 {
		t.Fatal(report.Advice)
	}
	for slot, e := range report.Corpus.Entries {
		steps, easy, hard := e.Solver.Steps, int64(ladder.Easy), int64(ladder.Hard)
		fits := [...]bool{
			e.Solver.Solved && steps <= easy, e.Solver.Solved && easy < steps && steps <= hard,
			!e.Solver.Solved && steps == hard,
		}
		if e.Level != kind.Levels()[slot%3] || !fits[slot%3] || e.Solver.Seeds < 3 {
			t.Errorf("slot %d is %s, and %s", slot, e.Level, e.Solver)
		}
	}
}

// liar is a kind whose solver says that nothing can be solved.
type liar struct{ kind.Kind }

func (liar) Solve(context.Context, kind.Problem, kind.Effort) kind.Attempt {
	return kind.Attempt{Refuted: true}
}

func TestASolverBugFailsLoudlyAndIsSaved(t *testing.T) {
	k, manifest, err := plan(Options{Count: 1, Seed: "1", Settings: corpus.Settings{Level: kind.Easy}})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	found := newDesigner(kind.HandleOf(liar{k.Rules().(kind.Kind)}), manifest, dir).firstFound(t.Context(), 0)
	if !errors.Is(found.err, errRefuted) || found.puzzle != nil || len(tree(t, filepath.Join(dir, "faults"))) != 2 {
		t.Errorf("got %v, and saved %d files", found.err, len(tree(t, dir)))
	}
}

func TestASecondWriterIsRefused(t *testing.T) {
	o := Options{Dir: t.TempDir(), Count: 1, Seed: "1", Settings: corpus.Settings{Level: kind.Easy}}
	second := o
	o.Progress = func(int, int) {
		if _, err := Run(t.Context(), second); err == nil || !strings.Contains(err.Error(), "another run is writing") {
			t.Errorf("the second writer got %v", err)
		}
	}
	mustRun(t.Context(), t, o)
}

func TestTheDefaultRoundIsSolvedAndExtends(t *testing.T) {
	shared.SkipIfShort(t)
	o := Options{Dir: t.TempDir(), Count: 2, Seed: "1"}
	mustRun(t.Context(), t, o)
	o.Count = 4
	home := mustRun(t.Context(), t, o).Corpus
	var symmetries []kind.Symmetry
	for _, e := range home.Entries {
		symmetries = append(symmetries, e.Symmetry)
		text, _, _ := home.Read(kind.HandleOf(all.Kinds()[0]), e)
		p, _ := all.Kinds()[0].Read(text)
		graded, err := Grade(t.Context(), all.Kinds()[0], p)
		if err != nil || !e.Solver.Solved || e.Level != graded.Level || e.Level == kind.Easy || e.Hardness < 0.9 {
			t.Errorf("slot %d is %+v, and is graded %s: %v", e.Slot, e, graded.Level, err)
		}
	}
	want := []kind.Symmetry{kind.Mirror, kind.QuarterTurn, kind.Mirror, kind.HalfTurn}
	if home.Manifest.Settings.Level != kind.Rising || !slices.Equal(symmetries, want) {
		t.Errorf("the level %s gave %v", home.Manifest.Settings.Level, symmetries)
	}
}

func TestSettingsForHardPuzzlesKeepThatLevel(t *testing.T) {
	for _, s := range []corpus.Settings{
		{Solvable: true}, {Against: []string{"./solve"}}, {Options: kind.Values{"max-size": "3000"}},
	} {
		if _, m, err := plan(Options{Count: 1, Settings: s}); err != nil || m.Settings.Level != kind.Hard {
			t.Errorf("%+v gives the level %s: %v", s, m.Settings.Level, err)
		}
	}
}
