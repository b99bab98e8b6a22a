// Package supervise runs solvers' commands, so that they are confined, timed truly, and never outlive the program.
//
// Each runs under a supervisor: a second copy of this program, which does nothing else.
// The supervisor adopts every process that the solver starts, counts the time of all,
// and kills them when the run ends or its parent goes, even by SIGKILL.
package supervise

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"

	"github.com/stumper/stumper/internal/files"
)

// supervisor is the parent's end of one.
type supervisor struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

func startSupervisor(with setup) (*supervisor, error) {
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
	process.SysProcAttr = supervisorAttributes(with.Confinement)
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return nil, err
	}
	s := &supervisor{process, in, bufio.NewReader(out)}
	r, err := ask(s, with)
	if err = cmp.Or(err, r.err()); err != nil {
		return nil, errors.Join(err, s.end())
	}
	return s, nil
}

func ask[T any](s *supervisor, message T) (reply, error) {
	if err := send(s.in, message); err != nil {
		return reply{}, err
	}
	return receive[reply](s.out)
}

func (s *supervisor) end() error {
	_ = s.in.Close() // it may be closed already
	return s.process.Wait()
}

// Pool keeps supervisors for the next runs. Its zero value is ready, and safe for concurrent use.
type Pool struct {
	// Hidden, if set, is called before the first run. It lists the whole paths, without links, that no command may read.
	Hidden func() []string
	// Only, if set, is the one means of confinement to try.
	Only Confinement

	mutex sync.Mutex
	// setup is that of every supervisor, once the first has started.
	setup setup
	idle  []*supervisor
}

// Confinement returns the best means that this system allows.
func (p *Pool) Confinement() (Confinement, error) {
	s, err := p.take()
	if err != nil {
		return "", err
	}
	p.put(s)
	return p.setup.Confinement, nil
}

// Do makes a run. It returns an error only if the context ends, or nothing can be run.
func (p *Pool) Do(ctx context.Context, run Run) (Result, error) {
	s, err := p.take()
	if err != nil {
		return Result{}, err
	}
	keep := context.AfterFunc(ctx, func() { _ = s.in.Close() })
	r, err := ask(s, run)
	if isCancelled := !keep(); isCancelled {
		return Result{}, errors.Join(ctx.Err(), s.end())
	}
	if err != nil {
		return Result{}, errors.Join(errors.New("the supervisor of a solver was ended"), s.end())
	}
	p.put(s)
	return r.Result, r.err()
}

func (p *Pool) put(s *supervisor) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, s)
}

func (p *Pool) take() (s *supervisor, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch last := len(p.idle) - 1; {
	case last >= 0:
		s, p.idle = p.idle[last], p.idle[:last]
	case p.setup.Confinement != "":
		s, err = startSupervisor(p.setup)
	default:
		s, err = p.startFirst()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a supervisor for the solvers: %w", err)
	}
	return s, nil
}

// startFirst tries each means of confinement in turn.
func (p *Pool) startFirst() (s *supervisor, err error) {
	scratch, err := os.MkdirTemp("", "stumper-")
	if err != nil {
		return nil, err
	}
	with, means := setup{Scratch: files.Resolve(scratch)}, confinements()
	if p.Hidden != nil {
		with.Hidden = p.Hidden()
	}
	if p.Only != "" {
		means = []Confinement{p.Only}
	}
	for _, with.Confinement = range means {
		if s, err = startSupervisor(with); err == nil {
			p.setup = with
			return s, nil
		}
	}
	return nil, errors.Join(err, os.RemoveAll(scratch))
}

// Close ends the supervisors, once every run is over.
func (p *Pool) Close() {
	for _, s := range p.idle {
		_ = s.end() // it has no more work to lose
	}
	_ = os.RemoveAll(p.setup.Scratch) // the empty path is nothing
	p.idle, p.setup = nil, setup{}
}
