package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
)

// Limits on one run of a puzzle's program.
const (
	programTime, buildTime = 20 * time.Second, 10 * time.Minute
	programMemory          = 4 << 30
	// keyTime is for the reference solver to find a key, as long as a benchmark gives a solver by default.
	keyTime = 10 * time.Second
	// mutantTime is for a program on a changed problem, which can be dropped.
	mutantTime = 3 * time.Second
)

// ErrBroken is the failure of one of the puzzle's own programs. It is never a verdict on an answer.
var ErrBroken = errors.New("a program of the puzzle has failed")

// program is one run of a puzzle's program.
type program struct {
	// role is what messages call it.
	role string
	runner.Command
}

func problemFile(content string) runner.File {
	return runner.File{Placeholder: "{problem}", Name: "problem.txt", Content: content}
}

func solutionFile(content string) runner.File {
	return runner.File{Placeholder: "{solution}", Name: "solution.txt", Content: content}
}

func keyFile(content string) runner.File {
	return runner.File{Placeholder: "{key}", Name: "key.txt", Content: content}
}

// newProgram has the first of its files on standard input.
func (p *puzzle) newProgram(role, line string, inputs ...runner.File) program {
	c := runner.Command{Line: line, Dir: p.work.dir, Env: p.env, Files: inputs, Limit: fileLimit}
	c.Limits = runner.Limits{Timeout: programTime, Memory: programMemory}
	if len(inputs) > 0 {
		c.Stdin = inputs[0].Placeholder
	}
	return program{role, c}
}

// badEnd says how a run ended if that was not by itself with status 0, as the end of "The checker".
func (run program) badEnd(r runner.Result) string {
	said := strings.TrimSuffix(": "+runner.CrashIn(r.Stderr).String(), ": ")
	switch {
	case r.OverMemory:
		return "took more than " + humanize.IBytes(programMemory) + " of memory"
	case r.TimedOut:
		return "did not end within " + run.Timeout.Round(time.Millisecond).String()
	case !run.IgnoresStdout && len(r.Stdout) > run.Limit || len(r.Output) > run.Limit:
		return "wrote more than " + humanize.IBytes(uint64(run.Limit))
	case r.NotFound:
		return "cannot be run" + said
	case r.Failure != "":
		return "ended with " + r.Failure + said
	}
	return ""
}

// brokenError is ErrBroken with its particulars.
type brokenError struct{ message string }

func (e brokenError) Error() string        { return e.message }
func (e brokenError) Is(target error) bool { return target == ErrBroken }

// broken saves the files of a run, and returns an error with a command that repeats it.
func (p *puzzle) broken(run program, what string) error {
	message := fmt.Sprintf("the %s of %s %s", run.role, p.name, what)
	line, err := p.saveRun(run)
	if err != nil {
		return errors.Join(brokenError{message}, err)
	}
	return brokenError{message + "\nTo repeat it: " + line}
}

func (p *puzzle) saveRun(run program) (line string, err error) {
	contents := []string{run.Line}
	for _, f := range run.Files {
		contents = append(contents, f.Content)
	}
	parent := cmp.Or(p.options.FaultsDir, p.work.faults)
	p.work.keep()
	dir := filepath.Join(files.Resolve(parent), fmt.Sprintf("%.6x", hashOf(contents...)))
	pairs := []string{"{timeout}", strconv.FormatFloat(run.Timeout.Seconds(), 'f', -1, 64)}
	redirect := ""
	for _, f := range append(slices.Clip(run.Files), run.Output) {
		if f.Placeholder != run.Stdin && !run.Names(f.Placeholder) || f.Placeholder == "" {
			continue
		}
		path := filepath.Join(dir, f.Name)
		if err := errors.Join(os.MkdirAll(dir, 0o700), files.Write(path, []byte(f.Content))); err != nil {
			return "", err
		}
		for _, quote := range []string{`"`, `'`, ""} {
			pairs = append(pairs, quote+string(f.Placeholder)+quote, text.ShellWord(path))
		}
		if f.Placeholder == run.Stdin && !run.Names(f.Placeholder) {
			redirect = " < " + text.ShellWord(path)
		}
	}
	line = strings.NewReplacer(pairs...).Replace(run.Line)
	if strings.ContainsAny(line, "#\n") {
		line = "sh -c " + text.ShellWord(line)
	}
	return "(cd " + text.ShellWord(run.Dir) + " && " + line + ")" + redirect, nil
}

// build runs a line in the copy, unless that has succeeded there before.
func (p *puzzle) build(ctx context.Context, line string) error {
	if line == "" {
		return nil
	}
	return p.work.once("build "+line, func() error {
		run := p.newProgram("build", line)
		run.Timeout, run.Memory, run.IgnoresStdout = buildTime, 0, true
		r, err := p.runner.Run(ctx, run.Command)
		switch what := run.badEnd(r); {
		case err != nil || what == "":
			return err
		case strings.Contains(r.Stderr, "error: "):
			return p.broken(run, "has failed, as "+runner.BuildFailure(r))
		default:
			return p.broken(run, what)
		}
	})
}

// asText gives a program's output the form that it has once it is saved and read again.
func asText(output string) string {
	decoded, _ := text.Read(strings.NewReader(output), 2*fileLimit) // a run's output is within the limit
	return decoded
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// saidBy puts what a checker or a validator printed on one line.
func saidBy(r runner.Result) string {
	const enough = 4 << 10
	said := r.Stderr
	if !isBlank(r.Stdout) && runner.CrashIn(said).Place == "" {
		said = strings.TrimSpace(r.Stdout[max(len(r.Stdout)-enough, 0):]) + "\n" + said
	}
	return runner.CrashIn(strings.TrimSpace(said)).String()
}
