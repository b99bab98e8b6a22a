package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus/problempackage"
	"github.com/stumper/stumper/internal/text"
)

func packageCommand() *cli.Command {
	return &cli.Command{
		Name: "package", Category: curateGroup, ArgsUsage: "CORPUS --out PATH",
		Usage: "write a corpus as a problem package for DOMjudge, Kattis and other judges",
		Description: "The package holds the keys. Before it is written, its validators are run as a judge would run " +
			"them.\n\n" +
			"Example: stumper package boxes --out boxpacking.zip --title 'Box packing'",
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "out", Usage: "write to `PATH`: a new folder, or a .zip to import, named in small letters and digits",
			},
			&cli.StringFlag{
				Name: "format", Value: string(problempackage.Current),
				Usage: "the `FORMAT`: 2025-09 for DOMjudge 9 and BAPCtools, or legacy for DOMjudge 8, Kattis and problemtools",
			},
			&cli.StringFlag{Name: "title", Usage: "the problem's `NAME`", DefaultText: "the kind's"},
			&cli.StringFlag{Name: "timeout", Value: "10s", Usage: "the judge allows a submission `TIME` for each test"},
			&cli.StringFlag{
				Name: "validator", Usage: "judge a built-in kind with the stumper in `FILE`, built for Linux",
				DefaultText: "this one",
			},
			guessableFlag(), folderFlag(),
		},
		Action: runPackage,
	}
}

func runPackage(c *cli.Context) error {
	home, k, err := openCorpus(c)
	out, outErr := outOf(c)
	timeout, timeoutErr := timeoutOf(c)
	self, selfErr := os.Executable()
	if err := errors.Join(err, outErr, timeoutErr, selfErr); err != nil {
		return err
	}
	if err := checkSeed(c, home); err != nil {
		return err
	}
	catchInterrupt(c)
	if err := problempackage.Write(c.Context, home, k, out, problempackage.Options{
		Title: c.String("title"), TimeLimit: timeout, Format: problempackage.Format(c.String("format")),
		Validator: cmp.Or(c.String("validator"), self), Note: func(note string) { fmt.Fprintln(c.App.ErrWriter, note) },
	}); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s has %s. It holds the keys: give it to the judge alone.\n", out,
		text.Count(len(home.Entries), "secret test"))
	if !regexp.MustCompile(`^[a-z0-9]+(\.zip)?$`).MatchString(filepath.Base(out)) {
		fmt.Fprintln(c.App.ErrWriter, "warning: judges want its name to have only small letters and digits")
	}
	return nil
}
