package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
)

func contestInitCommand() *cli.Command {
	const when = " `TIME`, or so long after the start"
	return &cli.Command{
		Name: "init", Usage: "make a contest on the problems of a corpus", ArgsUsage: "DIR --problems CORPUS",
		Description: "A TIME is like 2027-03-01T09:00, in this machine's zone unless it has one, or in Unix seconds.\n\n" +
			"Example: stumper contest init cup --problems round1 --length 2h --interval 5m",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "problems", Usage: "start with the problems of `CORPUS`"},
			&cli.StringFlag{Name: "title", Usage: "head the pages with `TEXT`"},
			&cli.StringFlag{Name: "start", DefaultText: "now", Usage: "start at `TIME`, or so long from now"},
			&cli.StringFlag{Name: "length", Value: "72h", Usage: "run for `DURATION`"},
			&cli.StringFlag{Name: "interval", Value: "1h", Usage: "update the standings and publish new problems every " +
				"`DURATION`"},
			&cli.StringFlag{Name: "rule", Value: string(contest.Plain),
				Usage: "give points by `RULE` plain, or 2016 for origami"},
			&cli.StringFlag{Name: "first-publish", DefaultText: "a third in", Usage: "let teams publish from" + when},
			&cli.StringFlag{Name: "last-publish", DefaultText: "the last interval", Usage: "let teams publish until" + when},
			switchFlag("no-publish", "do not let teams set problems"),
			&cli.StringFlag{Name: "freeze", Usage: "freeze the public standings at" + when},
			&cli.StringFlag{Name: "lightning", Usage: "end a lightning round at" + when},
			&cli.StringFlag{Name: "rate-gap", Value: "0.9s", Usage: "make a team leave `DURATION` between requests, or 0"},
			&cli.IntFlag{Name: "rate-limit", Value: 1000, Usage: "allow `N` requests of each sort in a window, or 0 for any"},
			&cli.StringFlag{Name: "rate-window", Value: "1h", Usage: "count requests in windows of `DURATION`"},
			guessableFlag(), folderFlag(),
		},
		Action: runContestInit,
	}
}

func runContestInit(c *cli.Context) error {
	args, err := operands(c, 1, 1)
	if err != nil {
		return err
	}
	if c.String("problems") == "" {
		return errors.New("--problems is needed. See stumper contest init --help")
	}
	problems, err := corpus.Open(c.String("problems"))
	if err != nil {
		return err
	}
	if _, err := kindFor(c, problems.Dir, problems); err != nil {
		return err
	}
	s, err := scheduleOf(c)
	if err = errors.Join(err, checkSeed(c, problems)); err != nil {
		return err
	}
	if err := contest.Init(c.Context, args[0], problems, s); err != nil {
		return asVerdict(err)
	}
	fmt.Fprintf(c.App.Writer, "%s holds a contest on %s, from %v to %v. Next: stumper contest team %s NAME\n",
		args[0], text.Count(len(problems.Entries), "problem"), s.Start, s.End, text.ShellWord(args[0]))
	return nil
}

func scheduleOf(c *cli.Context) (s contest.Settings, err error) {
	start, startErr := timeOf(c, "start", time.Now())
	length, lengthErr := secondsOf(c, "length")
	interval, intervalErr := secondsOf(c, "interval")
	window, windowErr := secondsOf(c, "rate-window")
	gap, gapErr := spanOf(c.String("rate-gap"))
	if gapErr != nil {
		gapErr = fmt.Errorf("--rate-gap must be a time such as 900ms, or 0, not %q", c.String("rate-gap"))
	}
	if err := errors.Join(startErr, lengthErr, intervalErr, windowErr, gapErr); err != nil {
		return s, err
	}
	s = contest.Schedule(start, length, interval)
	if !s.End.Time().After(time.Now()) {
		return s, fmt.Errorf("this contest would be over already, as it ends at %v: choose a later --start", s.End)
	}
	s.Title = strings.TrimSpace(c.String("title"))
	s.Rule = contest.Rule(strings.ToLower(c.String("rule")))
	s.Gap = gap.Seconds()
	s.Quota = c.Int("rate-limit")
	s.Window = contest.Seconds(window.Seconds())
	for flag, field := range map[string]*contest.Unix{
		"first-publish": &s.FirstPublish, "last-publish": &s.LastPublish, "freeze": &s.Freeze, "lightning": &s.Lightning,
	} {
		at, err := timeOf(c, flag, s.Start.Time())
		if err != nil {
			return s, err
		} else if c.IsSet(flag) {
			*field = contest.Unix(at.Unix())
		}
	}
	if c.Bool("no-publish") {
		s.FirstPublish, s.LastPublish = 0, 0
	}
	return s, nil
}
