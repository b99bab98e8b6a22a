//go:build unix

package main

import (
	"flag"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stumper/stumper/internal/shared"
)

var kills = flag.Int("kills", 8, "how often generate, and the server of a contest, are killed")

// The moments are random, but nothing is asserted about time: wherever a kill lands, the result must be the same.
func TestKilledRunsResumeToTheSameBytes(t *testing.T) {
	shared.SkipIfShort(t)
	generate := func(dir string) *exec.Cmd {
		return exec.Command("stumper", "generate", "--level", "easy", "--style", "any", "--seed", "9", "--count", "30",
			"--keep-rejected", "2", "--out", dir)
	}
	mustRun := func(cmd *exec.Cmd) {
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
	}
	unbroken, start := t.TempDir(), time.Now()
	mustRun(generate(unbroken))
	rng, took := rand.New(rand.NewPCG(1, 1)), time.Since(start)
	for landed := 0; landed < *kills; {
		dir := t.TempDir()
		for finished := false; !finished && landed < *kills; {
			cmd := generate(dir)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			killer := time.AfterFunc(time.Duration(rng.Float64()*float64(took)/2), func() { _ = cmd.Process.Kill() })
			finished = cmd.Wait() == nil
			if !finished && cmd.ProcessState.Exited() {
				t.Fatalf("a resumed run failed with %s", cmd.ProcessState)
			} else if !finished {
				landed++
			}
			killer.Stop()
			if begun, _ := filepath.Glob(filepath.Join(dir, "corpus.json")); begun != nil {
				mustRun(exec.Command("stumper", "verify", dir))
			}
		}
		mustRun(generate(dir))
		mustRun(exec.Command("diff", "-r", unbroken, dir))
	}
}
