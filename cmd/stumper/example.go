package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/docs/examples"
	"github.com/stumper/stumper/internal/text"
)

func exampleCommand() *cli.Command {
	return &cli.Command{
		Name: "example", Category: otherGroup, ArgsUsage: "NAME",
		Usage:       "print a file to start from: a Python solver, or an ant",
		Description: "NAME is box.py, tetromino.py, origami.py or forager.scm.\n\nExample: stumper example box.py > main.py",
		Action: func(c *cli.Context) error {
			args, err := operands(c, 1, 1)
			if err != nil {
				return err
			}
			content, isKnown := examples.Files()[args[0]]
			if !isKnown {
				return fmt.Errorf("there is no example %q: choose %s", args[0],
					text.Alternatives(slices.Sorted(maps.Keys(examples.Files()))))
			}
			_, err = fmt.Fprint(c.App.Writer, content)
			return err
		},
	}
}
