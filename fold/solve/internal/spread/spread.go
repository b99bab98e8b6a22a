// Package spread solves a problem without its skeleton.
//
// A folded shape mostly covers a small part of the paper, so the key is one answer among
// very many. This search rounds the silhouette out to a lattice, breaks its rim into arcs,
// and spreads those over the paper until none is too close to another. Package fill then
// folds the paper between them away, and what sticks out past the true edges is trimmed.
//
// It is incomplete, and never refutes a problem. A move of the annealer is quadratic in the corners of the
// rim at worst, and a fill is about linear in the cells of the paper times the words of a bitmap.
package spread

import (
	"math"
	"math/rand/v2"

	"github.com/stumper/stumper/fold/solve/internal/fill"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

const (
	// A folding is given up after patience patches that do not close the share
	// leastProgress of its gap to the goal.
	patience, leastProgress = 100, 0.05
	// polishable is the most times its goal that a folding may then cost, and be polished.
	polishable = 1.2
	// slitRounds is how many rounds pass before holes are opened by other slits.
	slitRounds = 2
)

// Search spreads a silhouette on one lattice.
type Search struct {
	task  *task.Task
	frame lattice.Frame
	rng   *rand.Rand
	meter *budget.Meter

	// whole is the surface with its holes, and board has it slit open.
	whole    *lattice.Surface
	board    *fill.Board
	annealer *annealer
	rounds   int

	// folding is nil while the annealer is at work.
	folding *fill.Folding
	// polisher takes over one that has no tabs, and is nearly small enough.
	polisher *fill.Polisher
	// goal is the estimate of bytes at which the folding is worth writing out.
	goal float64
	// gap is how far from the goal it was, idle patches ago.
	gap  float64
	idle int
}

// NewSearch returns a search that has not begun.
func NewSearch(t *task.Task, frame lattice.Frame, rng *rand.Rand, meter *budget.Meter) *Search {
	return &Search{task: t, frame: frame, rng: rng, meter: meter, goal: float64(t.SizeLimit())}
}

// Run implements task.Strategy.
func (s *Search) Run() task.Outcome {
	outcome := task.Unfinished
	for outcome == task.Unfinished && !s.meter.Over() {
		if s.folding == nil && s.annealer != nil && !s.annealer.over() {
			s.annealer.step()
		} else {
			s.meter.Overrun(func() { outcome = s.advance() })
		}
	}
	return outcome
}

// advance does the next part of the work, of those that cannot be left halfway.
func (s *Search) advance() task.Outcome {
	switch {
	case s.annealer == nil:
		if !s.prepare() {
			return task.Exhausted
		}
	case s.folding == nil:
		s.fill()
	case s.polisher != nil:
		outcome := s.polisher.Step()
		if outcome != task.Exhausted {
			return outcome
		}
		s.nextRound()
	case s.folding.Cost() > s.goal:
		s.improve()
	case s.offer():
		return task.Solved
	}
	return task.Unfinished
}

// prepare returns false if the lattice does not suit the silhouette.
func (s *Search) prepare() bool {
	if s.whole == nil {
		s.whole = lattice.NewSurface(s.frame, s.task.Problem.Silhouette, s.meter)
	}
	if s.whole == nil {
		return false
	}
	opened := s.whole.Opened(s.rng, s.meter)
	if opened == nil {
		return false
	}
	s.board = fill.NewBoard(opened, s.meter)
	if s.board == nil {
		return false
	}
	c := newChain(s.board, s.meter)
	if c == nil {
		return false
	}
	s.annealer = &annealer{layout: newLayout(c, s.meter), rng: s.rng}
	return true
}

func (s *Search) nextRound() {
	s.folding, s.polisher = nil, nil
	s.rounds++
	s.annealer.restart()
	if hasSlits := s.board.Surface != s.whole; hasSlits && s.rounds%slitRounds == 0 {
		s.annealer = nil
	}
}

// fill turns the annealer's layout into a folding, or goes on to the next round.
func (s *Search) fill() {
	if a := s.annealer; a.promising() {
		s.folding = fill.New(s.board, a.sheet(s.rng), a.pins(a.motions), s.rng, s.meter)
	}
	s.gap, s.idle = math.Inf(1), 0
	if s.folding == nil {
		s.nextRound()
	}
}

func (s *Search) improve() {
	s.folding.Improve()
	s.idle++
	if gap := s.folding.Cost() - s.goal; gap < s.gap*(1-leastProgress) {
		s.gap, s.idle = gap, 0
	}
	if s.folding.IsWhole() {
		s.task.NoteSize(int(s.folding.Cost()))
	}
	if s.idle <= patience {
		return
	}
	// The next folding may be estimated better than this one was.
	s.goal = (s.goal + float64(s.task.SizeLimit())) / 2
	if !s.board.HasTabs() && s.folding.Cost() < polishable*s.goal {
		s.polisher = fill.NewPolisher(s.folding, s.task)
	} else {
		s.nextRound()
	}
}

// offer writes the folding out. If that is too large, it lowers the goal in proportion.
func (s *Search) offer() bool {
	// leastCut makes sure that the same folding is not offered again and again.
	const leastCut = 0.99
	m, whole := s.folding.Mesh()
	if whole {
		m = trim(m, s.board.Edges, s.folding, s.meter).Shrink()
	}
	if size := m.Size(); whole && size > s.task.SizeLimit() {
		s.goal = s.folding.Cost() * min(float64(s.task.SizeLimit())/float64(size), leastCut)
		return false
	}
	if whole && s.task.Offer(m, s.meter) {
		return true
	}
	s.nextRound()
	return false
}
