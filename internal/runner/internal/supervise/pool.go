// Package supervise runs solvers' commands, so that they are timed truly and never outlive the program.
//
// Each runs under a supervisor: a second copy of this program, which does nothing else.
// The supervisor adopts every process that the solver starts, counts the time of all,
// and kills them when the run ends or its parent goes, even by SIGKILL.
package supervise

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
)

// roleVariable is set in a supervisor's environment, and not in that of its solvers.
const roleVariable = "STUMPER_SUPERVISOR"

// A supervisor never gets to main, so any program that runs benchmarks can be one.
func init() {
	if os.Getenv(roleVariable) != "" {
		_ = os.Unsetenv(roleVariable) // the name is valid
		serve(os.Stdin, os.Stdout)
		os.Exit(0)
	}
}

// reply is a supervisor's answer to a Run.
type reply struct {
	Result
	Error string
}

// serve makes one run after another, until its input ends.
func serve(in io.Reader, out io.Writer) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	runs := make(chan Run)
	go func() {
		defer stop()
		for decoder := gob.NewDecoder(in); ; {
			var run Run
			if decoder.Decode(&run) != nil {
				return
			}
			runs <- run
		}
	}()
	for encoder := gob.NewEncoder(out); ; {
		select {
		case <-ctx.Done():
			return
		case run := <-runs:
			result, err := run.do(ctx)
			r := reply{Result: result}
			if err != nil {
				r.Error = err.Error()
			}
			if ctx.Err() != nil || encoder.Encode(r) != nil {
				return
			}
		}
	}
}

// supervisor is the parent's end of one.
type supervisor struct {
	process *exec.Cmd
	in      io.Closer
	runs    *gob.Encoder
	replies *gob.Decoder
}

func startSupervisor() (*supervisor, error) {
	self, err := os.Executable()
	if runtime.GOOS == "linux" { // this outlasts a rebuild of the program
		self, err = "/proc/self/exe", nil
	}
	if err != nil {
		return nil, err
	}
	process := exec.Command(self)
	process.Args[0], process.Stderr = "solver-supervisor", os.Stderr
	process.Env = append(os.Environ(), roleVariable+"=1")
	process.SysProcAttr = ownGroup()
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &supervisor{process, in, gob.NewEncoder(in), gob.NewDecoder(out)}, process.Start()
}

func (s *supervisor) end() error {
	_ = s.in.Close() // it may be closed already
	return s.process.Wait()
}

// Pool keeps supervisors for the next runs. Its zero value is ready, and safe for concurrent use.
type Pool struct {
	mutex sync.Mutex
	idle  []*supervisor
}

// Do makes a run. It returns an error only if the context ends, or nothing can be run.
func (p *Pool) Do(ctx context.Context, run Run) (Result, error) {
	s, err := p.take()
	if err != nil {
		return Result{}, fmt.Errorf("cannot start a supervisor for the solvers: %w", err)
	}
	keep := context.AfterFunc(ctx, func() { _ = s.in.Close() })
	var r reply
	if err = s.runs.Encode(run); err == nil {
		err = s.replies.Decode(&r)
	}
	if isCancelled := !keep(); isCancelled {
		return Result{}, errors.Join(ctx.Err(), s.end())
	}
	if err != nil {
		return Result{}, errors.Join(errors.New("the supervisor of a solver was ended"), s.end())
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, s)
	if r.Error != "" {
		return Result{}, errors.New(r.Error)
	}
	return r.Result, nil
}

func (p *Pool) take() (*supervisor, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return startSupervisor()
	}
	s := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return s, nil
}

// Close ends the supervisors, once every run is over.
func (p *Pool) Close() {
	for _, s := range p.idle {
		_ = s.end() // it has no more work to lose
	}
	p.idle = nil
}
