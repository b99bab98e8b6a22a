package origami

import (
	"math"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// targets is what a brief starts out asking for. All of it loosens with the brief's slack.
type targets struct {
	size int
	// least and most bound the hardness.
	least, most float64
}

// risingHardness is the least of a rising round, whatever the slack.
const risingHardness = 0.9

func targetsOf(b kind.Brief) targets {
	// Real folds, and a turn, buy less difficulty for a byte.
	size := func(classic, others int) int {
		if b.Style == styles.Classic {
			return classic
		}
		return others
	}
	switch {
	case b.IsRising:
		return targets{defaultMaxSize, risingHardness, 1}
	case b.Effort > 0:
		return targetsAt(b.Effort)
	case b.Level == kind.Easy:
		// There are few such puzzles, so a corpus of many allows a little more.
		growth := math.Log2(1 + float64(max(b.Niche, 0))/50)
		return targets{size: 180 + int(40*growth), most: 0.62 + 0.025*growth}
	case b.Level == kind.Medium:
		return targets{size(900, 700), 0.5, 1}
	case b.Level == kind.Hard:
		return targets{size(1500, 1100), 0.8, 1}
	case b.Level == kind.Brutal:
		return targets{size(1500, 1300), 0.8, 1}
	}
	return targets{size(900, 700), 0, 1}
}

// targetsAt lets the model's hardness rise with the solver's effort, so that a ramp is one for entrants too.
func targetsAt(effort kind.Steps) targets {
	// These are for 100 steps, 1,000, and so on. They are about the median of the designs that cost that much.
	sizes, hardnesses := []float64{170, 320, 600, 1050, 1450, 1500}, []float64{0.6, 0.71, 0.82, 0.9, 0.955, 0.97}
	const tolerance = 0.035
	place := min(max(math.Log10(float64(effort))-2, 0), float64(len(sizes)-1))
	i := min(int(place), len(sizes)-2)
	at := func(values []float64) float64 { return values[i] + (place-float64(i))*(values[i+1]-values[i]) }
	return targets{int(at(sizes)), at(hardnesses) - tolerance, at(hardnesses) + tolerance}
}

// hardnessRange returns the scores to accept for now. Those of the targets are for the shipped model only, and
// give way to the user's own settings.
func (k origami) hardnessRange(b kind.Brief) (least, most float64) {
	t := targetsOf(b)
	if k.model != nil {
		return k.minHardness, 1
	}
	if b.IsRising {
		return max(t.least, k.minHardness), t.most
	}
	least, most = max(t.least*(1-b.Slack), k.minHardness), t.most+(1-t.most)*b.Slack*b.Slack
	if k.minHardness > 0 || k.minSize > 0 || k.folds > 0 {
		most = 1
	}
	return least, most
}
