package supervise

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stumper/stumper/internal/text"
)

// Command is one line for the shell, with its files and its limits.
type Command struct {
	// Line may have the placeholders of its Files and its Output, and {timeout} for the seconds allowed.
	Line string
	// Dir is the folder to run in. The default is the caller's.
	Dir string
	// Env has variables, as NAME=VALUE, that differ from the caller's.
	Env []string
	// Files are written to a scratch folder, if Line or Stdin names them.
	Files []File
	// Stdin is the placeholder of the file to read on standard input. Without one, that is empty.
	Stdin Placeholder
	// Output, if Line names it, is a file for the command to write. Its Content is not used.
	Output File
	// IgnoresStdout says that standard output is only chatter, of which any amount is allowed.
	IgnoresStdout bool
	// Limit is the most bytes of standard output, and of the Output.
	Limit int
	Limits
	// Strict is nil for the user's own command.
	Strict *Strict
}

// Placeholder stands in a line for the path of a file. It has its braces, as in {problem}.
type Placeholder string

// File is one of a command's.
type File struct {
	Placeholder   Placeholder
	Name, Content string
}

// Limits bound one run.
type Limits struct {
	// Timeout is the time that it would have on an idle machine. Grace is how long it may go on after a
	// SIGTERM at the Timeout. Without a Grace, there is no warning.
	Timeout, Grace time.Duration
	// Memory, if set, is the most resident bytes of all its processes together, where CapsMemory.
	Memory int64
}

// Result is what a command did.
type Result struct {
	// Stdout and Output have at most one byte more than the Limit.
	Stdout, Output, Stderr string
	// OutputFlaw says why there is no Output, if the line names one.
	OutputFlaw string
	// TimedOut says that it was running at the timeout, and Killed that it did not end by itself.
	TimedOut, Killed bool
	// OverMemory says that it passed its cap.
	OverMemory bool
	// Failure names the signal, the status or the limit that it ended with, if that was before the timeout.
	Failure string
	// ExitCode is -1 unless it ended by itself, and not by a signal.
	ExitCode int
	// NotFound says that the shell could not run the command.
	NotFound bool
	// Closed names a path or a service that the command wanted, and that confinement has closed.
	Closed string
	// Time is what the run would have taken on an idle machine, and Waited how much longer it did take.
	Time, Waited time.Duration
	// Starved says that it waited so long that it was stopped before its Time was up.
	Starved bool
	// NameWasTaken says that it could not make a file in a shared folder, as someone else had one of that name.
	NameWasTaken bool
	Usage
}

// Usage is what a command and all its processes used.
type Usage struct {
	// IsMeasured is false where the system cannot account for them all.
	IsMeasured bool
	CPU        time.Duration
	PeakBytes  int64
}

// stderrLimit is kept of the start of standard error and of its end together.
const stderrLimit = 256 << 10

// Names reports whether the line has a placeholder.
func (c *Command) Names(p Placeholder) bool { return p != "" && strings.Contains(c.Line, string(p)) }

func (c *Command) do(ctx context.Context, box *sandbox) (Result, error) {
	scratch, err := os.MkdirTemp(box.scratch, "run-")
	if err != nil {
		return Result{}, err
	}
	defer removeScratch(scratch)
	e := execution{Command: c, box: box, scratch: scratch, line: c.fillIn(scratch), stdin: os.DevNull}
	if c.Strict != nil {
		if err := c.Strict.copyInto(scratch); err != nil {
			return Result{}, err
		}
		if CanBeStrict() {
			e.line = "ulimit -c 0; " + e.line
		}
	}
	for _, f := range c.Files {
		path := filepath.Join(scratch, f.Name)
		if f.Placeholder == c.Stdin {
			e.stdin = path
		}
		if f.Placeholder == c.Stdin || c.Names(f.Placeholder) {
			if err := os.WriteFile(path, []byte(f.Content), 0o600); err != nil {
				return Result{}, err
			}
		}
	}
	c.Files = nil // their memory would count as the command's
	if c.Names(c.Output.Placeholder) {
		e.output = filepath.Join(scratch, c.Output.Name)
	}
	return e.execute(ctx)
}

// removeScratch also removes folders that the command made without the right to enter them.
func removeScratch(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err == nil && e.IsDir() {
			_ = os.Chmod(path, 0o700) // then it stays, and the pool tries again
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}

// fillIn quotes the paths itself, so it takes any quotes around a placeholder with it.
func (c *Command) fillIn(scratch string) string {
	pairs := []string{"{timeout}", strconv.FormatFloat(c.Timeout.Seconds(), 'f', -1, 64)}
	for _, quote := range []string{`"`, `'`, ""} {
		for _, f := range append(slices.Clip(c.Files), c.Output) {
			if f.Placeholder != "" {
				pairs = append(pairs, quote+string(f.Placeholder)+quote, text.ShellWord(filepath.Join(scratch, f.Name)))
			}
		}
	}
	return strings.NewReplacer(pairs...).Replace(c.Line)
}

// execution is a command that has its files.
type execution struct {
	*Command
	box                  *sandbox
	line, scratch, stdin string
	// output is empty unless the line names one.
	output string
}

func (e execution) execute(ctx context.Context) (Result, error) {
	stdin, err := os.Open(e.stdin)
	if err != nil {
		return Result{}, err
	}
	defer stdin.Close()
	stdout, outErr := newCapture(e.Limit+1, 0)
	stderr, errErr := newCapture(stderrLimit/2, stderrLimit/2)
	if err := errors.Join(outErr, errErr); err != nil {
		return Result{}, err
	}
	cmd := shell(e.line)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Dir = stdin, stdout.write, stderr.write, e.Dir
	cmd.Env = append(os.Environ(), "STUMPER_RUN="+filepath.Base(e.scratch), "TMPDIR="+e.scratch)
	cmd.Env = append(cmd.Env, e.Env...)
	if e.Strict != nil {
		cmd.Env, cmd.Dir = e.Strict.environment(e.scratch), e.Strict.workDir(e.scratch)
	}
	guard, err := e.box.guardFor(e.Strict, e.scratch)
	if err != nil {
		return Result{}, errors.Join(err, stdout.write.Close(), stderr.write.Close())
	}
	w := watch{execution: e, guard: guard, inherited: prepareMemory(e.Memory), clock: newClock(e.box.cores())}
	if !e.IgnoresStdout {
		w.flooded = stdout.full
	}
	var result Result
	if w.tree, err = startTree(cmd, guard.start); err == nil {
		result, err = w.run(ctx)
	}
	result.Stdout, result.Stderr = stdout.finish(), stderr.finish()
	result.Closed, result.NameWasTaken = guard.end(cmd.Dir, result.Stderr)
	if err != nil {
		return result, err
	}
	result.NotFound = e.Strict == nil && result.Failure != "" && couldNotRun(result.ExitCode, result.Stderr)
	if e.output != "" {
		result.Output, result.OutputFlaw = readOutput(e.output, e.Limit)
	}
	return result, nil
}

// NoFile is the flaw of an output that was not written.
const NoFile = "there is no answer file"

// readOutput follows no link, as that could lead to a file which is closed to the command.
func readOutput(path string, limit int) (content, flaw string) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return "", NoFile
	case !info.Mode().IsRegular():
		return "", "the answer is not a plain file"
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err.Error()
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return "", err.Error()
	}
	return string(data), ""
}
