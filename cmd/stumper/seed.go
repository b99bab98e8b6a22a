package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
)

func seedCommand() *cli.Command {
	return &cli.Command{
		Name: "seed", Category: otherGroup, Usage: "print a fresh seed that cannot be guessed",
		Description: "The shards of one corpus must all use the same seed. Keep it as secret as the keys.\n\n" +
			"Example: stumper seed > seed.txt; stumper generate --seed-file seed.txt --shard 0/2 --out shards/0",
		Action: func(c *cli.Context) error {
			_, err := operands(c, 0, 0)
			if err == nil {
				fmt.Fprintln(c.App.Writer, corpus.NewSeed())
			}
			return err
		},
	}
}

// seedOf reads --seed or --seed-file.
func seedOf(c *cli.Context) (string, error) {
	if !c.IsSet("seed-file") {
		return c.String("seed"), nil
	}
	if c.IsSet("seed") {
		return "", errors.New("give --seed or --seed-file, not both")
	}
	seed, err := text.ReadFile(c.String("seed-file"), 1<<20)
	if seed = strings.TrimSpace(seed); err == nil && seed == "" {
		err = fmt.Errorf("%s is empty: stumper seed prints a seed", c.String("seed-file"))
	}
	return seed, err
}

const guessableName = "allow-guessable-seed"

// guessableFlag is for each command that hands out problems without their keys.
func guessableFlag() cli.Flag {
	return switchFlag(guessableName, "go on although the corpus's seed is so short that entrants could rebuild the keys")
}

// checkSeed is called by each such command before it writes or sends anything.
func checkSeed(c *cli.Context, home *corpus.Corpus) error {
	if err := home.CheckSeed(); err != nil && !c.Bool(guessableName) {
		return fmt.Errorf("%w. Run stumper generate again with a new --out and no --seed, or for shards with "+
			"a --seed-file that stumper seed wrote. If the keys need not be secret, add --%s", err, guessableName)
	}
	return nil
}
