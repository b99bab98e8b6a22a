// Package refold solves by folding the square again, one simple fold after another, along lines of the skeleton.
//
// It is a beam search in floats, on how much of the skeleton the paper's edges explain. Its best states are then
// finished by folds that serve the silhouette alone. A state that has the silhouette is folded again in rationals,
// and judged. It is not complete: it must come near the key by simple folds on lines that the skeleton shows.
package refold

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// maxSegments is more than a folding of maxVertices is likely to have.
const maxSegments = 120

// BenchmarkTune tunes these, and those of the other files. Nothing else changes them.
var (
	// The width of the beam grows with a power of the passes. The first folds decide most, and get a wider one.
	firstWidth, widthPower, earlyFolds, earlyFactor = 5.5, 0.2, 4, 4
	// For each place in the beam, so many starts are tried, and so many moves are made and scored in full.
	startsPerPlace, madePerPlace = 3.5, 4
	// movesPerState bounds what one state offers, and mostShare what one start holds while there are others.
	movesPerState, mostShare = 28, 0.67
	// A pass ends after patience folds that gain less than leastGain.
	patience, leastGain = 3, 0.006
	// leadCost is taken off a start each time that it leads a pass, so that others get their turn.
	leadCost = 0.03
	// Each pass draws its weights, and the emphasis of each segment, with these spreads of their logarithms.
	weightSpread, emphasisSpread = 0.6, 0.15
	// A segment that a pass misses gains missGain in emphasis, of which missDecay is left after each pass.
	missGain, missDecay = 0.2, 0.95
	// repairShare of the steps go to passes that start from one of the mostBest best states.
	repairShare, mostBest = 0.21, 8
	// A start's best state gives way to one that is worse by about slip, so that repairs do not stall.
	slip = 0.024
	// A leader is a hint if fewer than hintStray of its edges stray, and it is within hintBehind of the best.
	hintStray, hintBehind = 0.26, 0.3
	// bareFactor is how much more a bare area keeps a state from the silhouette than one that is covered outside it.
	bareFactor = 3.0
)

// scored is a state in a beam.
type scored struct {
	*paperState
	score float64
}

func byScore(a, b scored) int { return cmp.Compare(b.score, a.score) }

// Search is a task.Strategy. It makes one pass after another, each a beam search under weights of its own.
type Search struct {
	mover
	task *task.Task
	// symmetry is nil unless one is assumed.
	symmetry *symmetry
	// board gets the leader of each pass, for the search for creases to finish.
	board *skeleton.Hints
	// roots are the flat squares, the best of the last fresh pass first, and leads counts the passes that each led.
	roots []*paperState
	leads map[*start]int
	// misses has the extra emphasis of each segment.
	misses []float64
	// best has the best state of some starts, by the tuned weights.
	best []scored
	// bestStray is the share of the very best one's edges that stray from the skeleton.
	bestStray float64
	// isOffered has the fingerprints of the states that the judge has seen.
	isOffered map[int64]bool
	// finisher is nil for a silhouette of too many sides. waiting has states for it, the best first.
	finisher    *finisher
	waiting     []scored
	isQueued    map[int64]bool
	freshPasses int
	spent       [passKinds]budget.Steps
	pass
}

// passKind says where a pass starts: from the flat square, from a good state with an early fold changed, or from one
// that is near the silhouette.
type passKind int

const (
	fresh passKind = iota
	repairing
	finishing
	passKinds
)

// pass is one beam search.
type pass struct {
	kind  passKind
	width int
	// The states of the beam from next on have yet to add their moves.
	beam   []scored
	next   int
	moves  []move
	isSeen map[int64]bool
	// leader is its best state, and stalls counts the folds since that last gained much.
	leader scored
	stalls int
	// nearest is the state that came nearest to the silhouette by area.
	nearest scored
}

// New returns nil if the skeleton is missing or too large, or has no place for the square.
// If a symmetry of the skeleton is given, it looks only for foldings that have it.
func New(
	s *skeleton.Skeleton, t *task.Task, assumed *geom.Isometry, hints *skeleton.Hints, rng *rand.Rand, meter *budget.Meter,
) task.Strategy {
	if len(t.Problem.Skeleton) == 0 || len(s.Runs) > maxSegments {
		return nil
	}
	search := &Search{task: t, board: hints, isOffered: map[int64]bool{}, leads: map[*start]int{},
		isQueued: map[int64]bool{}, misses: make([]float64, len(s.Runs))}
	search.target, search.meter, search.rng = newTarget(s, t.Problem.Silhouette), meter, rng
	if len(search.corners) <= maxSides {
		search.finisher = &finisher{mover: &search.mover, rimSampler: rimSampler{rimSidesOf(s.Outline), meter}}
	}
	if assumed == nil {
		for _, start := range search.starts() {
			search.roots = append(search.roots, flatState(start))
		}
	} else {
		search.symmetry = search.newSymmetry(*assumed)
		for _, start := range search.symmetricStarts(search.symmetry, meter) {
			root := flatState(start)
			root.flat = root.vertices
			search.roots = append(search.roots, root)
		}
	}
	meter.Add(budget.Work(segmentWork*len(s.Runs) + startWork*len(search.roots)))
	if search.roots == nil {
		return nil
	}
	return search
}

// Run implements task.Strategy.
func (s *Search) Run() task.Outcome {
	for !s.meter.Over() {
		before, isSolved := s.meter.Used(), false
		switch {
		case s.next < len(s.beam):
			s.expand(s.beam[s.next])
			s.next++
		case len(s.moves) > 0 && s.stalls < patience:
			isSolved = s.advance()
		default:
			isSolved = s.restart()
		}
		if isSolved {
			return task.Solved
		}
		s.spent[s.kind] += s.meter.Used() - before
	}
	return task.Unfinished
}

// ShareFactor implements task.SelfRating. Where the key is a dozen simple folds, its lines have a few families of
// directions, and under half of the best state's edges stray. On one family chance explains too much, and many
// come from fans. A small skeleton falls sooner to the other searches.
func (s *Search) ShareFactor() float64 {
	const even, scale, least, most = 0.47, 0.06, 0.4, 2.2
	const fewestFamilies, mostFamilies, fewestSegments, unlikely = 2, 8, 20, 0.08
	factor := min(max(math.Exp((even-s.bestStray)/scale), least), most)
	if s.families < fewestFamilies || s.families > mostFamilies || len(s.segments) < fewestSegments {
		return unlikely * factor
	}
	return factor
}

// restart ends a pass, and begins another.
func (s *Search) restart() (isSolved bool) {
	s.queueForFinishing(s.nearest.paperState)
	s.queueForFinishing(s.leader.paperState)
	s.recordLeader()
	none := scored{score: math.Inf(-1)}
	s.pass = pass{isSeen: map[int64]bool{}, leader: none, nearest: none, moves: s.moves[:0]}
	spent := float64(s.spent[fresh] + s.spent[repairing] + s.spent[finishing])
	if len(s.waiting) > 0 && float64(s.spent[finishing]) < finishShare*spent {
		return s.finish()
	}
	w := tunedWeights
	if s.freshPasses > 0 {
		w = drawWeights(weightSpread, s.rng)
	}
	emphasis := make([]float64, len(s.segments))
	for n, one := range s.segments {
		emphasis[n] = (1 + s.misses[n]) * math.Exp(emphasisSpread*s.rng.NormFloat64()) * one.rarity
	}
	s.scorer = newScorer(s.target, w, emphasis)
	if len(s.best) > 0 && float64(s.spent[repairing]) < repairShare*spent {
		s.kind, s.width = repairing, 1+s.rng.IntN(2)
		return s.repair()
	}
	s.freshPasses++
	s.width = int(firstWidth*math.Pow(float64(s.freshPasses), widthPower) + s.rng.Float64())
	for _, p := range s.roots {
		score, isSolved := s.evaluate(p)
		if isSolved {
			return true
		}
		s.beam = append(s.beam, scored{p, score - leadCost*float64(s.leads[p.start])})
	}
	slices.SortStableFunc(s.beam, byScore)
	for i, root := range s.beam {
		s.roots[i] = root.paperState
	}
	s.beam = s.beam[:min(len(s.beam), int(startsPerPlace*float64(s.width)))]
	return false
}

// recordLeader learns from the pass that has ended.
func (s *Search) recordLeader() {
	if s.leader.paperState == nil || s.kind == finishing {
		return
	}
	if s.kind == fresh {
		s.leads[s.leader.start]++
	}
	s.scorer = newScorer(s.target, tunedWeights, slices.Repeat([]float64{1}, len(s.segments)))
	s.leader.score, _ = s.evaluate(s.leader.paperState) // it was offered when it was made
	stray := s.strayShare()
	if len(s.best) == 0 || s.leader.score >= s.best[0].score {
		s.bestStray = stray
	}
	if stray < hintStray && (len(s.best) == 0 || s.leader.score > s.best[0].score-hintBehind) {
		s.board.Latest = s.hints()
	}
	for n, c := range s.covered {
		if s.misses[n] *= missDecay; c != allBins|bothEnds {
			s.misses[n] += missGain
		}
	}
	i := slices.IndexFunc(s.best, func(old scored) bool { return old.start == s.leader.start })
	if i < 0 {
		s.best = append(s.best, s.leader)
	} else if s.leader.score >= s.best[i].score-slip*s.rng.ExpFloat64() {
		s.best[i] = s.leader
	}
	slices.SortStableFunc(s.best, byScore)
	s.best = s.best[:min(len(s.best), mostBest)]
}

// expand adds a state's best moves to those of the beam.
func (s *Search) expand(p scored) {
	first, eachMove := len(s.moves), s.eachMove
	if s.kind == finishing {
		eachMove = s.finisher.eachMove
	}
	eachMove(p, func(m move) {
		at := len(s.moves)
		for at > first && s.moves[at-1].score < m.score {
			at--
		}
		if at < first+movesPerState {
			s.moves = slices.Insert(s.moves[:min(len(s.moves), first+movesPerState-1)], at, m)
		}
	})
}

// advance makes the best moves, and keeps the best of their states by the full score as the next beam.
func (s *Search) advance() (isSolved bool) {
	width, made, evaluate := s.width, madePerPlace*s.width, s.evaluate
	switch {
	case s.kind == finishing: // its moves are scored nearly in full
		made, evaluate = made/2, s.evaluateRim
	case s.kind == fresh && s.moves[0].from.folds < earlyFolds:
		width, made = width*earlyFactor, made*earlyFactor
	}
	slices.SortFunc(s.moves, func(a, b move) int { return cmp.Compare(b.score, a.score) })
	var states []scored
	for i := 0; i < len(s.moves) && len(states) < made; i++ {
		if p := s.make(s.moves[i]); p != nil && s.isNew(p) {
			score, isSolved := evaluate(p)
			if isSolved {
				return true
			}
			states = append(states, scored{p, score})
		}
	}
	s.beam, s.next, s.moves = bestOf(states, width), 0, s.moves[:0]
	if s.stalls++; len(s.beam) > 0 && s.beam[0].score > s.leader.score {
		if s.beam[0].score > s.leader.score+leastGain {
			s.stalls = 0
		}
		s.leader = s.beam[0]
	}
	return false
}

func bestOf(states []scored, width int) (beam []scored) {
	slices.SortStableFunc(states, byScore)
	held := map[*start]int{}
	for _, limit := range []int{max(int(mostShare*float64(width)), 1), width} {
		states = slices.DeleteFunc(states, func(state scored) bool {
			isKept := len(beam) < width && held[state.start] < limit
			if isKept {
				held[state.start]++
				beam = append(beam, state)
			}
			return isKept
		})
	}
	return beam
}

// make returns nil if the fold takes too many vertices.
func (s *Search) make(m move) *paperState {
	s.meter.Add(budget.Work(foldWork * len(m.from.facets)))
	p := m.from.fold(m.line, m.moved)
	if p == nil || s.symmetry == nil || s.kind == finishing {
		return p
	}
	return s.withImages(p)
}

// isNew reports whether this pass meets a state for the first time.
func (s *Search) isNew(p *paperState) bool {
	key := p.fingerprint()
	wasSeen := s.isSeen[key]
	s.isSeen[key] = true
	return !wasSeen
}

// evaluate returns the full score of a state, and offers it if it has the silhouette.
func (s *Search) evaluate(p *paperState) (score float64, isSolved bool) {
	score = s.load(p) + s.prospects()
	bare, outside := s.mismatch(p)
	if nearness := -bareFactor*bare - outside; nearness > s.nearest.score {
		s.nearest = scored{p, nearness}
	}
	isSolved = bare+outside == 0 && s.coversRim() && s.offer(p)
	w := &s.weights
	return score - w[foldTerm]*float64(p.folds) - w[bareTerm]*bare - w[outsideTerm]*outside, isSolved
}

// offer gives the present state to the judge if that has not seen it, and reports whether it is a solution.
func (s *Search) offer(p *paperState) bool {
	if s.isOffered[p.fingerprint()] || !s.matchesOutline() {
		return false
	}
	s.isOffered[p.fingerprint()] = true
	mesh, isWhole := s.exactMesh(p)
	return isWhole && s.task.Offer(mesh, s.meter)
}
