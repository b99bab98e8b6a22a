package refold

import (
	"math"
	"math/rand/v2"
	"slices"
)

// BenchmarkTune tunes these.
var (
	// finishShare of the steps go to passes that finish a state, with a beam of finishWidth.
	finishShare, finishWidth = 0.27, 3
	// The best mostWaiting states wait for such a pass. One that comes from another is set back by finishedCost.
	mostWaiting, finishedCost = 64, 0.35
	// Each pass draws its weights with this spread of their logarithms.
	rimWeightSpread = 0.3
	// Paper that sticks out may be easy to fold away, or may be needed where it is. So it costs little during a
	// pass, and waitingOuterFactor times that when a state is chosen for one.
	waitingOuterFactor = 3.0
)

// rimWeights are the costs of a state in a finishing pass.
type rimWeights struct {
	// bare is for inner points that no paper covers, and outer for outer ones that some does.
	bare, outer rowWeights
	// outerLayer is for each layer on an outer point, and bareArea for the share of the silhouette that is bare.
	outerLayer, bareArea, facet float64
}

// rowWeights are for each wrong point, for each side that has any, and for each such point at a corner.
type rowWeights struct{ point, side, end float64 }

func (w rowWeights) costOf(wrong row) float64 {
	if wrong == 0 {
		return 0
	}
	return w.point*float64(wrong.count()) + w.side + w.end*float64(wrong.countEnds())
}

// drawRimWeights returns the tuned weights, each scaled by a factor of its own.
func drawRimWeights(spread, outerFactor float64, rng *rand.Rand) rimWeights {
	near := func(weight float64) float64 { return weight * math.Exp(spread*rng.NormFloat64()) }
	outer := near(outerFactor)
	return rimWeights{
		bare:       rowWeights{near(1.0 / rowPoints), near(0.12), near(0.5)},
		outer:      rowWeights{outer * near(0.12/rowPoints), outer * near(0.1), outer * near(0.04)},
		outerLayer: outer * near(0.012/rowPoints), bareArea: near(2.8), facet: near(0.006),
	}
}

// costOf is zero if the cover is that of the silhouette.
func (f *finisher) costOf(c *rimCover) float64 {
	w := &f.rimWeights
	cost := w.outerLayer * float64(c.outerLayers)
	for n := 0; n < f.rowCount(); n += 2 {
		cost += w.bare.costOf(^c.rimSamples[n]) + w.outer.costOf(c.rimSamples[n+1])
	}
	return cost
}

// queueForFinishing lets a state wait for a finishing pass, unless it has before.
func (s *Search) queueForFinishing(p *paperState) {
	f := s.finisher
	if p == nil || f == nil || s.isQueued[p.fingerprint()] {
		return
	}
	s.isQueued[p.fingerprint()] = true
	f.rimWeights = drawRimWeights(0, waitingOuterFactor, s.rng)
	f.draw(p)
	cost := f.costOf(&f.whole) + f.rimWeights.facet*float64(len(p.facets))
	if s.kind == finishing {
		cost += finishedCost
	}
	s.waiting = append(s.waiting, scored{p, -cost})
	slices.SortStableFunc(s.waiting, byScore)
	s.waiting = s.waiting[:min(len(s.waiting), mostWaiting)]
}

// finish begins a pass from the best state that waits. Its goal is the silhouette alone.
//
// A good state mostly lacks a small spike or two, and has some flaps too many. It seldom needs the key's own folds to
// mend that: any spare flap will cover a spike, and can then be folded back along the rim.
func (s *Search) finish() (isSolved bool) {
	p := s.waiting[0].paperState
	s.waiting = slices.Delete(s.waiting, 0, 1)
	s.kind, s.width = finishing, finishWidth
	s.finisher.rimWeights = drawRimWeights(rimWeightSpread, 1, s.rng)
	score, isSolved := s.evaluateRim(p)
	s.beam = []scored{{p, score}}
	return isSolved
}

// evaluateRim is evaluate for a finishing pass.
func (s *Search) evaluateRim(p *paperState) (score float64, isSolved bool) {
	f := s.finisher
	f.draw(p)
	cost := f.costOf(&f.whole)
	bare, outside := s.mismatch(p)
	if cost+bare+outside == 0 {
		s.load(p)
		isSolved = s.offer(p)
	}
	return -cost - f.rimWeights.facet*float64(len(p.facets)) - f.rimWeights.bareArea*bare, isSolved
}
