package stump

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
)

// unhurried has times that no run comes near, so that only counts end a search.
func unhurried(name kind.Name, bugs ...string) Options {
	return Options{Kind: named(name), Against: planted(name, bugs...), Seed: "1", Timeout: time.Minute,
		Budget: 3 * time.Minute}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it starts some hundred programs")
	}
	t.Parallel()
}

func TestABugOfEachKindIsFoundAndShrunk(t *testing.T) {
	skipIfShort(t)
	for _, b := range bugs {
		if !slices.Contains([]string{"int64", "twins", "table", "flips"}, b.name) {
			continue
		}
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			o := unhurried(b.kind, b.name)
			o.Out = filepath.Join(t.TempDir(), "cases")
			r, err := Run(t.Context(), o)
			if err != nil || len(r.Failures) != 1 || r.Failures[0].Size > b.size {
				t.Fatalf("got %+v, %v", r, err)
			}
			c, err := corpus.Open(o.Out)
			if err != nil || len(c.Entries) != 1 || c.Verify(kind.HandleOf(o.Kind)) != nil || c.CheckSeed() == nil {
				t.Errorf("the corpus is %+v, with %v", c, err)
			}
		})
	}
}

func TestTwoBugsThatLookAlikeGiveTwoCases(t *testing.T) {
	skipIfShort(t)
	o := unhurried("box", "twins", "walls")
	o.Count = 2
	r, err := Run(t.Context(), o)
	if err != nil || len(r.Failures) != 2 {
		t.Fatalf("got %+v, %v", r, err)
	}
	if strings.Contains(r.Failures[0].Problem, "blocked") == strings.Contains(r.Failures[1].Problem, "blocked") {
		t.Errorf("the cases are alike: %+v", r.Failures)
	}
}

func TestOneBugGivesOneCaseAndAnInterruptKeepsIt(t *testing.T) {
	skipIfShort(t)
	ctx, interrupt := context.WithCancel(t.Context())
	o := unhurried("box", "many")
	o.Count, o.Out = 3, filepath.Join(t.TempDir(), "cases")
	o.Progress = func(p Progress) {
		if p.Runs > 600 {
			interrupt()
		}
	}
	r, err := Run(ctx, o)
	if c, openErr := corpus.Open(o.Out); err != nil || openErr != nil || len(r.Failures) != 1 || len(c.Entries) != 1 {
		t.Errorf("got %+v, %v, %v", r, err, openErr)
	}
}

func TestAGivenProblemShrinksWithoutItsKey(t *testing.T) {
	shared.SkipIfShort(t)
	const problem = "6 3\n0 0 1 0 0 1\n0 0 1 0 0 1\n0 0 1 0 2 0\n0 0 1 0 2 0 2 1\n0 0 1 0\nblocked 5 2\n"
	r, err := Shrink(t.Context(), unhurried("box", "twins"), Given{Problem: problem})
	if err != nil || len(r.Failures) != 1 || len(itemsOf(r.Failures[0].Problem)) != 2 || r.Failures[0].Size != 14 {
		t.Errorf("got %+v, %v", r, err)
	}
	if _, err := Shrink(t.Context(), unhurried("box"), Given{Problem: problem}); !errors.Is(err, ErrNoFailure) {
		t.Errorf("a right solver gave %v", err)
	}
	if _, err := Shrink(t.Context(), unhurried("box"), Given{Problem: problem, Key: "0 0 0 0\n"}); err == nil ||
		!strings.Contains(err.Error(), "the key is not exact") {
		t.Errorf("a wrong key gave %v", err)
	}
}

func TestShrinkingKeepsToOneKindOfFailure(t *testing.T) {
	o := unhurried("box")
	o.Against = "x=if grep -q blocked; then echo 'index 7 of 5' >&2; exit 3; fi; exit 4"
	r, err := Shrink(t.Context(), o, Given{Problem: "3 3\nblocked 1 1 2 2\n0 0 1 0 2 0\n0 0 0 1\n"})
	if err != nil || len(r.Failures) != 2 || !strings.Contains(r.Failures[0].Problem, "blocked") ||
		r.Failures[0].Size != 13 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestACaseThatTheOtherSolverMissesIsLeftOut(t *testing.T) {
	skipIfShort(t)
	o := unhurried("box", "twins", "walls")
	o.For = planted("box", "walls")
	r, err := Run(t.Context(), o)
	if err != nil || len(r.Failures) != 1 || len(itemsOf(r.Failures[0].Problem)) != 2 || len(r.Warnings) == 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestASuiteGrowsAndIsRunFirst(t *testing.T) {
	skipIfShort(t)
	out := filepath.Join(t.TempDir(), "cases")
	for i, step := range []struct {
		bug       string
		isEarlier bool
		entries   int
	}{{"walls", false, 1}, {"walls", true, 1}, {"twins", false, 2}, {"walls", true, 2}} {
		o := unhurried("box", step.bug)
		o.Out = out
		r, err := Run(t.Context(), o)
		c, openErr := corpus.Open(out)
		if err != nil || openErr != nil || len(r.Failures) != 1 || r.Failures[0].Earlier != step.isEarlier ||
			len(c.Entries) != step.entries || c.Verify(kind.HandleOf(o.Kind)) != nil {
			t.Fatalf("step %d: got %+v, %v, %v", i, r, err, openErr)
		}
	}
	o := unhurried("tetromino")
	o.Out = out
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "cases of the kind box") {
		t.Errorf("another kind gave %v", err)
	}
}

func TestTheSolversWordsStayTextInTheReport(t *testing.T) {
	o := unhurried("box")
	o.Against, o.Out = "x=echo '<script>'; echo '<script>' >&2", filepath.Join(t.TempDir(), "cases")
	_, err := Shrink(t.Context(), o, Given{Problem: "1 1\n0 0\n"})
	page, _ := os.ReadFile(filepath.Join(o.Out, "report.html"))
	if err != nil || strings.Contains(string(page), "<script>") || !strings.Contains(string(page), "&lt;script&gt;") {
		t.Errorf("got %v, and the page %s", err, page)
	}
}
