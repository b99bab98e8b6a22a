package supervise

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/stumper/stumper/internal/text"
)

// Run is one command on one problem.
type Run struct {
	// Line goes to the shell, once its placeholders are filled in.
	Line               string
	Problem, Extension string
	// Grace is how long the command may go on after a SIGTERM at the Timeout. Without it, there is no warning.
	Timeout, Grace time.Duration
	// Limit is the most bytes of an answer.
	Limit int
	// Memory, if set, is the most resident bytes of all its processes together, where CapsMemory.
	Memory int64
	// Strict is nil for the user's own command.
	Strict *Strict
}

// Result is what a command did.
type Result struct {
	Answer, Stderr string
	// NoAnswer says why there is no answer to judge.
	NoAnswer string
	// TimedOut says that it was running at the timeout, and Killed that it did not end by itself.
	TimedOut, Killed bool
	// OverMemory says that it passed its cap.
	OverMemory bool
	// Crash names the signal or status that it ended with, if that was before the timeout.
	Crash string
	// NotFound says that the shell could not run the command.
	NotFound bool
	Wall     time.Duration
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

func (r *Run) do(ctx context.Context, box *sandbox) (Result, error) {
	scratch, err := os.MkdirTemp(box.scratch, "run-")
	if err != nil {
		return Result{}, err
	}
	defer removeScratch(scratch)
	problem := filepath.Join(scratch, "problem"+r.Extension)
	solution := filepath.Join(scratch, "solution"+r.Extension)
	if err := os.WriteFile(problem, []byte(r.Problem), 0o600); err != nil {
		return Result{}, err
	}
	r.Problem = "" // its memory would count as the command's
	e := execution{Run: *r, box: box, line: r.fillIn(problem, solution), scratch: scratch}
	if r.Strict != nil && CanBeStrict() {
		// The first process of a namespace ignores most signals, so that must stay the shell.
		e.line = "ulimit -c 0; " + e.line + "; exit"
	}
	if strings.Contains(r.Line, "{solution}") {
		e.answerFile = solution
	}
	return e.execute(ctx, problem)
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
func (r *Run) fillIn(problem, solution string) string {
	pairs := []string{"{timeout}", strconv.FormatFloat(r.Timeout.Seconds(), 'f', -1, 64)}
	for _, quote := range []string{`"`, `'`, ""} {
		pairs = append(pairs, quote+"{problem}"+quote, text.ShellWord(problem))
		pairs = append(pairs, quote+"{solution}"+quote, text.ShellWord(solution))
	}
	return strings.NewReplacer(pairs...).Replace(r.Line)
}

// execution is a run that has its files.
type execution struct {
	Run
	box           *sandbox
	line, scratch string
	// inherited is the most memory that the system may count for the command, though it is the supervisor's.
	inherited int64
	// answerFile is empty if the answer comes on standard output.
	answerFile string
}

// rawLimit allows for UTF-16, which takes twice the room.
func (e execution) rawLimit() int { return 2 * e.Limit }

func (e execution) execute(ctx context.Context, problem string) (Result, error) {
	stdin, err := os.Open(problem)
	if err != nil {
		return Result{}, err
	}
	defer stdin.Close()
	stdout, outErr := newCapture(e.rawLimit()+1, 0)
	stderr, errErr := newCapture(stderrLimit/2, stderrLimit/2)
	if err := errors.Join(outErr, errErr); err != nil {
		return Result{}, err
	}
	cmd := shell(e.line)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout.write, stderr.write
	cmd.Env = append(os.Environ(), "STUMPER_RUN="+filepath.Base(e.scratch), "TMPDIR="+e.scratch)
	launch := e.box.start
	if e.Strict != nil {
		if err := e.Strict.linkInto(e.scratch); err != nil {
			return Result{}, err
		}
		cmd.Env, cmd.Dir = e.Strict.environment(e.scratch), e.scratch
		if CanBeStrict() {
			launch = func(cmd *exec.Cmd) error { return e.box.startStrictly(cmd, e.Strict, e.scratch) }
		}
	}
	e.inherited = prepareMemory(e.Memory)
	start := time.Now()
	processes, err := startTree(cmd, launch)
	var result Result
	if err == nil {
		result, err = e.watch(ctx, processes, start, stdout.full)
	}
	printed := stdout.finish()
	result.Stderr = stderr.finish()
	if err != nil {
		return result, err
	}
	result.NotFound = e.Strict == nil && result.Crash != "" && couldNotRun(processes.exitCode, result.Stderr)
	if e.answerFile != "" {
		result.Answer, result.NoAnswer = ReadAnswer(e.answerFile, e.Limit)
	} else if result.Answer, err = text.Read(strings.NewReader(printed), e.Limit); err != nil {
		result.NoAnswer = tooLarge(e.Limit)
	}
	return result, nil
}

// watch waits until the command ends, runs out of time or memory, or floods its answer, and
// then ends all that it started.
func (e execution) watch(ctx context.Context, t *tree, start time.Time, full <-chan struct{}) (Result, error) {
	if e.answerFile != "" {
		full = nil // standard output is then only chatter
	}
	ctx, stopWatching := watchMemory(ctx, e.Memory)
	stopExcess := func() string { return "" }
	if e.Strict != nil {
		ctx, stopExcess = watchExcess(ctx, e.scratch)
	}
	hasEnded, isLate := e.wait(ctx, t.shellEnded, start.Add(e.Timeout), full)
	result := Result{TimedOut: isLate}
	if result.TimedOut && e.Grace > 0 {
		t.warn()
		// A shell dies of the signal at once, and the solver under it may still be writing.
		hasEnded, _ = e.wait(ctx, t.allEnded, start.Add(e.Timeout+e.Grace), full)
	}
	result.Wall, result.Killed = time.Since(start), !hasEnded
	// A watch can be slow among many processes, so they are killed first.
	usage, err := t.end(result.TimedOut || result.Killed)
	seen, excess := stopWatching(), stopExcess()
	result.Usage = usage
	// The peak catches one process that passed the cap between two looks.
	result.OverMemory = e.Memory > 0 && CapsMemory() && (seen > e.Memory || usage.PeakBytes > max(e.Memory, e.inherited))
	result.PeakBytes = max(result.PeakBytes, seen)
	switch {
	case result.Killed: // its processes ran, and are counted, until they were gone
		result.Wall, result.Crash = time.Since(start), excess
	case !result.TimedOut:
		result.Crash = t.failure
	}
	return result, err
}

// wait returns neither as true if the answer is too large, or the context has ended.
func (e execution) wait(
	ctx context.Context, ended <-chan struct{}, deadline time.Time, full <-chan struct{},
) (hasEnded, isLate bool) {
	late := time.After(time.Until(deadline))
	poll := time.Tick(50 * time.Millisecond)
	for {
		select {
		case <-ended:
			return true, false
		case <-late:
			return false, true
		case <-poll:
			if info, err := os.Stat(e.answerFile); err == nil && info.Size() > int64(e.rawLimit()) {
				return false, false
			}
		case <-full:
			return false, false
		case <-ctx.Done():
			return false, false
		}
	}
}
