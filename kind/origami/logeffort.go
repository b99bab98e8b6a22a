package origami

import (
	"math"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
)

// The weights below are rounded from a regression of the logarithm of each attack's steps on about 600 designs
// of all styles, or for refolding on 540 classic ones, which allowed for the runs that were cut short.

// longRunDiscount is what the long runs of a brutal attack take off the guess for the skeleton, whose
// search gains more from them than spreading does.
const longRunDiscount = 1.5

// wholeSolverFactor is about the logarithm of how much longer the whole solver takes than the guess, as its
// strategies share their steps. Most of them sit out on a symmetric problem.
const wholeSolverFactor = 1.9

// largeKeyDiscount is taken off the guess for a key that is larger than those of the regression, which overrates
// it. A climb then goes on well past the level's threshold, which is what the user has spent the bytes for.
const largeKeyDiscount = 4

// guessLogEffort guesses the natural logarithm of the solver's effort. The attacks run side
// by side, so their rates of success add up. Refolding counts only if the key was made by simple folds.
func guessLogEffort(key fold.Solution, p fold.Problem, f kind.Numbers, level kind.Level, isFolded bool) float64 {
	reading := skeletonEffort(skeletonFeaturesOf(key, p.Skeleton), f)
	if level == kind.Brutal {
		reading -= longRunDiscount
	}
	spreading := spreadEffort(silhouetteFeaturesOf(p.Silhouette), f)
	rate := math.Exp(-reading) + math.Exp(-spreading)
	if isFolded {
		rate += math.Exp(-refoldEffort(f))
	}
	return -math.Log(rate)
}

// refoldEffort is for a key of simple folds. The more the outline juts and dips, the less of it spare flaps can make.
func refoldEffort(f kind.Numbers) float64 {
	return 10.3 + 0.18*f["vertices"] - 6.1*f["roundness"] + 0.07*f["segments"]
}

func skeletonEffort(c skeletonFeatures, f kind.Numbers) float64 {
	return 0.8 + 2*c.repeatedLengths + 5.7*math.Log1p(c.overlap) +
		0.63*f["crossings_per_segment"] + 2.4*f["right_angles"]
}

func spreadEffort(o silhouetteFeatures, f kind.Numbers) float64 {
	return 7.8 + 0.53*o.offGridEdges + 0.31*o.offGridNotches + 0.17*f["reflex_vertices"] + 1.6*f["area"]
}
