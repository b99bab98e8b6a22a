package stump

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
	"github.com/stumper/stumper/kind/judge"
)

// bug is a solver that is right but for one fault. It is given a solver that is right.
type bug struct {
	kind kind.Name
	name string
	// size is the largest that its shrunk case may have.
	size  int
	solve func(problem string, right func(string) string) string
}

func origamiOf(problem string) fold.Problem {
	p, _ := fold.ReadProblem(strings.NewReader(problem))
	return p
}

// failsIf gives no answer to some problems.
func failsIf(isBeyond func(problem string) bool) func(string, func(string) string) string {
	return func(problem string, right func(string) string) string {
		if isBeyond(problem) {
			return ""
		}
		return right(problem)
	}
}

func misreads(pattern, as string) func(string, func(string) string) string {
	return func(problem string, right func(string) string) string {
		return right(regexp.MustCompile(pattern).ReplaceAllString(problem, as))
	}
}

func miswrites(pattern, as string) func(string, func(string) string) string {
	return func(problem string, right func(string) string) string {
		return regexp.MustCompile(pattern).ReplaceAllString(right(problem), as)
	}
}

func itemsOf(problem string) (items []string) {
	for line := range text.Lines(problem) {
		if line.Number > 1 && line.Words[0] != "blocked" {
			items = append(items, strings.Join(line.Words, " "))
		}
	}
	return items
}

func tangramOf(problem string) (p struct {
	Shape         [][2]float64
	Holes, Pieces [][][2]float64
}) {
	_ = json.Unmarshal([]byte(problem), &p)
	return p
}

var bugs = []bug{
	{"origami", "int64", 150, func(problem string, right func(string) string) string {
		for _, number := range regexp.MustCompile(`\d+`).FindAllString(problem, -1) {
			if _, err := strconv.ParseInt(number, 10, 64); err != nil {
				panic(err)
			}
		}
		return right(problem)
	}},
	{"origami", "minus", 150, misreads(`-`, "")},
	{"origami", "holes", 600, failsIf(func(p string) bool { return len(origamiOf(p).Silhouette) > 1 })},
	{"origami", "hull", 150, func(problem string, right func(string) string) string {
		p := origamiOf(problem)
		if !p.Convex() {
			return right(fold.Problem{Silhouette: []fold.Ring{geom.Hull(p.Silhouette...)}}.String())
		}
		return right(problem)
	}},
	{"origami", "corners", 400, failsIf(func(p string) bool { return len(origamiOf(p).Silhouette[0]) > 16 })},
	{"origami", "hangs", 300, func(problem string, right func(string) string) string {
		if len(origamiOf(problem).Skeleton) > 12 {
			time.Sleep(time.Minute)
		}
		return right(problem)
	}},
	{"box", "blocked", 30, misreads(`blocked.*\n`, "")},
	{"box", "walls", 30, failsIf(func(p string) bool { return strings.Contains(p, "blocked") })},
	{"box", "sides", 30, misreads(`^(\d+) (\d+)`, "$2 $1")},
	{"box", "turns", 30, miswrites(`(?m)^(\d+) 3`, "$1 1")},
	{"box", "twins", 30, failsIf(func(p string) bool {
		items := slices.DeleteFunc(itemsOf(p), func(item string) bool { return len(item) < len("0 0 1 0 0 1") })
		return len(slices.Compact(slices.Sorted(slices.Values(items)))) < len(items)
	})},
	{"box", "many", 30, failsIf(func(p string) bool { return len(itemsOf(p)) > 8 })},
	{"tetromino", "caps", 120, misreads(`(?s)\n\n.*`, "\n")},
	{"tetromino", "zero", 120, misreads(`(?m)^\d+ 0\n`, "")},
	{"tetromino", "table", 120, miswrites(`(?m)^17 `, "19 ")},
	{"tetromino", "greedy", 120, func(problem string, _ func(string) string) string {
		k := named("tetromino")
		p, _ := k.Read(problem)
		return k.(kind.Baselined).Baselines()["greedy"](p)
	}},
	{"tetromino", "mask", 120, failsIf(func(p string) bool {
		return strings.Count(strings.Split(p, "\n\n")[0],
			"1") > 64
	})},
	{"tangram", "flips", 700, miswrites(`true`, "false")},
	{"tangram", "holes", 700, failsIf(func(p string) bool { return len(tangramOf(p).Holes) > 0 })},
	{"tangram", "digits", 700, miswrites(`(\.\d\d\d)\d+`, "$1")},
	{"tangram", "many", 700, failsIf(func(p string) bool { return len(tangramOf(p).Pieces) > 7 })},
	{"tangram", "sides", 700, failsIf(func(p string) bool {
		return slices.ContainsFunc(tangramOf(p).Pieces, func(piece [][2]float64) bool { return len(piece) == 5 })
	})},
}

func named(name kind.Name) kind.Kind {
	k, _ := all.Named(name, nil)
	return k
}

// planted returns the command of a solver with some bugs, which is this test program.
func planted(name kind.Name, bugs ...string) string {
	program, _ := os.Executable()
	return fmt.Sprintf("mine=%s planted %s %s", text.ShellWord(program), name, strings.Join(bugs, " "))
}

func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "planted" {
		os.Exit(m.Run())
	}
	problem, _ := io.ReadAll(os.Stdin)
	fmt.Print(withBugs(named(kind.Name(os.Args[2])), os.Args[3:]...)(string(problem)))
}

// withBugs returns a kind's solver with some of the bugs.
func withBugs(k kind.Kind, names ...string) func(problem string) string {
	solve := func(problem string) string {
		p, err := k.Read(problem)
		if err != nil {
			return ""
		}
		return k.Solve(context.Background(), p, kind.Effort{Steps: 20_000_000}).Answer
	}
	for _, b := range bugs {
		if inner := solve; b.kind == k.Describe().Name && slices.Contains(names, b.name) {
			solve = func(problem string) string { return b.solve(problem, inner) }
		}
	}
	return solve
}

// BenchmarkPlanted gives the time to find and shrink each bug, and the size of its case.
func BenchmarkPlanted(b *testing.B) {
	for _, bug := range bugs {
		b.Run(string(bug.kind)+"/"+bug.name, func(b *testing.B) {
			for b.Loop() {
				r, err := Run(b.Context(), Options{Kind: named(bug.kind), Against: planted(bug.kind, bug.name)})
				if err != nil || len(r.Failures) != 1 {
					b.Fatalf("got %+v, %v", r, err)
				}
				f := r.Failures[0]
				if f.Size > bug.size {
					b.Errorf("the case has size %d:\n%s", f.Size, f.Problem)
				}
				b.Log(f.Reason, f.Traits)
				b.ReportMetric(float64(f.Size), "size")
				b.ReportMetric(float64(r.Runs), "runs")
			}
		})
	}
}

// BenchmarkSlow compares the cases that a search finds with the slowest of as many draws of the full size.
// A case that lasts the longest run counts as that long.
func BenchmarkSlow(b *testing.B) {
	const longest = 20 * time.Second
	for _, o := range []Options{
		{Kind: named("origami"), MaxSize: 1200, Timeout: 2 * time.Second},
		{Kind: named("origami"), MaxSize: 500, Timeout: 500 * time.Millisecond},
		{Kind: named("box"), MaxSize: 250, Timeout: 200 * time.Millisecond},
	} {
		name := o.Kind.Describe().Name
		o.Against, o.Count, o.Budget, o.Jobs = planted(name), 3, 2*time.Minute, 2
		b.Run(fmt.Sprintf("%s-%d", name, o.MaxSize), func(b *testing.B) {
			r, err := Run(b.Context(), o)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(len(r.Failures)), "cases")
			b.ReportMetric(float64(r.Runs), "runs")
			b.StopTimer()
			_, err = run(b.Context(), o, judge.Options{}, func(s *session, ctx context.Context) error {
				times, draws := []time.Duration{r.Slowest}, []time.Duration{}
				for _, f := range r.Failures {
					c, _ := s.candidateOf(ctx, f.Problem, f.Key)
					t, _ := s.try(ctx, c, longest)
					times = append(times, t.result.Work())
				}
				for len(draws) < r.Runs {
					drawn := s.written(s.maker.DrawCase(o.MaxSize, s.rng))
					if c, isReady, _ := s.ready(ctx, drawn, func(candidate) bool { return true }); isReady {
						t, _ := s.try(ctx, c, longest)
						draws = append(draws, t.result.Work())
					}
				}
				slices.Sort(draws)
				b.Log("slowest found:", times, "slowest draws:", draws[len(draws)-3:], "median:", draws[len(draws)/2])
				b.ReportMetric(slices.Max(times).Seconds()/slices.Max(draws).Seconds(), "times-slower")
				return nil
			})
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
