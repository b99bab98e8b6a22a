package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/kind"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name: "export", Category: otherGroup, Usage: "write a crease pattern as FOLD, as a printable SVG or as a solution",
		ArgsUsage: "SOLUTION --out FILE",
		Description: "SOLUTION may be a FOLD crease pattern. If paper can fold it, each crease is a mountain or valley.\n\n" +
			"Example: stumper export puzzles/solutions/ID.txt --out pattern.fold",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write to `FILE`, ending in .fold, .svg or .txt"},
			switchFlag("folded", "write the folded form, with the order of its layers, as .fold"),
		}, kindFlags(0)...),
		Action: runExport,
	}
}

func runExport(c *cli.Context) error {
	args, argsErr := operands(c, 1, 1)
	out, outErr := outOf(c)
	if err := errors.Join(argsErr, outErr, checkOut(c)); err != nil {
		return err
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	exporter, ok := in.handle.Rules().(kind.Folder)
	if !ok {
		return fmt.Errorf("export makes no sense for the kind %s", in.handle)
	}
	extension := strings.ToLower(filepath.Ext(out))
	if !slices.Contains(exporter.Extensions(), extension) {
		return fmt.Errorf("%s: the extension picks the format, and must be %s",
			out, strings.Join(exporter.Extensions(), " or "))
	}
	if c.Bool("folded") && extension != exporter.Extensions()[0] {
		return fmt.Errorf("--folded writes a %s file. For a picture, see render --paper", exporter.Extensions()[0])
	}
	solution, err := in.text()
	if err != nil {
		return err
	}
	e, _ := in.entry() // without one there is no recipe
	return save(c, out, func(w io.Writer) error {
		export := kind.Export{Design: solution, Recipe: e.Recipe, Extension: extension, Folded: c.Bool("folded")}
		note, err := exporter.Export(c.Context, w, export)
		if err != nil {
			return negative{in.blame(err)}
		}
		if note != "" {
			fmt.Fprintf(c.App.ErrWriter, "note: %s: %s\n", in.name(), note)
		}
		return nil
	})
}
