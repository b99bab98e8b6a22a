package bench_test

import (
	"fmt"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stumper/stumper/corpus/bench"
)

const mebibyte = 1 << 20

// TestMain lets this program stand in for a solver that reserves 8 GiB, and uses $HOLD MiB of it for $FOR.
func TestMain(m *testing.M) {
	hold, err := strconv.Atoi(os.Getenv("HOLD"))
	if err != nil {
		os.Exit(m.Run())
	}
	const flags = syscall.MAP_PRIVATE | syscall.MAP_ANON | syscall.MAP_NORESERVE
	space, err := syscall.Mmap(-1, 0, 8<<30, syscall.PROT_READ|syscall.PROT_WRITE, flags)
	if err != nil {
		panic(err)
	}
	for i := 0; i < hold*mebibyte; i += os.Getpagesize() {
		space[i] = 1
	}
	pause, _ := time.ParseDuration(os.Getenv("FOR"))
	time.Sleep(pause)
}

func TestMemoryIsCappedForTheWholeTree(t *testing.T) {
	hog := func(hold int, pause string) string {
		return fmt.Sprintf("HOLD=%d FOR=%s '%s'", hold, pause, os.Args[0])
	}
	const flat = "; echo 4 0,0 1,0 1,1 0,1 1 4 0 1 2 3 0,0 1,0 1,1 0,1"
	want := map[string]bench.Verdict{"reserves": bench.Partial, "spikes": bench.Memory, "splits": bench.Memory}
	report, err := bench.Run(t.Context(), bench.Options{
		Dir: fixture, Only: []string{"eca6bf"}, Timeout: time.Minute, Memory: 300 * mebibyte,
		Solvers: []bench.Solver{
			{Name: "reserves", Source: bench.Command(hog(100, "100ms") + flat)},
			{Name: "spikes", Source: bench.Command(hog(305, "0s") + flat)},
			{Name: "splits", Source: bench.Command(hog(180, "1h") + " & setsid env " + hog(180, "1h") + flat)},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range report.Results {
		if r.Verdict != want[r.Solver] {
			t.Errorf("%s: %s, %s", r.Solver, r.Verdict, r.Reason)
		}
	}
}
