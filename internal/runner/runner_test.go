//go:build unix

package runner

import (
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/kind/all"
)

const domino, placed = "2 1\n0 0 1 0\n", "echo 0 0 0 0"

func boxRunner(t *testing.T) *Runner {
	k, err := all.Judging("box", nil)
	if err != nil {
		t.Fatal(err)
	}
	r := New(k, Secrets{})
	t.Cleanup(r.Close)
	return r
}

func mustRun(t testing.TB, r *Runner, typed string, limits Limits) Result {
	t.Helper()
	p, err := r.Kind.Read(domino)
	if err != nil {
		t.Fatal(err)
	}
	result, err := r.Run(t.Context(), Task{Solver: ParseSolver(r.Kind, typed), Problem: p, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEachWayOfEndingHasItsVerdict(t *testing.T) {
	r := boxRunner(t)
	for typed, want := range map[string]string{
		"stumper":                   "exact: ",
		"first-fit":                 "exact: ",
		placed:                      "exact: ",
		placed + " > {solution}":    "exact: ",
		placed + "; exit 4":         "exact: after its answer, it crashed with exit status 4",
		"echo '# none'":             "partial: ",
		"echo 0 0 5 5":              "invalid: line 1",
		"true":                      "invalid: there was no answer",
		"yes":                       "invalid: the answer is over the limit",
		"echo oops >&2; exit 1":     "crash: exit status 1: oops",
		"sleep 60":                  "timeout: no valid answer in time",
		"X=0 sh -c 'echo $X 0 0 0'": "exact: ",
	} {
		got := mustRun(t, r, typed, Limits{Timeout: time.Second})
		if !strings.HasPrefix(string(got.Verdict)+": "+got.Reason, want) || got.StartErr != nil {
			t.Errorf("%s: got %s: %s, want %s", typed, got.Verdict, got.Reason, want)
		}
	}
	if mustRun(t, r, "./missing", Limits{Timeout: time.Second}).StartErr == nil {
		t.Error("a missing program was started")
	}
}

func TestANameIsToldFromAVariable(t *testing.T) {
	k := boxRunner(t).Kind
	for typed, want := range map[string]string{
		"stumper": "", "mine=./solve -x": "./solve -x", "mine=exec cat": "exec cat",
		"BFS=sh bfs.sh":             "sh bfs.sh",
		"mine=cd x && ./solve":      "cd x && ./solve",
		"OMP_NUM_THREADS=1 ./solve": "OMP_NUM_THREADS=1 ./solve", "threads=1 sh x": "threads=1 sh x",
		"A=1 B=2 ./solve": "A=1 B=2 ./solve", "./solve --depth=3": "./solve --depth=3",
	} {
		if got := ParseSolver(k, typed).Command; got != want {
			t.Errorf("%s runs %q, want %q", typed, got, want)
		}
	}
}
