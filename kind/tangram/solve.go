package tangram

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// move is a piece of a group where it lies, and what is then left to cover.
type move struct {
	group   int
	outline polygon
	rest    region
	loops   []polygon
	score   float64
}

// solver keeps what is uncovered as its boundary. Whatever covers a convex corner
// next to the edge that leaves it has a vertex there and an edge along that one, so
// trying each such pose misses nothing.
//
// It is a depth-first search that takes the corner with the fewest poses, and is exponential in the pieces
// at worst. A move is quadratic in the edges of the boundary.
type solver struct {
	*problem
	meter                  *budget.Meter
	rng                    *rand.Rand
	groups                 []group
	lengths, angles, areas sums
	laid                   []move
	// accept is handed each assembly, and returns whether to stop.
	accept func([]placement) bool
}

func newSolver(p *problem, meter *budget.Meter, rng *rand.Rand) *solver {
	s := &solver{problem: p, meter: meter, rng: rng}
	for i, piece := range p.pieces {
		g := slices.IndexFunc(s.groups, func(g group) bool { _, ok := fit(piece, g.shape, tolerance/20); return ok })
		if g < 0 {
			g, s.groups = len(s.groups), append(s.groups, newGroup(piece))
		}
		s.groups[g].pieces, s.groups[g].left = append(s.groups[g].pieces, i), s.groups[g].left+1
		meter.Add(budget.Work(poseWork * len(piece)))
	}
	s.lengths = newSums(s.groups, lengths)
	s.angles = newSums(s.groups, angles)
	s.areas = newSums(s.groups, areas)
	return s
}

// start is the whole shape, before any move.
func (p *problem) start() move {
	whole := boundaryOf(p.rings)
	return move{rest: whole, loops: whole.loops()}
}

func (p *problem) areasAgree() bool {
	rest, err := p.area(), 0.0
	for _, piece := range p.pieces {
		m := areas(piece)[0]
		rest, err = rest-m.value, err+m.error
	}
	return math.Abs(rest) <= err
}

func (s *solver) search(from move) bool {
	if len(s.laid) == len(s.pieces) {
		return s.finish()
	}
	moves := s.moves(from)
	slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(b.score, a.score) })
	for _, m := range moves {
		if s.meter.Over() {
			return false
		}
		s.groups[m.group].left--
		s.laid = append(s.laid, m)
		done := s.search(m)
		s.laid = s.laid[:len(s.laid)-1]
		s.groups[m.group].left++
		if done {
			return true
		}
	}
	return false
}

// choice is a pose of a group.
type choice struct {
	group int
	*pose
}

// tightest returns the convex corner that the fewest poses suit, as the edge that
// leaves it, and those poses. The sharper corner wins a tie.
func (s *solver) tightest(loops []polygon) (at edge, fewest []choice) {
	type corner struct {
		edge
		angle, side measure
		closed      bool // the edge ends in a convex corner too
	}
	var corners []corner
	for _, loop := range loops {
		inner, sides := angles(loop), lengths(loop)
		for i, angle := range inner {
			if angle.convex() {
				corners = append(corners, corner{loop.side(i), angle, sides[i], inner[(i+1)%len(loop)].convex()})
			}
		}
	}
	slices.SortStableFunc(corners, func(a, b corner) int { return cmp.Compare(a.angle.value, b.angle.value) })
	tries := 0
	for n, c := range corners {
		var choices []choice
		for g := range s.groups {
			group := &s.groups[g]
			if group.left == 0 || n > 0 && len(choices) >= len(fewest) {
				continue
			}
			for i := range group.poses {
				pose := &group.poses[i]
				side := measure{value: real(pose.outline[1]), error: slack}
				if s.angles.allow(c.angle.less(pose.angle), s.groups, &tries) &&
					(!c.closed || s.lengths.allow(c.side.less(side), s.groups, &tries)) {
					choices = append(choices, choice{g, pose})
				}
			}
		}
		if n == 0 || len(choices) < len(fewest) {
			at, fewest = c.edge, choices
		}
		// Any corner will do, so a huge figure is not searched for long.
		const enoughTries = 2_000_000
		if len(fewest) <= 1 || tries > enoughTries || s.meter.Ended() {
			break
		}
	}
	s.meter.Add(budget.Work(cornerWork*len(corners) + triesWork*tries + groupWork*len(s.groups)))
	return at, fewest
}

// moves returns the ways to cover the tightest corner that leave a region worth going on with.
func (s *solver) moves(from move) []move {
	at, choices := s.tightest(from.loops)
	if i := slices.IndexFunc(from.rest, func(e edge) bool { return e.from == at.from && same(e.to, at.to) }); i >= 0 {
		at = from.rest[i]
	}
	turn, n := unit(at.heading), len(from.rest)
	var moves []move
	for _, pose := range choices {
		g := pose.group
		if !s.meter.Spend(budget.Work(moveWork + edgePairWork*n*len(pose.outline))) {
			break
		}
		m := move{group: g, outline: pose.outline.moved(turn, at.from)}
		var parts []polygon
		for _, part := range pose.parts {
			parts = append(parts, part.moved(turn, at.from))
		}
		if from.rest.enters(m.outline, parts) {
			continue
		}
		m.rest = from.rest.without(m.outline)
		m.loops = m.rest.loops()
		s.groups[g].left--
		s.meter.Add(budget.Work(cutWork + cutEdgeWork*n + cutPairWork*n*n))
		if s.isFeasible(m.loops) {
			// A piece that matches edges of the boundary is likely in its place, and large ones are best placed early.
			m.score = float64(len(m.outline)+n-len(m.rest)) + 4*planar.Area(m.outline)/s.area() + s.rng.Float64()
			moves = append(moves, m)
		}
		s.groups[g].left++
	}
	return moves
}

// isFeasible reports whether the pieces in stock can make each convex corner, each
// edge between two such corners, and the area of each separate part.
func (s *solver) isFeasible(loops []polygon) bool {
	tries := 0
	defer func() { s.meter.Add(budget.Work(triesWork * tries)) }()
	holed := slices.ContainsFunc(loops, func(loop polygon) bool { return planar.Area(loop) < 0 })
	for _, loop := range loops {
		if len(loops) > 1 && !holed && !s.areas.allow(areas(loop)[0], s.groups, &tries) {
			return false
		}
		corners, sides := angles(loop), lengths(loop)
		for i, corner := range corners {
			tries += 30
			if corner.convex() && (!s.angles.allow(corner, s.groups, &tries) ||
				corners[(i+1)%len(loop)].convex() && !s.lengths.allow(sides[i], s.groups, &tries)) {
				return false
			}
		}
	}
	return true
}

func (s *solver) finish() bool {
	placements := make([]placement, len(s.pieces))
	used := make([]int, len(s.groups))
	for _, m := range s.laid {
		piece := s.groups[m.group].pieces[used[m.group]]
		used[m.group]++
		placements[piece], _ = fit(s.pieces[piece], m.outline, tolerance) // the checker has the last word
	}
	return s.accept(placements)
}
