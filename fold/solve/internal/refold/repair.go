package refold

import (
	"cmp"
	"slices"
)

// BenchmarkTune tunes these.
var (
	// A repair tries about changesTried changes, which for otherStartShare of them are to the start.
	changesTried, otherStartShare = 16, 0.13
	// mostBehind is how much worse a changed state may be, and leastReplayGain what a fold must gain to be made again.
	mostBehind, leastReplayGain = 0.45, 0.007
)

// repair begins a pass from one of the best states, with an early decision changed: a fold left out, put in or
// replaced, or another start. Most later folds do not depend on that, so each change is judged only after they
// have been made again. The best results become the beam, unless they are far behind.
func (s *Search) repair() (isSolved bool) {
	old := s.best[min(int(s.rng.ExpFloat64()), len(s.best)-1)].paperState
	oldScore, _ := s.evaluate(old)
	s.isNew(old)
	// The change is to fold number kept, or for 0 to the start.
	kept := 0
	if s.rng.Float64() > otherStartShare {
		kept = min(s.rng.IntN(old.folds+1), s.rng.IntN(old.folds+1)+2)
	}
	var later []*line
	base := old
	for ; base.folds > max(kept-1, 0); base = base.parent {
		later = append(later, base.line)
	}
	slices.Reverse(later)
	changed := s.otherStarts
	if kept > 0 {
		changed = s.otherFolds
		if len(later) > 0 && s.rng.IntN(2) == 0 {
			later = later[1:]
		}
	}
	for _, p := range changed(base) {
		if p = s.replay(p, later); !s.isNew(p) {
			continue
		}
		score, isSolved := s.evaluate(p)
		if isSolved {
			return true
		}
		if score > oldScore-mostBehind {
			s.beam = append(s.beam, scored{p, score})
		}
	}
	slices.SortStableFunc(s.beam, byScore)
	if s.beam = s.beam[:min(len(s.beam), s.width)]; len(s.beam) > 0 {
		s.leader = s.beam[0]
	}
	return false
}

// otherStarts draws some flat squares, mostly from those that explain much.
func (s *Search) otherStarts(*paperState) (states []*paperState) {
	for range changesTried {
		states = append(states, s.roots[min(s.rng.IntN(len(s.roots)), s.rng.IntN(len(s.roots)))])
	}
	return states
}

// otherFolds returns a state, and some of its best children.
func (s *Search) otherFolds(p *paperState) []*paperState {
	states := []*paperState{p}
	s.expand(scored{p, 0})
	for _, m := range s.moves {
		if s.rng.Float64()*float64(len(s.moves)) < float64(changesTried) {
			if next := s.make(m); next != nil {
				states = append(states, next)
			}
		}
	}
	s.moves = s.moves[:0]
	return states
}

// replay makes the best fold on each line in turn, where that gains anything.
func (s *Search) replay(p *paperState, lines []*line) *paperState {
	for _, l := range lines {
		if s.state != p || !s.isWeighed {
			s.load(p)
			s.weighEdges()
		}
		best := move{score: leastReplayGain}
		s.eachMoveOn(l, 0, func(m move) {
			if m.score > best.score {
				best = m
			}
		})
		if best.from != nil {
			p = cmp.Or(s.make(best), p)
		}
	}
	return p
}
