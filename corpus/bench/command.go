package bench

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/stumper/stumper/internal/text"
)

const (
	stderrLimit = 256 << 10
	// runVariable marks the processes of one run in their environment.
	runVariable = "STUMPER_RUN"
)

func command(line string) runner {
	return func(ctx context.Context, t task) (out output, err error) {
		scratch, err := os.MkdirTemp("", "stumper-")
		if err != nil {
			return out, err
		}
		defer os.RemoveAll(scratch)
		d := t.kind.Describe()
		problem, solution := filepath.Join(scratch, "problem"+d.Extension), filepath.Join(scratch, "solution"+d.Extension)
		if err := os.WriteFile(problem, []byte(t.problem), 0o600); err != nil {
			return out, err
		}
		p := process{
			line: fillIn(line, problem, solution, t.timeout), mark: runVariable + "=" + filepath.Base(scratch),
			stdin: problem, timeout: t.timeout, limit: d.FileLimit,
		}
		if strings.Contains(line, "{solution}") {
			p.answerFile = solution
		}
		return p.run(ctx)
	}
}

// fillIn quotes the paths itself, so it takes any quotes around a placeholder with it.
func fillIn(line, problem, solution string, timeout time.Duration) string {
	pairs := []string{"{timeout}", strconv.FormatFloat(timeout.Seconds(), 'f', -1, 64)}
	for _, quote := range []string{`"`, `'`, ""} {
		pairs = append(pairs, quote+"{problem}"+quote, text.ShellWord(problem))
		pairs = append(pairs, quote+"{solution}"+quote, text.ShellWord(solution))
	}
	return strings.NewReplacer(pairs...).Replace(line)
}

// process is one run of a command.
type process struct {
	line, mark, stdin string
	// answerFile is empty if the answer comes on standard output.
	answerFile string
	timeout    time.Duration
	limit      int
}

// capture keeps the start of a stream, and drains the rest.
type capture struct {
	read, write *os.File
	kept        bytes.Buffer
	full        chan struct{}
}

func newCapture(limit int, readers *sync.WaitGroup) (*capture, error) {
	read, write, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{read: read, write: write, full: make(chan struct{})}
	readers.Go(func() {
		if _, err := io.CopyN(&c.kept, read, int64(limit)+1); err == nil {
			close(c.full)
			_, _ = io.Copy(io.Discard, read) // ends when the pipe is closed
		}
	})
	return c, nil
}

func (c *capture) close() { _, _ = c.write.Close(), c.read.Close() }

func (p process) run(ctx context.Context) (out output, err error) {
	runtime.LockOSThread() // on Linux the child dies with the thread that started it
	defer runtime.UnlockOSThread()
	stdin, err := os.Open(p.stdin)
	if err != nil {
		return out, err
	}
	defer stdin.Close()
	var readers sync.WaitGroup
	stdout, err := newCapture(2*p.limit, &readers) // UTF-16 takes twice the room
	if err != nil {
		return out, err
	}
	defer stdout.close()
	stderr, err := newCapture(stderrLimit, &readers)
	if err != nil {
		return out, err
	}
	defer stderr.close()
	cmd := shell(p.line)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = stdin, stdout.write, stderr.write, append(os.Environ(), p.mark)
	start := time.Now()
	if err := errors.Join(cmd.Start(), stdout.write.Close(), stderr.write.Close()); err != nil {
		return out, err
	}
	out = p.supervise(ctx, cmd, start, stdout.full)
	// A process that got away may still hold the pipes open.
	giveUp := time.AfterFunc(200*time.Millisecond, func() { stdout.close(); stderr.close() })
	readers.Wait()
	giveUp.Stop()
	out.stderr = stderr.kept.String()
	out.notFound = out.crash != "" && couldNotRun(cmd.ProcessState.ExitCode(), out.stderr)
	if p.answerFile != "" {
		out.answer, out.flaw = readAnswer(p.answerFile, p.limit)
	} else if out.answer, err = text.Read(&stdout.kept, p.limit); err != nil {
		out.flaw = flooded(p.limit)
	}
	return out, nil
}

// supervise waits until the command ends, runs out of time or floods its answer,
// and then ends all that it started.
func (p process) supervise(ctx context.Context, cmd *exec.Cmd, start time.Time, full <-chan struct{}) (out output) {
	ended := make(chan struct{})
	var status error
	go func() {
		status = cmd.Wait()
		close(ended)
	}()
	deadline, poll := time.NewTimer(p.timeout-time.Since(start)), time.NewTicker(50*time.Millisecond)
	defer deadline.Stop()
	defer poll.Stop()
	if p.answerFile != "" {
		full = nil // standard output is then only chatter
	}
	for waiting := true; waiting; {
		waiting = false
		select {
		case <-ended:
			if status != nil {
				out.crash = status.Error()
			}
		case <-deadline.C:
			out.timedOut = true
		case <-poll.C:
			info, err := os.Stat(p.answerFile)
			waiting = err != nil || info.Size() <= 2*int64(p.limit)
		case <-full:
		case <-ctx.Done():
		}
	}
	out.wall = new(time.Since(start))
	unreaped := endAll(cmd.Process, p.mark)
	<-ended
	out.cpu = new(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() + unreaped.cpu)
	out.peakBytes = peakOf(cmd.ProcessState)
	if out.peakBytes != nil {
		*out.peakBytes = max(*out.peakBytes, unreaped.peakBytes)
	}
	return out
}

// usage is what some processes used.
type usage struct {
	cpu       time.Duration
	peakBytes int64
}
