package box

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/race"
)

// solver takes turns between exact cover of the whole box, and repacking a few
// items at a time around an empty cell. A large box that must be filled gets a beam search too.
//
// The first is complete, and proves a packing best. The second is a large-neighbourhood search whose steps
// are bounded, and scales to boxes that the first cannot finish. The turns grow by half each round.
type solver struct {
	*packer
	rng *rand.Rand
	// best has the most items so far, and then the most cells.
	best      []move
	bestWorth int
	strategy  kind.Strategy
	// current is the packing that repacking goes on from.
	current []move
	// beam is nil until its first pass, and beamSteps is what it has spent.
	beam      *beam
	beamSteps budget.Steps
}

func (p *problem) Solve(ctx context.Context, e kind.Effort) kind.Attempt {
	return race.Run(ctx, e, func(meter *budget.Meter, rng *rand.Rand) kind.Attempt {
		s := solver{packer: newPacker(p, meter), rng: rng}
		meter.Add(budget.Work(itemWork*len(p.items) + tableWork*len(s.tables)*s.words))
		proved := s.solve(e.ExactOnly)
		a := kind.Attempt{Answer: write(s.placementsOf(s.best)), Strategy: s.strategy}
		a.Verdict = adapter.Verdict(p, a.Answer)
		if proved && !a.Verdict.Exact {
			a.Refuted, a.Note = true, "not every item fits, and no packing is better"
		}
		return a
	})
}

// itemBonus makes one more item worth more than any number of cells.
func (s *solver) itemBonus() int { return s.Area() + 1 }

func (s *solver) value(moves []move, bonus int) int {
	worth := 0
	for _, m := range moves {
		worth += len(s.forms[m.form].offsets) + bonus
	}
	return worth
}

func (s *solver) keep(moves []move, strategy kind.Strategy) {
	if worth := s.value(moves, s.itemBonus()); worth > s.bestWorth {
		s.best = slices.Clone(moves)
		s.bestWorth = worth
		s.strategy = strategy
	}
}

func (s *solver) done() bool { return len(s.best) == len(s.items) || s.meter.Over() }

// solve reports whether the best packing is proved to be the best there is.
func (s *solver) solve(exactOnly bool) (proved bool) {
	for _, at := range s.firstFit(s.meter) {
		s.current = append(s.current, s.moveOf(at))
	}
	s.keep(s.current, "first-fit")
	mayAllFit := s.itemCells() <= s.room()
	for turn := budget.Millisecond / 4; !s.done() && !proved; turn += turn / 2 {
		if mayAllFit {
			s.meter.Within(turn*s.coverShare(), func() { mayAllFit = !s.searchAll(0, s.itemCells()) })
			proved = !mayAllFit && exactOnly
		} else {
			s.meter.Within(turn, func() { proved = s.searchAll(s.itemBonus(), s.bestWorth+1) })
		}
		if mayAllFit {
			s.searchByBeam()
		}
		// Covering cells first keeps the small items for last, which is how all come to fit.
		if s.itemCells() <= s.room() {
			s.meter.Within(2*turn, func() { s.current = s.repack(s.current, 0) })
		}
		if !exactOnly {
			s.meter.Within(turn, func() { s.repack(s.best, s.itemBonus()) })
		}
	}
	return proved
}

// searchByBeam gives the beam most of the time in a box of many items that has no cell to spare.
func (s *solver) searchByBeam() {
	const share = 0.8
	if len(s.items) <= fewItems || s.itemCells() != s.room() {
		return
	}
	if s.beam == nil {
		s.beam = newBeam(s.packer, s.rng)
	}
	for !s.done() && float64(s.beamSteps) < share*float64(s.meter.Used()) {
		before := s.meter.Used()
		s.keep(s.beam.nextPass(), "beam")
		s.beamSteps += s.meter.Used() - before
	}
}

// fewItems is the most for which exact cover has a chance to finish.
const fewItems = 20

// coverShare favours exact cover for few items.
func (s *solver) coverShare() budget.Steps {
	if len(s.items) <= fewItems {
		return 8
	}
	return 1
}

// searchAll searches the empty box, and reports whether it got to the end.
func (s *solver) searchAll(bonus, target int) bool {
	all := search{packer: s.packer, bonus: bonus, target: target, rng: s.rng}
	all.found = func(moves []move, worth int) bool {
		s.keep(moves, "exact-cover")
		all.target = worth + 1
		return !s.done()
	}
	return all.run()
}

// repack takes out the items near an empty cell or two, and searches that space for
// a packing that is worth as much or more. Equal ones are taken, so the holes wander
// until they meet. It returns where it got to.
func (s *solver) repack(start []move, bonus int) []move {
	moves := slices.Clone(start)
	for _, m := range moves {
		s.toggle(m, -1)
	}
	for !s.done() {
		out := s.takeOut(&moves)
		// Now and then a worse packing will do, to get out of a rut.
		local := search{packer: s.packer, bonus: bonus, target: s.value(out, bonus), rng: s.rng}
		if s.rng.IntN(60) == 0 {
			local.target -= 2
		}
		before := slices.Clone(out)
		local.found = func(found []move, worth int) bool {
			if !sameMoves(found, before) {
				out, local.target = append(out[:0], found...), worth+1
			}
			return true
		}
		s.meter.Within(budget.Steps(100<<s.rng.IntN(3)), func() { local.run() })
		for _, m := range out {
			s.toggle(m, -1)
		}
		moves = append(moves, out...)
		s.keep(moves, "repacking")
	}
	for _, m := range moves {
		s.toggle(m, 1)
	}
	return moves
}

func sameMoves(a, b []move) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(m move) bool { return !slices.Contains(b, m) })
}

func (s *solver) takeOut(moves *[]move) []move {
	var out []move
	holes := 1 + s.rng.IntN(2)
	for range holes {
		centre := s.rng.IntN(s.end)
		if hole := s.firstEmpty(centre); hole < s.end && s.rng.IntN(4) > 0 {
			centre = hole
		}
		distance := func(m move) int {
			offsets := s.forms[m.form].offsets
			at := m.at + offsets[len(offsets)/2]
			dx, dy := at%s.stride-centre%s.stride, at/s.stride-centre/s.stride
			return dx*dx + dy*dy
		}
		for n := (4 + s.rng.IntN(5)) / holes; n > 0 && len(*moves) > 0; n-- {
			nearest, least := 0, 1<<30
			for i, m := range *moves {
				if d := distance(m); d < least && s.rng.IntN(8) > 0 {
					nearest, least = i, d
				}
			}
			out = append(out, (*moves)[nearest])
			s.toggle((*moves)[nearest], 1)
			*moves = slices.Delete(*moves, nearest, nearest+1)
			s.meter.Add(budget.Work(liftWork + distanceWork*len(*moves)))
		}
	}
	s.meter.Add(repackWork)
	return out
}
