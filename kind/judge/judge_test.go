//go:build unix

package judge

import (
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/kind"
	_ "github.com/stumper/stumper/kind/all"
)

const domino, placed = "2 1\n0 0 1 0\n", "echo 0 0 0 0"

func boxJudge(t *testing.T) *Judge {
	k, err := kind.LookupJudging("box", nil)
	if err != nil {
		t.Fatal(err)
	}
	j := New(k, Options{})
	t.Cleanup(j.Close)
	return j
}

func mustRun(t testing.TB, j *Judge, typed string, limits Limits) Result {
	t.Helper()
	p, _ := j.kind.Read(domino)
	solver, err := ParseSolver(j.kind, typed)
	if err != nil {
		t.Fatal(err)
	}
	result, err := j.Run(t.Context(), Task{Solver: solver, Problem: p, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEachWayOfEndingHasItsVerdict(t *testing.T) {
	r := boxJudge(t)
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
	k := boxJudge(t).kind
	for typed, want := range map[string]string{
		"stumper": "", "mine=./solve -x": "./solve -x", "mine=exec cat": "exec cat",
		"BFS=sh bfs.sh":             "sh bfs.sh",
		"mine=cd x && ./solve":      "cd x && ./solve",
		"OMP_NUM_THREADS=1 ./solve": "OMP_NUM_THREADS=1 ./solve", "threads=1 sh x": "threads=1 sh x",
		"./s.sh": "./s.sh", "V1=sh ./n.sh": "sh ./n.sh", "mine=p=$(cat); echo $p": "p=$(cat); echo $p",
		"Ada Byron=./solve": "./solve", "sh solve.sh --depth=3": "sh solve.sh --depth=3",
		"A=1 B=2 ./solve": "A=1 B=2 ./solve", "./solve --depth=3": "./solve --depth=3",
	} {
		if got, err := ParseSolver(k, typed); got.Command != want || err != nil || got.String() != typed {
			t.Errorf("%s runs %q, want %q: %v", typed, got.Command, want, err)
		}
	}
	for _, typed := range []string{"", "=./solve", "mine=", "mine= ", "greedy"} {
		if _, err := ParseSolver(k, typed); err == nil {
			t.Errorf("%q is taken as a solver", typed)
		}
	}
}
