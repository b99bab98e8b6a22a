//go:build unix

package generate

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

func hardTilings(t *testing.T, against ...string) Options {
	settings := corpus.Settings{Options: kind.Values{"board": "20x20"}, Against: against}
	return Options{Dir: t.TempDir(), Kind: "tetromino", Count: 1, Seed: "1", Settings: settings}
}

func TestAnOutsideSolverThatCrashesIsAnErrorAndNotAPuzzleThatHeld(t *testing.T) {
	report, err := Run(t.Context(), hardTilings(t, "exit 3"))
	if err == nil || !strings.Contains(err.Error(), "exit status 3") || len(report.Corpus.Entries) != 0 {
		t.Errorf("got %v, and %d puzzles", err, len(report.Corpus.Entries))
	}
}

func TestAPuzzleThatAnOutsideSolverSolvesIsNotKept(t *testing.T) {
	shared.SkipIfShort(t)
	k, _ := kind.LookupJudging("tetromino", nil)
	trivial, _ := kind.TrivialProblems(t.Context(), k)
	knows := func(problem, key string) string {
		return "[ \"$p\" = '" + strings.TrimSpace(problem) + "' ] && echo '" + key + "' && exit; "
	}
	solved := k.Rules().(kind.Solver).Solve(t.Context(), trivial[0], kind.Effort{})
	knowsATrivialOne := "mine=p=$(cat); " + knows(trivial[0].String(), solved.Answer)
	first := mustRun(t.Context(), t, hardTilings(t, knowsATrivialOne+"sleep 5")).Corpus
	problem, key, err := first.Read(k, first.Entries[0])
	if err != nil {
		t.Fatal(err)
	}
	knowsTheFirst := knowsATrivialOne + knows(problem, key) + "echo '# no idea'"

	falls, err := Attack(t.Context(), first, k, Challenge{Against: knowsTheFirst})
	if err != nil || len(falls) != 1 {
		t.Errorf("got the falls %v, and %v", falls, err)
	}
	second := mustRun(t.Context(), t, hardTilings(t, knowsTheFirst)).Corpus
	if len(second.Entries) != 1 || second.Entries[0].ID == first.Entries[0].ID {
		t.Errorf("got %v, want another puzzle than %s", second.Entries, first.Entries[0].ID)
	}
}

// broken is a kind whose solver cannot run.
type broken struct{ kind.Kind }

func (broken) Solve(context.Context, kind.Problem, kind.Effort) kind.Attempt {
	return kind.Attempt{Err: errors.ErrUnsupported}
}

func TestASolverThatFailsGivesNoLevel(t *testing.T) {
	_, err := Run(t.Context(), Options{Custom: broken{all.Kinds()[1]}, Dir: t.TempDir(), Count: 1, Seed: "1"})
	if !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}
