package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/contest/play"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
)

const keyVariable = "STUMPER_API_KEY"

func playCommand() *cli.Command {
	return &cli.Command{
		Name: "play", Category: contestGroup, Usage: "fetch a contest's problems, solve them and submit the answers",
		Description: "The team's key is in " + keyVariable + ". It plays until the contest ends, or Ctrl-C.\n\n" +
			"Example: stumper play --server http://127.0.0.1:8016 --set round1 --once",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "server", Usage: "play at `URL`"},
			&cli.StringFlag{Name: "solver", Value: play.Bundled, Usage: "run `COMMAND` on each problem, as bench would"},
			&cli.StringFlag{Name: "timeout", Value: "10s", Usage: "allow the solver `TIME` for each problem"},
			&cli.IntFlag{Name: "jobs", Usage: "work on `N` problems at once", DefaultText: "one for each core"},
			&cli.StringFlag{Name: "set", Usage: "set the puzzles of `CORPUS` as your team's problems"},
			&cli.StringFlag{Name: "out", Value: "play", Usage: "keep problems and answers in `DIR`, and resume from it"},
			switchFlag("once", "stop when nothing is left to do for now"),
			guessableFlag(), folderFlag(),
		},
		Action: runPlay,
	}
}

func runPlay(c *cli.Context) (err error) {
	_, argsErr := operands(c, 0, 0)
	timeout, timeoutErr := timeoutOf(c)
	jobs, jobsErr := coresOf(c)
	o := play.Options{
		Server: c.String("server"), Key: os.Getenv(keyVariable), Solver: c.String("solver"), Timeout: timeout, Jobs: jobs,
		Out: c.String("out"), Once: c.Bool("once"), Log: func(news string) { fmt.Fprintln(c.App.ErrWriter, news) },
	}
	switch err := errors.Join(argsErr, timeoutErr, jobsErr); {
	case err != nil:
		return err
	case o.Server == "":
		return errors.New("--server is needed: there is no default. See stumper play --help")
	case o.Key == "":
		return errors.New("put the team's key in the environment, as " + keyVariable)
	}
	if c.IsSet("set") {
		if o.Set, err = corpus.Open(c.String("set")); err != nil {
			return err
		}
		if err := checkSeed(c, o.Set); err != nil {
			return err
		}
	}
	catchInterrupt(c)
	s, err := play.Run(c.Context, o)
	if err == nil || s != (play.Summary{}) {
		fmt.Fprintf(c.App.Writer, "Tried %s, and submitted %s, %d exact.\n", text.Count(s.Tried, "problem"),
			text.Count(s.Submitted, "answer"), s.Exact)
	}
	if s.Published > 0 {
		fmt.Fprintf(c.App.Writer, "Set %s for the other teams.\n", text.Count(s.Published, "problem"))
	}
	return err
}
