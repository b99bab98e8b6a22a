package refold

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

var (
	tuneOn    = flag.String("problems", "", "the folder of problems that BenchmarkTune tunes on")
	tuneSteps = flag.Int64("steps", 300_000, "the limit of each of its runs")
)

// scaler multiplies a constant by a factor, and returns its new value and a function that puts the old one back.
type scaler func(factor float64) (value float64, undo func())

func scalerOf[T int | float64](constant *T) scaler {
	return func(factor float64) (float64, func()) {
		old := *constant
		scaled := float64(old) * factor
		if isWhole := T(1)/2 == 0; isWhole {
			scaled = math.Round(scaled)
		}
		*constant = T(scaled)
		return scaled, func() { *constant = old }
	}
}

func scalers() map[string]scaler {
	all := map[string]scaler{}
	for name, constant := range map[string]*int{
		"earlyFolds": &earlyFolds, "earlyFactor": &earlyFactor, "madePerPlace": &madePerPlace, "patience": &patience,
		"movesPerState": &movesPerState, "mostBest": &mostBest, "changesTried": &changesTried,
		"finishWidth": &finishWidth, "mostWaiting": &mostWaiting,
	} {
		all[name] = scalerOf(constant)
	}
	for name, constant := range map[string]*float64{
		"firstWidth": &firstWidth, "widthPower": &widthPower, "startsPerPlace": &startsPerPlace, "mostShare": &mostShare,
		"leastGain": &leastGain, "leadCost": &leadCost, "weightSpread": &weightSpread, "emphasisSpread": &emphasisSpread,
		"missGain": &missGain, "missDecay": &missDecay, "repairShare": &repairShare, "slip": &slip,
		"bareFactor": &bareFactor, "sharedWorth": &sharedWorth, "fixedShare": &fixedShare, "againChance": &againChance,
		"otherStartShare": &otherStartShare, "mostBehind": &mostBehind, "leastReplayGain": &leastReplayGain,
		"finishShare": &finishShare, "finishedCost": &finishedCost, "rimWeightSpread": &rimWeightSpread,
		"waitingOuterFactor": &waitingOuterFactor,
	} {
		all[name] = scalerOf(constant)
	}
	for i := range tunedWeights {
		all[fmt.Sprint("tunedWeights", i)] = scalerOf(&tunedWeights[i])
	}
	return all
}

// logSteps returns the logarithm of the steps for each problem. A miss counts as twice the limit.
func logSteps(b *testing.B, problems []fold.Problem) (logs []float64) {
	for i, p := range problems {
		meter, steps := budget.New(b.Context(), budget.Steps(*tuneSteps)), 2*budget.Steps(*tuneSteps)
		if s := skeleton.New(p, meter); s != nil {
			search := New(s, &task.Task{Problem: p}, nil, &skeleton.Hints{}, rand.New(rand.NewPCG(1, uint64(i))), meter)
			if search != nil && search.Run() == task.Solved {
				steps = meter.Used()
			}
		}
		logs = append(logs, math.Log(float64(steps)))
	}
	return logs
}

// BenchmarkTune tunes the constants one after another. It tries each a third lower and half higher, on the same
// problems and seeds, and keeps a change that saves steps by more than twice its standard error. It prints the
// values to copy into the source. Check them on other problems first:
//
//	stumper generate --level medium --min-size 1200 --count 200 --out tuning
//	go test ./fold/solve/internal/refold -run XXX -bench Tune -benchtime 1x -problems $PWD/tuning/problems
//
// A name after the slash, as in -bench Tune/patience, tunes one constant. The two that only decide what is
// handed to the search for creases have no effect here: BenchmarkPortfolio, in package solve, measures those.
func BenchmarkTune(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(*tuneOn, "*.txt")) // the pattern is well formed
	if *tuneOn == "" || len(paths) < 2 {
		b.Skip("-problems must name a folder of origami problems")
	}
	var problems []fold.Problem
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			b.Fatal(err)
		}
		p, err := fold.ReadProblem(file)
		if file.Close(); err != nil {
			b.Fatal(err)
		}
		problems = append(problems, p)
	}
	best, all := logSteps(b, problems), scalers()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		b.Run(name, func(b *testing.B) {
			for _, factor := range []float64{2.0 / 3, 1.5} {
				value, undo := all[name](factor)
				tried, changes := logSteps(b, problems), make([]float64, len(problems))
				for i := range tried {
					changes[i] = tried[i] - best[i]
				}
				mean, deviation := stat.MeanStdDev(changes, nil)
				b.ReportMetric(math.Exp(mean), fmt.Sprintf("steps-at-%.3g", value))
				if mean < -2*stat.StdErr(deviation, float64(len(changes))) {
					best = tried
					b.Logf("set %s to %.3g", name, value)
					return
				}
				undo()
			}
		})
	}
}
