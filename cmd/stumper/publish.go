package main

import (
	"fmt"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus/gallery"
	"github.com/stumper/stumper/internal/text"
)

func publishCommand() *cli.Command {
	return &cli.Command{
		Name: "publish", Category: curateGroup, Usage: "write a public gallery and an archive of the problems",
		ArgsUsage: "CORPUS --out DIR",
		Description: "It prints which puzzle got which number. That list is not published.\n\n" +
			"Example: stumper publish round1 --out site --title 'Round 1' --blind",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write to `DIR`, replacing an earlier round there"},
			&cli.StringFlag{Name: "title", Value: "Problems", Usage: "head the page with `TEXT`"},
			&cli.StringFlag{Name: "intro", Usage: "show the plain text in `FILE` above the problems and the rules"},
			switchFlag("blind", "leave out style, level and hardness"),
			switchFlag("solutions", "include the keys"),
			guessableFlag(), fontFlag(),
		}, kindFlags(0)...),
		Action: runPublish,
	}
}

func runPublish(c *cli.Context) error {
	home, k, err := openCorpus(c)
	if err != nil {
		return err
	}
	out, err := outOf(c)
	if err != nil {
		return err
	}
	if err := checkSeed(c, home); err != nil && !c.Bool("solutions") {
		return err
	}
	round := gallery.Round{Dir: out, Title: c.String("title"), Blind: c.Bool("blind"), Solutions: c.Bool("solutions")}
	if round.Font, err = fontOf(c); err != nil {
		return err
	}
	if c.IsSet("intro") {
		const limit = 1 << 20
		round.Inputs = []string{c.String("intro")}
		if round.Intro, err = text.ReadProse(c.String("intro"), limit); err != nil {
			return err
		}
	}
	page, ids, err := gallery.Publish(c.Context, home, k, round)
	if err != nil {
		return asVerdict(err)
	}
	rows := [][]string{{"number", "id"}}
	for i, id := range ids {
		rows = append(rows, []string{strconv.Itoa(i + 1), string(id)})
	}
	keys := "without"
	if c.Bool("solutions") {
		keys = "WITH"
	}
	fmt.Fprintf(c.App.Writer, "%s\nPublished %s %s keys: %s\n", text.Table(rows), text.Count(len(ids), "problem"), keys,
		page)
	warnOfOldLevels(c, home, k)
	return nil
}
