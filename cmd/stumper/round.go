package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// orRound makes a command for a corpus do something else for a published round.
func orRound(forCorpus cli.ActionFunc, forRound func(*cli.Context, *corpus.Round) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if _, err := corpus.Open(c.Args().First()); c.NArg() != 1 || !errors.Is(err, corpus.ErrNotCorpus) {
			return forCorpus(c)
		}
		round, err := corpus.OpenRound(c.Args().First())
		if errors.Is(err, corpus.ErrNotRound) {
			return forCorpus(c)
		} else if err != nil {
			return err
		}
		if _, err := kindFor(c, round.Dir, round); err != nil && !errors.Is(err, kind.ErrUnknown) {
			return err
		}
		return forRound(c, round)
	}
}

func listRound(c *cli.Context, r *corpus.Round) error {
	switch field := c.String("sort"); field {
	case "slot":
	case "size", "bytes", "solution_size":
		slices.SortStableFunc(r.Problems, func(a, b corpus.RoundProblem) int { return a.SolutionSize - b.SolutionSize })
	default:
		return fmt.Errorf("a published round sorts only by size, not by %q", field)
	}
	if c.Bool("json") {
		for _, p := range r.Problems {
			if err := json.NewEncoder(c.App.Writer).Encode(p); err != nil {
				return err
			}
		}
		return nil
	}
	rows := [][]string{{"file", "style", "level", "bytes"}}
	for _, p := range r.Problems {
		style, level := cmp.Or(string(p.Style), "-"), cmp.Or(string(p.Level), "-")
		rows = append(rows, []string{p.File, style, level, strconv.Itoa(p.SolutionSize)})
	}
	fmt.Fprint(c.App.Writer, text.Table(rows))
	return nil
}

func verifyRound(c *cli.Context, r *corpus.Round) error {
	if c.Bool("attack") {
		return fmt.Errorf("%s is a published round: --attack needs its corpus", r.Dir)
	}
	if err := faultsIn(r.Dir, r.Verify()); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s is whole: a published round of %s\n", r.Dir, text.Count(len(r.Problems), "problem"))
	return nil
}

func browseRound(c *cli.Context, r *corpus.Round) error {
	page := filepath.Join(r.Dir, "index.html")
	if !files.Exists(page) {
		return fmt.Errorf("%s is a round's archive, which has no page: stumper render draws its problems", r.Dir)
	}
	fmt.Fprintln(c.App.Writer, page)
	return nil
}
