package bench_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

const fixture = "../testdata/format1"

func Example() {
	report, err := bench.Run(context.Background(), bench.Options{Dir: fixture, Kind: kind.HandleOf(all.Kinds()[0])})
	if err != nil {
		panic(err)
	}
	fmt.Println(len(report.Results), report.Results[0].Solver, report.Results[0].Verdict)
	// Output: 4 stumper exact
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux are processes found that leave their group")
	}
	pids := filepath.Join(t.TempDir(), "pids")
	_, err := bench.Run(t.Context(),
		bench.Options{Dir: fixture, Kind: kind.HandleOf(all.Kinds()[0]), Jobs: 2, Solvers: []bench.Solver{
			{Name: "forks",
				Source: bench.Command(fmt.Sprintf("sleep 600 & echo $! >>'%s'; setsid sleep 600 & echo $! >>'%[1]s'", pids))},
		}})
	listed, readErr := os.ReadFile(pids)
	if err = errors.Join(err, readErr); err != nil || len(strings.Fields(string(listed))) != 8 {
		t.Fatalf("started %q: %v", listed, err)
	}
	for pid := range strings.FieldsSeq(string(listed)) {
		// A process that has ended has no command line, whether or not it was reaped.
		if line, _ := os.ReadFile("/proc/" + pid + "/cmdline"); len(line) > 0 {
			t.Errorf("process %s lives on", pid)
		}
	}
}

func TestAnInterruptedRunResumes(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := bench.Options{Dir: fixture, Kind: kind.HandleOf(all.Kinds()[0]), Out: t.TempDir(), Timeout: time.Minute,
		Progress: func(done, _ int) {
			if done == 2 {
				cancel()
			}
		}}
	if report, err := bench.Run(ctx, o); !errors.Is(err, context.Canceled) || len(report.Results) != 2 {
		t.Fatalf("got %+v, %v", report, err)
	}
	if report, err := bench.Run(t.Context(), o); err != nil || report.Reused != 2 || len(report.Results) != 4 {
		t.Fatalf("got %+v, %v", report, err)
	}
}

func TestAVerdictComesBackFromItsFile(t *testing.T) {
	dir := t.TempDir()
	// Of the three items of this box, the best packing has two.
	err := os.WriteFile(filepath.Join(dir, "1.txt"), []byte("2 2\n0 0 1 0 0 1\n0 0\n0 0 1 0 1 1\n"), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	box, _ := kind.LookupJudging("box", nil)
	for reused := range 2 {
		report, err := bench.Run(t.Context(), bench.Options{Dir: dir, Kind: box, Out: filepath.Join(dir, "results")})
		if err != nil || report.Reused != reused {
			t.Fatalf("got %+v, %v", report, err)
		}
		if v := report.Results[0].Judged; !v.Valid || v.Exact || v.Rank != 2 || string(v.Measures["cells"]) != "4" {
			t.Errorf("with %d reused, the verdict is %+v", reused, v)
		}
	}
}

func TestWithoutAKindACorpusHasItsOwn(t *testing.T) {
	if report, err := bench.Run(t.Context(), bench.Options{Dir: fixture}); err != nil || len(report.Results) != 4 {
		t.Errorf("got %+v, %v", report, err)
	}
}

// Processor time, unlike the clock, hardly depends on how busy the machine is.
func TestAHiddenChildIsCounted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux are processes found that leave their group")
	}
	const spin = "i=0; while [ $i -lt 20000 ]; do i=$((i+1)); done"
	report, err := bench.Run(t.Context(), bench.Options{Dir: fixture, Timeout: time.Minute, Solvers: []bench.Solver{
		{Name: "plain", Source: bench.Command(spin)},
		// The shell waits for its word, and never for the process itself.
		{Name: "hidden",
			Source: bench.Command(fmt.Sprintf("(setsid env -i sh -c '%s; echo done; exec sleep 600' &) | head -1", spin))},
	}})
	if err != nil {
		t.Fatal(err)
	}
	cpu := map[string]float64{}
	for _, r := range report.Results {
		cpu[r.Solver] += *r.CPUSeconds
	}
	if ratio := cpu["hidden"] / cpu["plain"]; ratio < 0.4 {
		t.Errorf("the same work took %v seconds", cpu)
	}
}

func TestACommandIsResumedOnlyWhileNothingThatItUsesHasChanged(t *testing.T) {
	problems, err := filepath.Abs(fixture)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	write := func(path, content string) {
		if err := files.Write(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	write("src/solve.sh", ". lib/helper.sh")
	write("lib/helper.sh", "echo old")
	// reusedBy makes runs until some are done, or all of them for 0.
	reusedBy := func(stopAt int) int {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		report, err := bench.Run(ctx, bench.Options{
			Dir: problems, Out: "results", Solvers: []bench.Solver{{Name: "mine", Source: bench.Command("sh src/solve.sh")}},
			Progress: func(done, _ int) {
				if done == stopAt && stopAt > 0 {
					cancel()
				}
			},
		})
		if (err != nil) != (stopAt > 0) {
			t.Fatal(err)
		}
		return report.Reused
	}
	reusedBy(2)
	if n := reusedBy(0); n != 2 {
		t.Errorf("an interrupted benchmark reused %d results, want 2", n)
	}
	if n := reusedBy(2); n != 0 {
		t.Errorf("a finished benchmark reused %d results, though its solver may have changed", n)
	}
	write("lib/helper.sh", "echo newer")
	if n := reusedBy(0); n != 0 {
		t.Errorf("%d results were reused after a change to a file that the solver reads", n)
	}
}
