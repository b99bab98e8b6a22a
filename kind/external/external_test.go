//go:build unix

package external

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stumper/stumper/internal/files"
)

func open(t testing.TB, definition string) *puzzle {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	if err := files.Write(filepath.Join(dir, definitionName), []byte(definition)); err != nil {
		t.Fatal(err)
	}
	p, err := Open(t.Context(), dir, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return p.opened
}

func TestAWrongDefinitionNamesItsLine(t *testing.T) {
	for rest, want := range map[string]string{
		"chek: true":                    `3: there is no key "chek"`,
		"check:":                        "3: check has no value",
		"check: ./check {answer}":       "3: check has no placeholder {answer}",
		"score: lowest\ncheck: ./check": "3: score must be lower or higher",
		"score: lower":                  "3: score needs check",
		"parameters:\n  n: 9..1":        "4: n must be a rising range",
		"parameters:\n  seed: 1..9":     `4: "seed" cannot be the name`,
		"rules: missing.md":             "3: the rules cannot be read",
		"check: [a":                     "3: this is not YAML",
	} {
		_, err := parseDefinition("generate: ./generate {seed}\nsolve: ./solve\n"+rest+"\n", t.TempDir())
		located, _ := errors.AsType[lineError](err)
		if err == nil || !strings.HasPrefix(strconv.Itoa(located.line)+": "+err.Error(), want) {
			t.Errorf("%q gave line %d: %v", rest, located.line, err)
		}
	}
}

func TestACheckersStatusIsAVerdictOrTheFailureOfThePuzzle(t *testing.T) {
	p := open(t, "generate: echo 1\nsolve: echo 0\ncheck: read status <{solution}; echo said; exit ${status:-1}\n")
	q := problem{p: p, text: "1\n"}.withKey("0\n")
	for status := range 10 {
		v, err := q.Check(t.Context(), strconv.Itoa(status)+"\n")
		switch {
		case status == 0 && v.Exact && err == nil:
		case slices.Contains([]int{1, 2, 4, 8}, status) && !v.Valid && v.Reason == "said" && err == nil:
		case slices.Contains([]int{3, 5, 6, 7, 9}, status) && errors.Is(err, ErrBroken):
		default:
			t.Errorf("status %d gave %+v, %v", status, v, err)
		}
	}
}

func TestTheScoreIsTheLastNumber(t *testing.T) {
	for printed, want := range map[string]float64{
		"Score = 1234\n": 1234, "test 3: -2.5": -2.5, "1e3 points": 1000, "rows 1-7": 7,
	} {
		if got, ok := lastNumber(printed); !ok || got != want {
			t.Errorf("%q gave %v", printed, got)
		}
	}
}

func TestCasesPreparedAtOnceAreAllowedAndHaveTheirKeys(t *testing.T) {
	p := open(t, `generate: echo {n}
parameters: {n: 1..99}
validate: tr '\n' , | grep -qE '^[1-9][0-9]?,$'
solve: read n; echo $((2 * n))
`)
	var workers sync.WaitGroup
	for worker := range 3 {
		workers.Go(func() {
			rng, sound := rand.New(rand.NewPCG(uint64(worker), 0)), 0
			for range 20 {
				c, why, err := p.Prepare(t.Context(), p.DrawCase(8, rng))
				if err != nil || why != "" {
					continue
				}
				sound++
				text, key := c.Write()
				if n, err := strconv.Atoi(strings.TrimSpace(text)); err != nil || n > 99 || key != strconv.Itoa(2*n)+"\n" {
					t.Errorf("the problem %q has the key %q", text, key)
				}
			}
			if sound == 0 {
				t.Error("no case was sound")
			}
		})
	}
	workers.Wait()
}

func TestAProgramThatHangsIsStopped(t *testing.T) {
	p := open(t, "generate: echo 1\nsolve: cat\nvalidate: sleep 60\n")
	refusal, _, err := p.runValidator(t.Context(), "1\n", 100*time.Millisecond)
	if err != nil || !strings.Contains(refusal, "did not end within 100ms") {
		t.Errorf("got %q, %v", refusal, err)
	}
}

// BenchmarkCheck is the cost of one run of a puzzle's program. BenchmarkRun in internal/runner has that of the
// command alone.
func BenchmarkCheck(b *testing.B) {
	p := open(b, "generate: echo 1\nsolve: cat\ncheck: /bin/true {problem} {solution} {key}\n")
	q := problem{p: p, text: "1\n"}.withKey("1\n")
	for b.Loop() {
		if r, _, err := q.askChecker(b.Context(), "2\n"); err != nil || !r.isAccepted {
			b.Fatal(err)
		}
	}
}
