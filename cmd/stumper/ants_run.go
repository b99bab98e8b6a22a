package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/ants/language"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

func antsRunCommand() *cli.Command {
	return &cli.Command{
		Name: "run", Usage: "play a match", ArgsUsage: "WORLD RED BLACK",
		Description: "RED and BLACK are brains or sources. A failed assertion stops the match, and exits with 1.\n\n" +
			"Example: stumper ants run one.world mine.scm yours.ant --out match.gif --every 500",
		Flags: []cli.Flag{
			matchSeedFlag(), roundsFlag(), switchFlag("json", "print the result as JSON"),
			switchFlag("dump", "print every cell after every round, as the contest's trace has it"),
			&cli.StringFlag{Name: "out", Usage: "draw the end to `FILE`.png, or the match to FILE.gif"},
			&cli.IntFlag{Name: "every", Usage: "give a GIF a frame every `N` rounds", DefaultText: "a hundredth of them"},
			switchFlag("markers", "draw the markers too"),
			&cli.IntFlag{Name: "ant", Usage: "print the traces of only the ant with this `ID`", DefaultText: "all"},
		},
		Action: runMatch,
	}
}

func runMatch(c *cli.Context) error {
	args, argsErr := operands(c, 3, 3)
	rounds, roundsErr := roundsOf(c, 0)
	every, everyErr := frameStepOf(c, rounds)
	if err := errors.Join(argsErr, roundsErr, everyErr, checkOut(c)); err != nil {
		return err
	}
	m, err := matchOf(c, args)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.App.Writer)
	traces := bufio.NewWriter(c.App.ErrWriter)
	if !c.Bool("json") && !c.Bool("dump") { // those must stay alone on standard output
		traces = out
	}
	m.OnTrace = func(s ants.DebugEvent) {
		if !c.IsSet("ant") || c.Int("ant") == s.Ant {
			fmt.Fprintf(traces, "%s: %s\n", s, s.Action.Message)
		}
	}
	var film ants.Animation
	failure := watch(c, m, rounds, out, every, &film)
	if failure == nil {
		printResult(c, out, m.Result())
	}
	if err := errors.Join(traces.Flush(), out.Flush()); err != nil {
		return err
	}
	// A picture shows where an assertion failed, too.
	return errors.Join(asAssertion(failure), savePictureOf(c, m, &film, every > 0))
}

// frameStepOf returns the rounds between frames, or 0 if there is no animation.
func frameStepOf(c *cli.Context, rounds int) (int, error) {
	const frames = 100
	every := max(rounds/frames, 1)
	if c.IsSet("every") {
		every = c.Int("every")
	}
	switch extension := strings.ToLower(filepath.Ext(c.String("out"))); {
	case c.Bool("json") && c.Bool("dump"):
		return 0, errors.New("choose --json or --dump")
	case c.IsSet("out") && extension != ".gif" && extension != ".png":
		return 0, fmt.Errorf("%s: the extension picks the format, and must be .png or .gif", c.String("out"))
	case extension != ".gif" && c.IsSet("every"):
		return 0, errors.New("--every is for a GIF: give --out FILE.gif")
	case extension != ".gif":
		return 0, nil
	case every < 1 || (rounds+every-1)/every >= ants.MaxFrames:
		return 0, fmt.Errorf("a GIF may have %d frames: raise --every to %d, or lower --rounds",
			ants.MaxFrames, max((rounds+ants.MaxFrames-2)/(ants.MaxFrames-1), 1))
	}
	return every, nil
}

func matchOf(c *cli.Context, args []string) (*ants.Match, error) {
	world, worldErr := readAntsFile(c, args[0], ants.ReadWorld)
	red, redErr := brainOf(c, args[1], language.Options{Debug: true})
	black, blackErr := brainOf(c, args[2], language.Options{Debug: true})
	if err := errors.Join(worldErr, redErr, blackErr); err != nil {
		return nil, err
	}
	m, err := ants.NewMatch(world, red, black, matchSeedOf(c))
	if err != nil {
		return nil, err
	}
	if r := m.Result(); c.IsSet("ant") && (c.Int("ant") < 0 || c.Int("ant") >= r.RedAlive+r.BlackAlive) {
		return nil, fmt.Errorf("--ant must be from 0 to %d in this world", r.RedAlive+r.BlackAlive-1)
	}
	return m, nil
}

func painterOf(c *cli.Context, m *ants.Match) *ants.Painter {
	p := m.Painter()
	p.Markers = c.Bool("markers")
	return p
}

// watch plays a match, and stops for each round of a dump and each frame of an animation.
func watch(c *cli.Context, m *ants.Match, rounds int, out io.Writer, every int, film *ants.Animation) (err error) {
	stride := cmp.Or(every, rounds)
	if c.Bool("dump") {
		stride = 1
		fmt.Fprintln(out, "random seed:", c.Uint64("seed"))
	}
	var painter *ants.Painter
	if every > 0 {
		painter = painterOf(c, m)
	}
	var dump []byte
	for {
		isOver := err != nil || m.Round() == rounds
		if c.Bool("dump") && err == nil {
			dump = m.AppendDump(dump[:0])
			if _, err := out.Write(dump); err != nil {
				return err
			}
		}
		if every > 0 && (isOver || m.Round()%every == 0) {
			film.Add(painter.Paint())
		}
		if isOver {
			return err
		}
		err = m.Play(c.Context, min(stride, rounds-m.Round()))
	}
}

func printResult(c *cli.Context, out io.Writer, r ants.Result) {
	switch {
	case c.Bool("dump"):
	case c.Bool("json"):
		_ = json.NewEncoder(out).Encode(r) // the flush tells of a failure
	default:
		fmt.Fprintf(out, "%s: red has %d food and %s, and black %d food and %s.\n", outcomeOf(r),
			r.RedFood, text.Count(r.RedAlive, "ant"), r.BlackFood, text.Count(r.BlackAlive, "ant"))
	}
}

func outcomeOf(r ants.Result) string {
	switch {
	case r.RedFood > r.BlackFood:
		return "Red wins"
	case r.RedFood < r.BlackFood:
		return "Black wins"
	}
	return "It is a draw"
}

func savePictureOf(c *cli.Context, m *ants.Match, film *ants.Animation, isFilm bool) error {
	switch {
	case !c.IsSet("out"):
		return nil
	case isFilm:
		return files.Save(c.String("out"), film.Write)
	}
	return files.Save(c.String("out"), func(w io.Writer) error { return png.Encode(w, painterOf(c, m).Paint()) })
}
