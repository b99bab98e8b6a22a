package supervise

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/signal"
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

// reply is a supervisor's answer to its setup, or to a Command.
type reply struct {
	Result
	Error string
}

func replyOf(result Result, err error) reply {
	if err != nil {
		return reply{Error: err.Error()}
	}
	return reply{Result: result}
}

func (r reply) err() error {
	if r.Error != "" {
		return errors.New(r.Error)
	}
	return nil
}

// send and receive use a new coder for each message, as one keeps the memory of its largest.
func send[T any](w io.Writer, message T) error { return gob.NewEncoder(w).Encode(message) }

func receive[T any](r *bufio.Reader) (message T, err error) {
	err = gob.NewDecoder(r).Decode(&message)
	return message, err
}

// serve confines itself as its first message says, and then makes one run after another, until its input ends.
func serve(input io.Reader, out io.Writer) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a parent that has gone must not stop the clean-up
	in := bufio.NewReader(input)
	with, err := receive[setup](in)
	if err != nil {
		return
	}
	box, err := newSandbox(with)
	if err != nil {
		_ = send(out, replyOf(Result{}, err)) // the parent has gone
		return
	}
	defer func() {
		box.close()
		_ = os.Remove(with.Scratch) // the last supervisor finds it empty, even if the parent was killed
	}()
	runs := make(chan *Command)
	go func() {
		defer stop()
		for run, err := receive[*Command](in); err == nil; run, err = receive[*Command](in) {
			runs <- run
		}
	}()
	for err = send(out, reply{}); err == nil; {
		select {
		case <-ctx.Done():
			return
		case run := <-runs:
			r := replyOf(run.do(ctx, box))
			if err = ctx.Err(); err == nil {
				err = send(out, r)
			}
		}
	}
}
