package main

import (
	"cmp"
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
		Name: "export", Category: otherGroup, Usage: "write a crease pattern as FOLD or as a printable SVG",
		ArgsUsage: "SOLUTION --out FILE",
		Description: "A key in its corpus gets mountain and valley where its fold history settles them.\n\n" +
			"Example: stumper export puzzles/solutions/ID.txt --out pattern.fold",
		Flags: append([]cli.Flag{&cli.StringFlag{Name: "out", Usage: "write to `FILE`, ending in .fold or .svg"}},
			kindFlags(0)...),
		Action: runExport,
	}
}

func runExport(c *cli.Context) error {
	args, argsErr := operands(c, 1, 1)
	out, outErr := outOf(c)
	if err := cmp.Or(argsErr, outErr, checkOut(c)); err != nil {
		return err
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	exporter, ok := in.kind.(kind.Exporter)
	if !ok {
		return fmt.Errorf("export makes no sense for the kind %s", in.handle)
	}
	extension := strings.ToLower(filepath.Ext(out))
	if !slices.Contains(exporter.Extensions(), extension) {
		return fmt.Errorf("%s: the extension picks the format, and must be %s",
			out, strings.Join(exporter.Extensions(), " or "))
	}
	solution, err := in.text()
	if err != nil {
		return err
	}
	e, _ := in.entry() // without one there is no recipe
	return save(c, out, func(w io.Writer) error {
		if err := exporter.Export(w, extension, solution, e.Recipe); err != nil {
			return negative{in.blame(err)}
		}
		return nil
	})
}
