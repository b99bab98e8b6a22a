package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/foldfile"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// patternLimit leaves room for a FOLD file of the most facets, with a folded form in it too.
const patternLimit = 64 << 20

func layersCommand() *cli.Command {
	return &cli.Command{
		Name: "layers", Category: solveGroup, Usage: "say whether real paper can fold an origami", ArgsUsage: "FILE",
		Description: "FILE is a solution, or a FOLD or .cp crease pattern, whose mountains and valleys are kept.\n" +
			"It exits with 1 if paper cannot fold it, and with 3 if time runs out.\n\n" +
			"Example: stumper layers crane.fold --count",
		Flags: []cli.Flag{
			switchFlag("count", "count the orders that the layers can take"),
			switchFlag("json", "print the result as JSON"),
			&cli.StringFlag{Name: "timeout", Value: "5m", Usage: "stop the search after `TIME`"},
		},
		Action: runLayers,
	}
}

// layersReport has a nil Foldable if time ran out before that was known.
type layersReport struct {
	Foldable *bool  `json:"foldable"`
	States   string `json:"states,omitempty"`
	Facets   int    `json:"facets"`
	Clash    []int  `json:"clash,omitempty"`
	TimedOut bool   `json:"timed_out,omitempty"`
}

func runLayers(c *cli.Context) error {
	args, err := operands(c, 1, 1)
	if err != nil {
		return err
	}
	timeout, err := timeoutOf(c)
	if err != nil {
		return err
	}
	ctx, stop := context.WithTimeout(c.Context, timeout)
	defer stop()
	in := input{path: args[0], stdin: c.App.Reader}
	pattern, err := onTime(ctx, in.pattern)
	var found layers.Result
	if err == nil {
		options := layers.Options{Count: c.Bool("count"), Explain: true}
		found, err = onTime(ctx, func() (layers.Result, error) { return layers.Solve(ctx, pattern.Pattern, options) })
		err = in.blame(err)
	}
	report := layersReport{Facets: len(pattern.Facets), TimedOut: errors.Is(err, layers.ErrUnfinished)}
	if err != nil && !report.TimedOut {
		return err
	}
	if found.Foldable || !report.TimedOut {
		report.Foldable = &found.Foldable
	}
	if found.States != nil {
		report.States = found.States.String()
	}
	for _, facet := range found.Clash {
		report.Clash = append(report.Clash, pattern.Faces[facet])
	}
	slices.Sort(report.Clash)
	if c.Bool("json") {
		_ = json.NewEncoder(c.App.Writer).Encode(report) // the writer remembers a failure
	} else {
		fmt.Fprintln(c.App.Writer, report)
	}
	return report.outcome(in, len(pattern.Signs) > 0)
}

// onTime gives up on some work a moment after the context ends. Reading and checking a large pattern cannot
// stop halfway.
func onTime[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	const moment = 100 * time.Millisecond
	type outcome struct {
		result T
		err    error
	}
	late, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(moment, giveUp) })()
	done, finished := budget.UntilDone(late, func() (o outcome) {
		o.result, o.err = work()
		return o
	})
	if !finished {
		return result, layers.ErrUnfinished
	}
	return done.result, done.err
}

func (in input) pattern() (foldfile.Imported, error) {
	content, err := in.textUpTo(patternLimit)
	if err != nil {
		return foldfile.Imported{}, err
	}
	if foldfile.Is(content) {
		imported, err := foldfile.Read(content)
		return imported, in.blame(err)
	}
	origami, _ := all.Named("origami", nil) // it is bundled
	compiler := origami.(kind.Compiler)
	// Of the other designs, only a text of folds has letters.
	if isFolds := compiler.IsDesign(content) && strings.ContainsFunc(content, unicode.IsLetter); isFolds {
		if _, content, err = compiler.Compile(content); err != nil {
			return foldfile.Imported{}, in.blame(err)
		}
	}
	var own foldfile.Imported
	own.Solution, err = fold.ReadSolutionUpTo(strings.NewReader(content), patternLimit)
	for f := range own.Facets {
		own.Faces = append(own.Faces, f)
	}
	return own, in.blame(err)
}

func (r layersReport) String() string {
	facets := text.Count(r.Facets, "facet")
	switch {
	case r.Foldable == nil:
		return "undecided: " + facets
	case !*r.Foldable:
		return "not foldable: " + facets
	case r.States == "":
		return "foldable: " + facets
	case r.States == "1":
		return "foldable: " + facets + ", 1 state"
	}
	return "foldable: " + facets + ", " + r.States + " states"
}

func (r layersReport) outcome(in input, hasSigns bool) error {
	switch {
	case r.Foldable == nil:
		return undecided{in.blame(errors.New("time ran out before it was known whether paper can fold it. Raise --timeout"))}
	case r.TimedOut:
		return undecided{in.blame(errors.New("time ran out while its states were counted. Raise --timeout"))}
	case *r.Foldable:
		return nil
	}
	var numbers []string
	for _, facet := range r.Clash {
		numbers = append(numbers, strconv.Itoa(facet))
	}
	keeping := ""
	if hasSigns {
		keeping = " with these mountains and valleys"
	}
	return negative{in.blame(fmt.Errorf("facets %s clash: they have no order%s", strings.Join(numbers, ", "), keeping))}
}
