package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/outline"
	"github.com/stumper/stumper/internal/geom"
)

func outlineCommand() *cli.Command {
	return &cli.Command{
		Name: "outline", Category: designGroup, Usage: "print a key that folds the square into a drawing or a letter",
		ArgsUsage: "FILE",
		Description: "FILE is a picture of # and dots, or a problem at any scale. The shape is folded as large as\n" +
			"can be found in the time. Ctrl-C takes the largest so far.\n\n" +
			"Example: stumper outline --text A --out a.txt",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "text", Usage: "fold one `LETTER` or digit of a block font, in place of a file"},
			&cli.IntFlag{Name: "max-size", Value: fold.SizeLimit, Usage: "let the key have at most `BYTES`"},
			&cli.StringFlag{Name: "timeout", Value: "10s", Usage: "try larger sizes for `TIME`"},
			coresFlag(),
			&cli.StringFlag{Name: "out", Usage: "write the key to `FILE`", DefaultText: "standard output"},
		},
		Action: runOutline,
	}
}

func runOutline(c *cli.Context) error {
	timeout, timeoutErr := timeoutOf(c)
	jobs, jobsErr := coresOf(c)
	if err := errors.Join(timeoutErr, jobsErr, checkOut(c)); err != nil {
		return err
	}
	size, least := c.Int("max-size"), fold.Sheet{}.Solution().Size()
	if size < least || size > fold.SizeLimit {
		return fmt.Errorf("--max-size must be from %d to %d", least, fold.SizeLimit)
	}
	shape, err := shapeOf(c)
	if err != nil {
		return err
	}
	catchInterrupt(c)
	ctx, stop := context.WithTimeout(c.Context, timeout)
	defer stop()
	found, err := outline.Fold(ctx, shape, outline.Options{MaxSize: size, Jobs: jobs})
	if errors.Is(err, outline.ErrNotFound) {
		return negative{fmt.Errorf("%w. A longer --timeout may also help", err)}
	} else if err != nil {
		return err
	}
	_, far := geom.Bounds(found.Key.Destination)
	fmt.Fprintf(c.App.ErrWriter, "folded at a scale of %s: %s of the paper wide and %s high, in %d bytes\n",
		found.Scale, far.X, far.Y, found.Key.Size())
	return emit(c, found.Key.String())
}

func shapeOf(c *cli.Context) (fold.Problem, error) {
	const limit = 2 << 20 // that of a problem
	if c.IsSet("text") {
		if c.NArg() > 0 {
			return fold.Problem{}, errors.New("give a file or --text, not both")
		}
		return outline.Character(c.String("text"))
	}
	args, err := operands(c, 1, 1)
	if err != nil {
		return fold.Problem{}, err
	}
	in := input{path: args[0], stdin: c.App.Reader}
	content, err := in.textUpTo(limit)
	if err != nil {
		return fold.Problem{}, err
	}
	shape, err := outline.Read(content)
	return shape, in.blame(err)
}
