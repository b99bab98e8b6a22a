package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/kind"
)

func contestCommand() *cli.Command {
	return &cli.Command{
		Name: "contest", Category: contestGroup, Usage: "host a contest, over the API of the ICFP Contest 2016",
		Description: "Example: stumper contest init cup --problems round1 --length 2h --interval 5m\n" +
			"         stumper contest team cup Ada\n         stumper contest serve cup",
		Subcommands: []*cli.Command{
			contestInitCommand(),
			{
				Name: "team", Usage: "add a team, and print its key", ArgsUsage: "DIR NAME",
				Description: "The key is the team's password. It is not stored, so keep it.\n\n" +
					"Example: stumper contest team cup Ada > ada.key",
				Flags:  []cli.Flag{switchFlag("new-key", "replace the key of a team that is there")},
				Action: withContest(2, runTeam),
			},
			{
				Name: "serve", Usage: "serve the API and the pages until Ctrl-C", ArgsUsage: "DIR",
				Description: "Example: stumper contest serve cup --listen 0.0.0.0:8016",
				Flags: []cli.Flag{
					&cli.StringFlag{Name: "listen", Value: "127.0.0.1:8016", Usage: "listen on `ADDRESS`"},
					switchFlag("thaw", "show the true standings on the pages, whatever the freeze"),
					folderFlag(),
				},
				Action: withContest(1, runServe),
			},
			{
				Name: "standings", Usage: "print the true standings, whatever the freeze", ArgsUsage: "DIR",
				Description: "Example: stumper contest standings cup --at 24h --csv",
				Flags: []cli.Flag{
					&cli.StringFlag{
						Name: "at", DefaultText: "now", Usage: "as they stood at `TIME`, so long after the start, or at lightning",
					},
					switchFlag("json", "print them as JSON"), switchFlag("csv", "print them as CSV"),
				},
				Action: withContest(1, runStandings),
			},
			{
				Name: "backup", Usage: "copy the store, also while it is served", ArgsUsage: "DIR --out FILE",
				Description: "Example: stumper contest backup cup --out cup.db",
				Flags:       []cli.Flag{&cli.StringFlag{Name: "out", Usage: "write the copy to `FILE`"}},
				Action:      withContest(1, runBackup),
			},
			{
				Name: "restore", Usage: "make a backup the store of a contest that is not being served", ArgsUsage: "DIR FILE",
				Description: "The store that was there is kept in a folder within DIR.\n\nExample: stumper contest restore cup " +
					"cup.db",
				Action: runRestore,
			},
		},
		Action: helpOrSuggest,
	}
}

// withContest opens the contest in the first of so many arguments.
func withContest(count int, action func(*cli.Context, *contest.Contest) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		args, err := operands(c, count, count)
		if err != nil {
			return err
		}
		opened, err := contest.Open(c.Context, args[0])
		if err != nil {
			return err
		}
		return errors.Join(action(c, opened), opened.Close())
	}
}

func runTeam(c *cli.Context, opened *contest.Contest) error {
	issue := opened.AddTeam
	if c.Bool("new-key") {
		issue = opened.ReplaceKey
	}
	key, err := issue(c.Context, c.Args().Get(1))
	if err == nil {
		fmt.Fprintln(c.App.Writer, key)
	}
	return err
}

func runServe(c *cli.Context, opened *contest.Contest) error {
	listener, err := net.Listen("tcp", c.String("listen"))
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	defer listener.Close()
	catchInterrupt(c)
	s := opened.Settings()
	if name := kindName(c); name != "" && name != s.Kind {
		return fmt.Errorf("%s is a contest of the kind %s, not %s", c.Args().First(), s.Kind, name)
	}
	k, _ := kind.Lookup(s.Kind, nil) // Serve tells of a kind that is not there
	warnOfOtherDigest(c, c.Args().First(), s.Digest, k.Describe())
	failures := log.New(c.App.ErrWriter, "", log.LstdFlags)
	return opened.Serve(c.Context, listener, contest.Serving{
		Thaw: c.Bool("thaw"), Warn: func(err error) { failures.Println(err) },
		Ready: func() {
			fmt.Fprintf(c.App.Writer, "http://%s/\n", listener.Addr())
			fmt.Fprintf(c.App.ErrWriter, "The contest runs from %v to %v. Ctrl-C stops serving it.\n", s.Start, s.End)
		},
	})
}

func runStandings(c *cli.Context, opened *contest.Contest) error {
	s, now := opened.Settings(), time.Now()
	at, err := now, error(nil)
	switch {
	case c.Bool("json") && c.Bool("csv"):
		return errors.New("choose --json or --csv")
	case c.String("at") == "lightning" && s.Lightning == 0:
		return errors.New("this contest has no lightning round: give --at a time")
	case c.String("at") == "lightning":
		at = s.Lightning.Time()
	case c.IsSet("at"):
		at, err = timeOf(c, "at", s.Start.Time())
	}
	if err == nil && at.After(now) {
		err = fmt.Errorf("%v is still to come", contest.Unix(at.Unix()))
	}
	if err != nil {
		return err
	}
	standings, err := opened.Standings(c.Context, at)
	switch {
	case err != nil:
		return err
	case c.Bool("csv"):
		until := min(contest.Unix(at.Unix()), s.End)
		return standings.WriteCSV(c.App.Writer, until, s.FinalityAt(until))
	case c.Bool("json"):
		return json.NewEncoder(c.App.Writer).Encode(standings)
	}
	fmt.Fprint(c.App.Writer, standings)
	if at.Before(s.End.Time()) {
		fmt.Fprintf(c.App.ErrWriter, "These are not final: the contest ends at %v.\n", s.End)
	}
	return nil
}

func runBackup(c *cli.Context, opened *contest.Contest) error {
	out, err := outOf(c)
	if err == nil {
		err = opened.Backup(c.Context, out)
	}
	if err == nil {
		fmt.Fprintln(c.App.Writer, out)
	}
	return err
}

func runRestore(c *cli.Context) error {
	args, err := operands(c, 2, 2)
	if err != nil {
		return err
	}
	earlier, err := contest.Restore(c.Context, args[0], args[1])
	if err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s holds the contest of %s.\n", args[0], args[1])
	if earlier != "" {
		fmt.Fprintf(c.App.Writer, "Its earlier store is in %s.\n", earlier)
	}
	return nil
}
