package main

import (
	"cmp"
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
		Name: "package", Category: curateGroup, ArgsUsage: "CORPUS",
		Usage: "write a corpus as a problem package for DOMjudge and other judges",
		Description: "It has the Problem Package Format, version 2025-09, and holds the keys.\n\n" +
			"Example: stumper package boxes --out boxpacking --title 'Box packing'",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the package to a new `DIR`, named in small letters and digits"},
			&cli.StringFlag{Name: "title", Usage: "the problem's `NAME`", DefaultText: "the kind's"},
			&cli.StringFlag{Name: "timeout", Value: "10s", Usage: "allow `TIME` for each test"},
			&cli.StringFlag{Name: "validator", Usage: "judge with the stumper in `FILE`, built for Linux",
				DefaultText: "this one"},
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
	if err := cmp.Or(err, outErr, timeoutErr, selfErr); err != nil {
		return err
	}
	if err := checkSeed(c, home); err != nil {
		return err
	}
	o := problempackage.Options{Title: c.String("title"), TimeLimit: timeout,
		Validator: cmp.Or(c.String("validator"), self)}
	if err := problempackage.Write(home, k, out, o); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s has %s. It holds the keys: give it to the judge alone.\n", out,
		text.Count(len(home.Entries), "secret test"))
	if !regexp.MustCompile(`^[a-z0-9]+$`).MatchString(filepath.Base(out)) {
		fmt.Fprintln(c.App.ErrWriter, "warning: judges want the folder's name to have only small letters and digits")
	}
	return nil
}
