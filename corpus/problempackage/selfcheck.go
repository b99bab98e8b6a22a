package problempackage

import (
	"context"
	"debug/elf"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
)

// The statuses with which a validator accepts and rejects.
const accepts, rejects = 42, 43

// tryValidators builds and runs copies of them as a judge does: on every test with its key, and on wrong ones.
func (b *builder) tryValidators(ctx context.Context, parts []file) error {
	if !b.canRunValidators() {
		b.Note("The validators were not tried, as they cannot run on this machine.")
		return nil
	}
	dir, err := os.MkdirTemp("", "stumper-package-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var copies []file
	for _, f := range parts {
		if strings.Contains(f.path, "_validator") || strings.HasPrefix(f.path, "data/") {
			f.isExecutable = path.Base(f.path) == "build" || path.Base(f.path) == "run"
			copies = append(copies, f)
		}
	}
	if err := writeFolder(dir, copies); err != nil {
		return err
	}
	validate, check := inputValidatorDir+"/run", func(t test) string {
		return fmt.Sprintf(`%s/run %s.in %[2]s.ans "$TMPDIR"/`, b.outputValidatorDir(), t.path)
	}
	trials := []trial{
		{"building the input validator", "cd " + inputValidatorDir + " && ./build", "", 0},
		{"building the output validator", "cd " + b.outputValidatorDir() + " && ./build", "", 0},
	}
	for _, t := range b.tests {
		trials = append(trials, trial{"validating " + t.path + ".in", validate, t.problem, accepts},
			trial{"judging the key of " + t.path, check(t), t.key, accepts})
	}
	last := b.tests[len(b.tests)-1]
	trials = append(trials, trial{"validating nonsense", validate, "no problem\r\n", rejects},
		trial{"judging a wrong answer", check(last), "no answer\n", rejects})
	env := b.runner.DirectPython(ctx, dir)
	for _, t := range trials {
		if err := b.try(ctx, t, runner.Command{Dir: dir, Env: env}); err != nil {
			return err
		}
	}
	return nil
}

// trial is a run of a validator, and the status that it must end with.
type trial struct {
	doing, line, stdin string
	status             int
}

func (b *builder) try(ctx context.Context, t trial, c runner.Command) error {
	c.Line = t.line + `; status=$?; cat "$TMPDIR"/judgemessage.txt >&2 2>/dev/null; exit $status`
	c.IgnoresStdout, c.Timeout = true, 10*time.Minute
	c.Files, c.Stdin = []runner.File{{Placeholder: "{stdin}", Name: "stdin", Content: t.stdin}}, "{stdin}"
	r, err := b.runner.Run(ctx, c)
	if err != nil || r.ExitCode == t.status {
		return err
	}
	return fmt.Errorf("no package was written, as a judge could not use it: %s gave status %d, and not %d: %s",
		t.doing, r.ExitCode, t.status, text.Printable(runner.CrashIn(r.Stderr).String()))
}

func (b *builder) canRunValidators() bool {
	if b.source != nil {
		return runtime.GOOS != "windows" && runner.FindProgram("python3") != ""
	}
	f, err := elf.Open(filepath.Clean(b.Validator))
	if err != nil {
		return false
	}
	defer f.Close()
	machines := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}
	return runtime.GOOS == "linux" && f.Machine == machines[runtime.GOARCH]
}
