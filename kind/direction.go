package kind

import "math"

// Direction says which scores are better. It is empty for a puzzle without scores.
type Direction string

// The directions.
const (
	Lower  Direction = "lower"
	Higher Direction = "higher"
)

// ScoreMeasure names the score among a verdict's measures.
const ScoreMeasure = "score"

// Merit returns a score with the sign that makes more better. It also turns a merit back into its score.
func (d Direction) Merit(score float64) float64 {
	if d == Lower {
		return -score
	}
	return score
}

// RelativeMerit runs from 0 to 1, for a merit that is as good as the best. It is the ratio of the two scores, with
// the smaller on top, and 0 if their signs differ.
func RelativeMerit(merit, best float64) float64 {
	switch {
	case merit >= best:
		return 1
	case merit*best <= 0:
		return 0
	}
	return math.Min(merit/best, best/merit)
}
