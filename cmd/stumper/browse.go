package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus/gallery"
)

func browseCommand() *cli.Command {
	return &cli.Command{
		Name: "browse", Category: curateGroup, Usage: "write a private gallery of a corpus, with its keys",
		ArgsUsage: "CORPUS",
		Description: "It prints the path of the page to open. Ticking puzzles there gives the pick command.\n\n" +
			"Example: stumper browse puzzles",
		Flags:  kindFlags(0),
		Action: orRound(runBrowse, browseRound),
	}
}

func runBrowse(c *cli.Context) error {
	home, k, err := openToShow(c)
	if err != nil {
		return err
	}
	page, err := gallery.Browse(c.Context, home, k)
	if err != nil {
		return asVerdict(err)
	}
	fmt.Fprintln(c.App.Writer, page)
	warnOfOldLevels(c, home, k)
	return nil
}
