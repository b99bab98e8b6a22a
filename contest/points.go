package contest

import (
	"fmt"
	"math"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
)

// millionths is how near an answer comes. The API calls it resemblance, for every kind.
type millionths int

const exact millionths = 1_000_000

func (m millionths) String() string {
	if m == exact {
		return "exact"
	}
	return fmt.Sprintf("resemblance %.6f", m.fraction())
}

func (m millionths) fraction() wire.Fraction { return wire.Fraction(m) / wire.Fraction(exact) }

// resemblanceOf puts a verdict's rank and its quality on one scale, in their order.
func (p problem) resemblanceOf(v kind.Verdict) millionths {
	const noise = 1e-4 // of a millionth, from a quality that was a whole number of them
	if v.Exact {
		return exact
	}
	share := (float64(v.Rank) + v.Quality) / float64(p.keyRank+1)
	return min(millionths(math.Floor(share*float64(exact)+noise)), exact-1)
}

// points returns those of each entry of a ranking, and the setter's.
func (r Rule) points(p problem, ranking []entry) (solvers []float64, setter float64) {
	sharers, partial := 1.0, 0.0
	for _, e := range ranking {
		if e.resemblance == exact {
			sharers++
		} else {
			partial += float64(e.resemblance)
		}
	}
	share := float64(p.keySize) / sharers
	for _, e := range ranking {
		switch {
		case r != Rule2016:
			solvers = append(solvers, kind.PlainPoints(e.resemblance == exact, float64(e.resemblance.fraction())))
		case e.resemblance == exact:
			solvers = append(solvers, share)
		default:
			solvers = append(solvers, share/max(partial, 1)*float64(e.resemblance))
		}
	}
	if r == Rule2016 {
		return solvers, float64(fold.SizeLimit-p.keySize) / sharers
	}
	return solvers, kind.ExactPoints / sharers
}
