package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/ants/language"
	"github.com/stumper/stumper/internal/text"
)

func antsCommand() *cli.Command {
	return &cli.Command{
		Name: "ants", Category: contestGroup, Usage: "run, program and design worlds for the ants of the ICFP Contest 2004",
		Description: "Example: stumper ants world --seed 1 > one.world\n" +
			"         stumper ants run one.world mine.scm yours.ant --out match.gif",
		Subcommands: []*cli.Command{
			antsRunCommand(),
			{
				Name: "compile", Usage: "print the brain of a source", ArgsUsage: "SOURCE",
				Description: "Example: stumper ants compile mine.scm --out mine.ant",
				Flags: []cli.Flag{
					switchFlag("debug", "keep asserts and traces, which only Stumper can run"),
					switchFlag("no-merge", "keep states apart that act alike"),
					&cli.StringFlag{Name: "out", Usage: "write the brain to `FILE`", DefaultText: "standard output"},
				},
				Action: runAntsCompile,
			},
			antsWorldCommand(),
			antsTournamentCommand(),
		},
		Action: helpOrSuggest,
	}
}

func matchSeedFlag() cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Value: 12345, Usage: "the whole number `N` that decides every flip"}
}

func roundsFlag() cli.Flag {
	return &cli.IntFlag{Name: "rounds", Value: ants.Rounds, Usage: "end a match after `N` rounds"}
}

// matchSeedOf keeps the low bits, which alone decide a match.
func matchSeedOf(c *cli.Context) uint32 { return uint32(c.Uint64("seed") & math.MaxUint32) }

func roundsOf(c *cli.Context, least int) (int, error) {
	const most = 1_000_000_000
	if rounds := c.Int("rounds"); least <= rounds && rounds <= most {
		return rounds, nil
	}
	return 0, fmt.Errorf("--rounds must be from %d to %d", least, most)
}

func readAntsFile[T any](c *cli.Context, path string, read func(string) (T, error)) (value T, err error) {
	in := input{path: path, stdin: c.App.Reader}
	content, err := in.textUpTo(ants.FileLimit)
	if err != nil {
		return value, err
	}
	value, err = read(content)
	return value, in.blame(err)
}

func brainOf(c *cli.Context, path string, o language.Options) (ants.Brain, error) {
	return readAntsFile(c, path, func(content string) (ants.Brain, error) { return language.Load(content, o) })
}

func runAntsCompile(c *cli.Context) error {
	args, err := operands(c, 1, 1)
	if err := errors.Join(err, checkOut(c)); err != nil {
		return err
	}
	o := language.Options{Debug: c.Bool("debug"), NoMerge: c.Bool("no-merge")}
	brain, err := readAntsFile(c, args[0], func(source string) (ants.Brain, error) { return language.Compile(source, o) })
	if err != nil {
		return err
	}
	if c.IsSet("out") {
		fmt.Fprintln(c.App.ErrWriter, text.Count(len(brain), "state"))
	}
	return emit(c, brain.String())
}

// asAssertion makes a failed assertion a negative answer.
func asAssertion(err error) error {
	if errors.As(err, new(ants.FailedAssertion)) {
		return negative{err}
	}
	return err
}
