package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/ants/language"
	"github.com/stumper/stumper/ants/worlds"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
)

// confirmingSeeds are played in both colours on a world that a search has found.
const confirmingSeeds = 20

func antsWorldCommand() *cli.Command {
	return &cli.Command{
		Name: "world", Usage: "print a world within the contest's rules, or search for one that upsets a favourite",
		Description: "A search ends early if its world wins nearly always. Ctrl-C takes the best so far.\n\n" +
			"Example: stumper ants world --for mine.scm --against champion.ant > upset.world",
		Flags: []cli.Flag{
			&cli.Uint64Flag{Name: "seed", Usage: "the whole number `N` that decides the world", DefaultText: "a random one"},
			&cli.StringFlag{Name: "for", Usage: "search for a world on which `BRAIN` does best, in both colours"},
			&cli.StringFlag{Name: "against", Usage: "the `BRAIN` that it plays"},
			&cli.StringFlag{Name: "timeout", Value: "5m", Usage: "search for each world for `TIME`"},
			&cli.IntFlag{Name: "matches", Usage: "search for about `N` matches instead, so that a seed gives one world"},
			roundsFlag(), coresFlag(),
			&cli.IntFlag{Name: "count", Value: 1, Usage: "make a set of `N` worlds"},
			&cli.StringFlag{Name: "out", Usage: "write the set to `DIR`, with previews and a contact sheet"},
		},
		Action: runWorld,
	}
}

func runWorld(c *cli.Context) error {
	_, argsErr := operands(c, 0, 0)
	upset, upsetErr := upsetOf(c)
	timeout, timeoutErr := timeoutOf(c)
	if err := errors.Join(argsErr, upsetErr, timeoutErr); err != nil {
		return err
	}
	const readableSeeds = 1 << 40
	seed, origin := c.Uint64("seed"), ""
	if !c.IsSet("seed") {
		seed = rand.Uint64N(readableSeeds)
	}
	design := func(number int) (ants.World, string, error) {
		own := seed + uint64(number-1)
		if upset.For == nil {
			return worlds.Random(own), fmt.Sprint("seed ", own), c.Err()
		}
		upset.Seed = own
		return searchWorld(c, upset, timeout)
	}
	if upset.For != nil {
		origin = fmt.Sprintf(", for the brain %s against %s",
			corpus.IDOf(upset.For.String()), corpus.IDOf(upset.Against.String()))
	}
	catchInterrupt(c)
	if !c.IsSet("out") {
		return printWorld(c, design)
	}
	origin = fmt.Sprint("--seed ", seed, origin)
	set := worlds.Set{Dir: c.String("out"), Count: c.Int("count"), Origin: origin, Make: design}
	set.Inputs = []string{c.String("for"), c.String("against")}
	if err := set.Write(); err != nil {
		return asAssertion(err)
	}
	fmt.Fprintf(c.App.Writer, "%s in %s. Look at %[2]s/sheet.png\n", text.Count(set.Count, "world"), set.Dir)
	return nil
}

func printWorld(c *cli.Context, design func(int) (ants.World, string, error)) error {
	if c.Int("count") != 1 {
		return errors.New("--count needs --out DIR")
	}
	w, _, err := design(1)
	if err == nil {
		fmt.Fprint(c.App.Writer, w)
	}
	return asAssertion(err)
}

// upsetOf has no brains unless a search is asked for.
func upsetOf(c *cli.Context) (u worlds.Upset, err error) {
	switch {
	case !slices.ContainsFunc([]string{"for", "against", "timeout", "matches", "rounds"}, c.IsSet):
		return u, nil
	case !c.IsSet("for") || !c.IsSet("against"):
		return u, errors.New("a search needs both --for and --against")
	case c.IsSet("matches") && c.Int("matches") < 1:
		return u, errors.New("--matches must be at least 1")
	}
	var forErr, againstErr, roundsErr, jobsErr error
	u.For, forErr = brainOf(c, c.String("for"), language.Options{})
	u.Against, againstErr = brainOf(c, c.String("against"), language.Options{})
	u.Rounds, roundsErr = roundsOf(c, 1)
	u.Jobs, jobsErr = coresOf(c)
	u.Matches = c.Int("matches")
	return u, errors.Join(forErr, againstErr, roundsErr, jobsErr)
}

func searchWorld(c *cli.Context, u worlds.Upset, timeout time.Duration) (w ants.World, caption string, err error) {
	const betweenLines = 15 * time.Second
	ctx, told := c.Context, time.Now()
	if err := ctx.Err(); err != nil {
		return w, "", err
	}
	if c.IsSet("timeout") || u.Matches == 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, timeout)
		defer stop()
	}
	u.Progress = func(matches int, best worlds.Record) {
		if time.Since(told) > betweenLines {
			told = time.Now()
			fmt.Fprintf(c.App.ErrWriter, "after %d matches, the best world has won %d of %d\n",
				matches, best.Won, best.Matches())
		}
	}
	if w, err = u.Search(ctx); err != nil {
		return w, "", err
	}
	r, err := u.Confirm(context.WithoutCancel(ctx), w, confirmingSeeds)
	if err != nil {
		return w, "", err
	}
	fmt.Fprintf(c.App.ErrWriter,
		"On %d fresh seeds in both colours, %s won %d, drew %d and lost %d, with %d food to %d on average.\n",
		confirmingSeeds, c.String("for"), r.Won, r.Drawn, r.Lost, r.Food/r.Matches(), r.FoeFood/r.Matches())
	return w, fmt.Sprintf("won %d of %d", r.Won, r.Matches()), nil
}
