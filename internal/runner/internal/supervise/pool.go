// Package supervise runs commands, so that they are confined, timed truly, and never outlive the program.
//
// Each runs under a supervisor: a second copy of this program, which does nothing else.
// The supervisor adopts every process that the solver starts, counts the time of all,
// and kills them when the run ends or its parent goes, even by SIGKILL.
package supervise

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"

	"github.com/stumper/stumper/internal/files"
)

// supervisor is the parent's end of one.
type supervisor struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	// share is the number of its part of the cores.
	share int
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
	process.SysProcAttr = supervisorAttributes(with)
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return nil, err
	}
	s := &supervisor{process, in, bufio.NewReader(out), with.Share}
	r, err := ask(s, with)
	if err = errors.Join(err, r.err()); err != nil {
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

// Policy says what a pool's commands may reach.
type Policy struct {
	// Hidden is called before the first run. It lists the whole paths, without links, that no command may read.
	// If it is nil, commands are not confined.
	Hidden func() []string
	// Private has whole paths of the user's folders. It is set if there are Strict programs, which must not read them.
	Private []string
	// Jobs, if it is above 1, is how many commands run at a time. Each then has its own part of the cores.
	Jobs int
	// Only, if set, is the one means of confinement to try.
	Only Confinement
}

// ErrClosed is returned for a run that comes after Close.
var ErrClosed = errors.New("the runner has been closed")

// Pool keeps supervisors for the next runs. Its zero value is ready, and safe for concurrent use.
type Pool struct {
	Policy

	// running is held for reading by each run, and for writing by one that must be alone.
	running sync.RWMutex
	mutex   sync.Mutex // guards the rest
	// setup is that of every supervisor, once the first has started.
	setup      setup
	idle, busy []*supervisor
	isClosed   bool
}

// Confinement returns the best means that this system allows.
func (p *Pool) Confinement() (Confinement, error) {
	s, err := p.take()
	if err != nil {
		return "", err
	}
	p.release(s, true)
	return p.setup.Confinement, nil
}

// Do runs a command. It returns an error only if the context ends, or nothing can be run.
func (p *Pool) Do(ctx context.Context, c Command) (Result, error) {
	p.running.RLock()
	r, err := p.do(ctx, c)
	p.running.RUnlock()
	if err != nil || !r.NameWasTaken && !r.Starved || p.Jobs <= 1 {
		return r, err
	}
	// Another of the pool's runs may have been in its way.
	p.running.Lock()
	defer p.running.Unlock()
	return p.do(ctx, c)
}

func (p *Pool) do(ctx context.Context, c Command) (Result, error) {
	s, err := p.take()
	if err != nil {
		return Result{}, err
	}
	keep := context.AfterFunc(ctx, func() { _ = s.in.Close() })
	r, err := ask(s, c)
	isCancelled := !keep()
	if !isCancelled && err == nil {
		p.release(s, true)
		return r.Result, r.err()
	}
	defer p.release(s, false)
	if isCancelled {
		return Result{}, errors.Join(ctx.Err(), s.end())
	}
	return Result{}, errors.Join(errors.New("the supervisor of a solver was ended"), s.end())
}

func (p *Pool) release(s *supervisor, isAlive bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.busy = slices.DeleteFunc(p.busy, func(other *supervisor) bool { return other == s })
	if isAlive {
		p.idle = append(p.idle, s)
	}
}

func (p *Pool) take() (s *supervisor, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch last := len(p.idle) - 1; {
	case p.isClosed:
		return nil, ErrClosed
	case last >= 0:
		s, p.idle = p.idle[last], p.idle[:last]
	case p.setup.Confinement != "":
		s, err = p.start(p.setup)
	default:
		s, err = p.startFirst()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a supervisor for the solvers: %w", err)
	}
	p.busy = append(p.busy, s)
	return s, nil
}

// start gives a new supervisor the first part of the cores that none has.
func (p *Pool) start(with setup) (*supervisor, error) {
	for slices.ContainsFunc(p.busy, func(s *supervisor) bool { return s.share == with.Share }) {
		with.Share++
	}
	if len(p.busy) == 0 { // the last supervisor to end has removed the folder
		scratch, err := os.MkdirTemp("", "stumper-")
		if err != nil {
			return nil, err
		}
		with.Scratch = files.Resolve(scratch)
	}
	s, err := startSupervisor(with)
	switch {
	case err == nil:
		p.setup, p.setup.Share = with, 0
	case len(p.busy) == 0:
		_ = os.RemoveAll(with.Scratch)
	}
	return s, err
}

// startFirst tries each means of confinement in turn.
func (p *Pool) startFirst() (s *supervisor, err error) {
	with, means := setup{Private: p.Private, Shares: p.Jobs}, []Confinement{Unconfined}
	if p.Hidden != nil {
		with.Hidden, means = p.Hidden(), confinements()
	}
	if p.Only != "" {
		means = []Confinement{p.Only}
	}
	for _, with.Confinement = range means {
		// A container may allow namespaces, but no /proc of one's own.
		mayHaveOwn := p.Private != nil && with.Confinement == Namespaces
		for _, with.HasOwnProcesses = range slices.Compact([]bool{mayHaveOwn, false}) {
			if s, err = p.start(with); err == nil {
				return s, nil
			}
		}
	}
	return nil, err
}

// Close stops the runs that are left, and ends the supervisors.
func (p *Pool) Close() {
	p.mutex.Lock()
	p.isClosed = true
	for _, s := range p.busy {
		_ = s.in.Close() // its run then ends
	}
	p.mutex.Unlock()
	p.running.Lock()
	defer p.running.Unlock()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, s := range p.idle {
		_ = s.end() // it has no more work to lose
	}
	_ = os.RemoveAll(p.setup.Scratch) // the empty path is nothing
	p.idle = nil
}
