// Package library_test uses Stumper as a module of its own must. docs/library.md quotes it.
package library_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/library/subsets"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/corpus/gallery"
	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
	"github.com/stumper/stumper/kind/origami"
	"github.com/stumper/stumper/render"
	"github.com/stumper/stumper/score"
	"github.com/stumper/stumper/stump"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func Example_fold() {
	at := func(text string) fold.Point { return must(fold.ParsePoint(text)) }
	bottom := fold.Segment{A: at("0,0"), B: at("1,0")}
	sheet := must(fold.Sheet{}.Fold(
		fold.Along(at("0,1/2"), at("1,1/2")),                  // the top half comes down
		fold.Onto(at("1,0"), at("3/4,3/4")).OfFlap(at("1,1")), // one layer of a corner goes up
		fold.OntoEdge(at("0,1/2"), bottom, fold.NewRat(1, 4)), // a corner goes onto an edge
	))
	key := must(sheet.Turn(at("4,3"))).Shift(at("1,0")).Solution()

	problem := must(fold.Compile(key))
	estimate := score.Default().Estimate(problem, key.Size())
	result := solve.Solve(context.Background(), problem, solve.Options{})
	var picture strings.Builder
	check(render.Write(&picture, render.SVG, render.Answer(problem, result.Solution)))

	fmt.Printf("%d facets, hardness %.1f, exact %v, %.4s\n",
		len(key.Facets), estimate.Hardness, result.Verdict.Exact(), picture.String())
	// Output: 6 facets, hardness 0.7, exact true, <svg
}

func Example_anyKind() {
	ctx := context.Background()
	box := must(all.Named("box", kind.Values{"mirror": "true"}))
	problem := must(box.Read("3 2\n0 0 1 0 0 1\n0 0 1 0 0 1\n"))

	mine := must(problem.Check(ctx, "0 0 0 0\n"))
	attempt := box.Solve(ctx, problem, kind.Effort{Steps: 1_000_000})
	var picture strings.Builder
	check(render.Write(&picture, render.SVG, problem.Draw(attempt.Answer)))

	fmt.Println(mine.Summary)
	fmt.Println(attempt.Verdict.Summary, attempt.Verdict.Compare(mine) > 0)
	// Output:
	// 1 of 2 items, on 3 of 6 cells
	// 2 of 2 items, on 6 of 6 cells true
}

func Example_byHand() {
	triangle := fold.Problem{Silhouette: []fold.Ring{{fold.Pt(0, 0), fold.Pt(1, 1), fold.Pt(1, 0)}}}
	fmt.Printf("%.21s\n", triangle.Validate())

	triangle.Silhouette[0] = fold.Ring{fold.Pt(0, 0), fold.Pt(1, 0), fold.Pt(1, 1)}
	key := must(fold.Sheet{}.Fold(fold.Onto(fold.Pt(0, 1), fold.Pt(1, 0)))).Solution()
	fmt.Println(triangle.Validate(), fold.Judge(triangle, key).Exact())
	// Output:
	// ring 1 runs clockwise
	// <nil> true
}

func Example_export() {
	middle := fold.Segment{A: must(fold.ParsePoint("1/2,0")), B: must(fold.ParsePoint("1/2,1"))}
	key := must(fold.FromCreases([]fold.Segment{middle}))

	var back fold.Solution
	check(json.Unmarshal(must(json.Marshal(key)), &back))
	fmt.Println(string(must(json.Marshal(middle))), back.String() == key.String())

	var pattern strings.Builder
	check(origami.WriteFOLD(&pattern, key)) // or WriteSVG, to print
	fmt.Printf("%.16s\n", pattern.String())
	// Output:
	// {"A":{"X":"1/2","Y":"0"},"B":{"X":"1/2","Y":"1"}} true
	// {"file_spec":1.2
}

func Example_ownKind() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "subsets"))
	defer os.RemoveAll(dir)
	puzzles, site, results := filepath.Join(dir, "puzzles"), filepath.Join(dir, "site"), filepath.Join(dir, "results")

	made := must(generate.Run(ctx, generate.Options{
		Custom: subsets.Kind{}, Dir: puzzles, Count: 6, Settings: corpus.Settings{Level: kind.Mixed},
	}))
	handle := kind.HandleOf(subsets.Kind{})
	_, published, err := gallery.Publish(ctx, made.Corpus, handle, gallery.Round{Dir: site})
	check(err)
	report := must(bench.Run(ctx, bench.Options{Dir: puzzles, Kind: handle, Timeout: time.Minute, Out: results}))

	fmt.Println(len(published), "published, with", len(made.Corpus.Verify(handle)), "faults")
	for i, e := range made.Corpus.Entries[:3] {
		fmt.Println(e.Level, report.Results[i].Verdict)
	}
	// Output:
	// 6 published, with 0 faults
	// easy exact
	// medium exact
	// hard exact
}

func Example_stump() {
	dir := must(os.MkdirTemp("", "cases"))
	defer os.RemoveAll(dir)

	report := must(stump.Run(context.Background(), stump.Options{
		Kind: must(all.Named("box", nil)), Against: "first-fit", Budget: 10 * time.Second, Out: dir,
	}))
	fmt.Println(len(report.Failures), "case, on which the answer is", report.Failures[0].Verdict)
	// Output: 1 case, on which the answer is partial
}
