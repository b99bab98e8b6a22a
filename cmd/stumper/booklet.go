package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus/booklet"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

func bookletCommand() *cli.Command {
	return &cli.Command{
		Name: "booklet", Category: curateGroup, Usage: "print a corpus as a PDF, to solve with paper and scissors",
		ArgsUsage: "CORPUS --out FILE.pdf",
		Description: "It has a page of rules, the puzzles at one true scale, and the answers at the back.\n\n" +
			"Example: stumper booklet puzzles --out class.pdf --page letter --no-answers",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write to `FILE`, ending in .pdf"},
			&cli.StringFlag{Name: "title", Value: "Puzzles", Usage: "head the first page with `TEXT`"},
			&cli.StringFlag{Name: "page", Value: string(booklet.A4), Usage: "print on paper of `SIZE` a4 or letter"},
			&cli.Float64Flag{
				Name: "scale", Usage: "make a cell, a tangram's unit or the origami square `MM` millimetres long",
				DefaultText: "the handiest that fits",
			},
			switchFlag("no-answers", "leave the answers out"),
			guessableFlag(), fontFlag(),
		}, kindFlags(0)...),
		Action: runBooklet,
	}
}

func runBooklet(c *cli.Context) error {
	home, k, openErr := openCorpus(c)
	out, outErr := outOf(c)
	font, fontErr := fontOf(c)
	if err := errors.Join(openErr, outErr, fontErr, checkOut(c)); err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(out), ".pdf") {
		return fmt.Errorf("%s: a booklet's name must end in .pdf", out)
	}
	if err := checkSeed(c, home); err != nil && c.Bool("no-answers") {
		return err
	}
	options := booklet.Options{
		Title: c.String("title"), Page: booklet.Page(strings.ToLower(c.String("page"))),
		NoAnswers: c.Bool("no-answers"), Scale: kind.Millimetres(c.Float64("scale")), Font: font,
	}
	var printed booklet.Result
	err := save(c, out, func(w io.Writer) (err error) {
		printed, err = booklet.Write(c.Context, w, home, k, options)
		return err
	})
	if err != nil {
		return asVerdict(err)
	}
	fmt.Fprintf(c.App.ErrWriter, "%s, on which %s is %g mm. Print it at actual size.\n",
		text.Count(printed.Pages, "page"), printed.Unit, printed.Scale)
	if printed.Unfoldable > 0 {
		fmt.Fprintf(c.App.ErrWriter,
			"note: real paper cannot fold %d of the keys. generate --paper makes only keys that fold\n", printed.Unfoldable)
	}
	return nil
}
