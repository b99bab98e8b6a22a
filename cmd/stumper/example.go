package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/docs/examples"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind/external"
)

func exampleCommand() *cli.Command {
	return &cli.Command{
		Name: "example", Category: otherGroup, ArgsUsage: "NAME",
		Usage: "write a whole puzzle to start from, or print a Python solver or an ant",
		Description: "NAME is puzzle, which writes a folder, or one of the files box.py, tetromino.py, origami.py and " +
			"forager.scm.\n\nExample: stumper example puzzle\n         stumper example box.py > main.py",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the puzzle to a new `DIR`", DefaultText: examples.PuzzleName},
		},
		Action: runExample,
	}
}

func runExample(c *cli.Context) error {
	names := slices.Insert(slices.Sorted(maps.Keys(examples.Files())), 0, "puzzle")
	args, err := operands(c, 1, 1)
	if err != nil {
		return fmt.Errorf("%w. NAME is %s", err, text.Alternatives(names))
	}
	content, isFile := examples.Files()[args[0]]
	switch {
	case args[0] == "puzzle" || args[0] == examples.PuzzleName:
		return writeExamplePuzzle(c, cmp.Or(c.String("out"), examples.PuzzleName))
	case !isFile:
		return fmt.Errorf("there is no example %q: choose %s", args[0], text.Alternatives(names))
	case c.IsSet("out"):
		return errors.New("--out is for the puzzle: a single file goes to standard output")
	}
	_, err = fmt.Fprint(c.App.Writer, content)
	return err
}

func writeExamplePuzzle(c *cli.Context, dir string) error {
	if isVacant, err := files.IsVacant(dir); err != nil || !isVacant {
		return fmt.Errorf("%s is in the way: choose a new folder with --out", dir)
	}
	if err := os.CopyFS(dir, examples.Puzzle()); err != nil {
		return err
	}
	folder := dir
	if !external.IsPath(dir) {
		folder = "./" + dir
	}
	solver := "python3 " + text.ShellWord(filepath.Join(dir, "buggy.py"))
	fmt.Fprintf(c.App.Writer, "%s has a puzzle of colouring graphs, in Python. Its puzzle.yaml names the programs.\n%s",
		dir,
		text.Table([][]string{
			{"  Make hard problems:", "stumper generate --kind " + text.ShellWord(folder) + " --count 6 --out hard"},
			{"  Find a solver's bug:", "stumper stump --kind " + text.ShellWord(folder) + " --against " +
				text.ShellWord(solver) + " --out bugs"},
		}))
	return nil
}
