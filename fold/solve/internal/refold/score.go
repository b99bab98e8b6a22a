package refold

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// term is a part of the score of a partial folding.
type term int

const (
	// These count for a state, as shares of the whole skeleton: its length that edges cover, the mean of that
	// over its segments, the rim covered, the ends at which an edge ends too, and the segments with both, with
	// any cover, and with all.
	lengthTerm term = iota
	segmentTerm
	rimTerm
	endTerm
	bothEndsTerm
	touchTerm
	wholeTerm
	// These count against it: the length of edges off the skeleton, the edges wholly and partly off it, all
	// edges, the areas that are bare inside the silhouette and covered outside it, and the folds.
	strayLengthTerm
	strayEdgeTerm
	overrunTerm
	edgeTerm
	bareTerm
	outsideTerm
	foldTerm
	// These count for it again, and are of its prospects: the cover and the ends that one more fold could add, and
	// the stray edges that would then reach an end of a segment, or both.
	nextLengthTerm
	nextEndTerm
	anchoredTerm
	fittingTerm
	termCount
)

// weights has one for each term.
type weights [termCount]float64

// tunedWeights come from BenchmarkTune.
var tunedWeights = weights{
	lengthTerm: 1.8, segmentTerm: 0.21, rimTerm: 0.85, endTerm: 2.1, bothEndsTerm: 0.38, touchTerm: 0.12, wholeTerm: 0.2,
	strayLengthTerm: 0.25, strayEdgeTerm: 0.72, overrunTerm: 0.18, edgeTerm: 0.12, bareTerm: 0.48, outsideTerm: 0.05,
	foldTerm: 0.01, nextLengthTerm: 0.6, nextEndTerm: 0.8, anchoredTerm: 0.2, fittingTerm: 0.5,
}

// fittedWeights best rank the ancestors of solutions above their rivals, by a softmax, with those of the rim and
// the areas then scaled to suit finishing. They solve other puzzles than the tuned ones.
var fittedWeights = weights{
	lengthTerm: 1.4, rimTerm: 0.35, bothEndsTerm: 1.15, wholeTerm: 2.4, strayEdgeTerm: 2.2, overrunTerm: 1.2,
	outsideTerm: 0.09, foldTerm: 0.01, nextLengthTerm: 1.7, anchoredTerm: 1.2, fittingTerm: 2,
}

// drawWeights returns some between the tuned and the fitted, each then scaled by a factor of its own.
func drawWeights(spread float64, rng *rand.Rand) (w weights) {
	share := rng.Float64() * rng.Float64()
	for i := range w {
		w[i] = (tunedWeights[i] + share*(fittedWeights[i]-tunedWeights[i])) * math.Exp(spread*rng.NormFloat64())
	}
	return w
}

// scorer adds up the terms that edges decide. Cover counts once, however many layers give it.
type scorer struct {
	weights                               weights
	values                                []segmentValue
	strayLength, strayEdge, overrun, edge float64
	covered                               []cover
}

// segmentValue is what each part of a segment's cover is worth. A bin on the rim has rimBin more.
type segmentValue struct {
	bin, rimBin, end, bothEnds, touch, whole float64
	rim                                      cover
}

func newScorer(t *target, w weights, emphasis []float64) scorer {
	count := float64(len(t.segments))
	s := scorer{
		weights:     w,
		strayLength: w[strayLengthTerm] / t.length,
		strayEdge:   w[strayEdgeTerm] / count, edge: w[edgeTerm] / count, overrun: w[overrunTerm] / count,
		covered: make([]cover, len(t.segments)),
	}
	sum := 0.0
	for _, e := range emphasis {
		sum += e
	}
	for n, one := range t.segments {
		binLength, scale := 1/one.binsPerUnit, emphasis[n]*count/sum
		s.values = append(s.values, segmentValue{
			bin:    scale * (w[lengthTerm]*binLength/t.length + w[segmentTerm]/(bins*count)),
			rimBin: scale * w[rimTerm] * binLength / t.rimLength, rim: one.rim,
			end: scale * w[endTerm] / (2 * count), bothEnds: scale * w[bothEndsTerm] / count,
			touch: scale * w[touchTerm] / count, whole: scale * w[wholeTerm] / count,
		})
	}
	return s
}

// strayCost is for an edge of some length, of which some lies on segments.
func (s *scorer) strayCost(length, covered float64) float64 {
	switch {
	case covered == 0:
		return s.strayEdge + s.strayLength*length
	case length-covered > 100*slack:
		return s.overrun + s.strayLength*(length-covered)
	}
	return 0
}

// valueOf is for some of a segment's cover, which with the rest makes the whole.
func (s *scorer) valueOf(segment int32, some, whole cover) float64 {
	if some == 0 {
		return 0
	}
	v := &s.values[segment]
	value := v.bin*float64(bits.OnesCount64(uint64(some&allBins))) + v.rimBin*float64(bits.OnesCount64(uint64(some&v.rim)))
	if some == whole {
		value += v.touch
	}
	if whole&allBins == allBins && some&allBins != 0 {
		value += v.whole
	}
	if some&bothEnds != 0 {
		value += v.end * float64(some>>bins&1+some>>(bins+1))
		if whole&bothEnds == bothEnds {
			value += v.bothEnds
		}
	}
	return value
}

// add returns what some hits add to those since covered was cleared. It leaves in each only what was new.
func (s *scorer) add(hits []hit) (gain float64) {
	for i, h := range hits {
		if hits[i].cover &^= s.covered[h.segment]; hits[i].cover != 0 {
			s.covered[h.segment] |= h.cover
			gain += s.valueOf(h.segment, hits[i].cover, s.covered[h.segment])
		}
	}
	return gain
}

// try is add, taken back again.
func (s *scorer) try(hits []hit) float64 {
	gain := s.add(hits)
	for _, h := range hits {
		s.covered[h.segment] &^= h.cover
	}
	return gain
}

// coversRim reports whether the hits so far have every bin of the rim.
func (s *scorer) coversRim() bool {
	for n, v := range s.values {
		if v.rim&^s.covered[n] != 0 {
			return false
		}
	}
	return true
}
