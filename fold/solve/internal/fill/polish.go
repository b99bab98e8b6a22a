package fill

import (
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

// These were tuned on rings and letters of 8 by 8 cells.
const (
	// A round of annealing has so many patches, and cools from this temperature.
	roundPatches, roundHeat = 700, 7
	// The radii of its patches, in cells. It takes larger ones to cover a bare face.
	leastCells, mostCells, mostCoveringCells = 1.2, 5, 11
	// A bare face costs firstBareBytes in the first round, and then more, so that cheap ways to cover it come first.
	firstBareBytes, bareGrowth = 400, 3
	borderShare                = 0.8
	// A folding is kept while so many more rounds like its last would bring it within the limit.
	mostRoundsLeft = 10
)

// Polisher anneals a folding with small patches and the true price of each vertex, until it fits a task.
// It saves about a tenth of the bytes. The board must have no tabs.
type Polisher struct {
	*Folding
	task *task.Task
	// goal is the estimate at which the folding is worth writing out, and before was its cost a round ago.
	goal, before float64
	patches      int
}

// HasTabs reports whether some of a folding on the board would have to be trimmed.
func (b *Board) HasTabs() bool {
	return slices.ContainsFunc(b.Faces, func(f lattice.Face) bool { return f.Tab != lattice.NoTab })
}

// NewPolisher takes a folding over.
func NewPolisher(f *Folding, t *task.Task) *Polisher {
	f.lengths, f.bytes = newTextLengths(f.board, f.grid), 0
	f.meter.Add(budget.Work(textWork * (len(f.grid.nodes) + len(f.board.Places))))
	for v := range int32(len(f.grid.nodes)) {
		f.bytes += f.price(v)
	}
	f.leastRadius, f.borderShare = leastCells/f.grid.sheet.Across(), borderShare
	if f.bare > 0 {
		f.bareBytes = firstBareBytes
	}
	return &Polisher{Folding: f, task: t, goal: float64(t.SizeLimit()), before: f.Cost()}
}

// Step tries a patch, or offers the folding. It returns task.Exhausted if that is not worth more work.
func (p *Polisher) Step() task.Outcome {
	if p.bare == 0 {
		p.task.NoteSize(int(p.bytes))
		if p.bytes <= p.goal {
			return p.offer()
		}
	}
	p.patches++
	p.mostRadius = mostCells / p.grid.sheet.Across()
	if p.bare > 0 {
		p.mostRadius = mostCoveringCells / p.grid.sheet.Across()
	}
	p.temperature = roundHeat * (1 - float64(p.patches)/roundPatches)
	p.Improve()
	if p.patches < roundPatches {
		return task.Unfinished
	}
	gain := max(p.before-p.Cost(), 0)
	if p.Cost()-mostRoundsLeft*gain > p.goal {
		return task.Exhausted
	}
	p.bareBytes = min(p.bareBytes*bareGrowth, grownTuning.bareBytes)
	p.before, p.patches = p.Cost(), 0
	return task.Unfinished
}

// offer writes the folding out. If that is too large, it lowers the goal in proportion.
func (p *Polisher) offer() task.Outcome {
	// leastCut makes sure that the same folding is not offered again and again.
	const leastCut = 0.995
	m, isFlat := p.Mesh()
	if !isFlat {
		return task.Exhausted
	}
	m = m.Shrink()
	if size, limit := m.Size(), p.task.SizeLimit(); size > limit {
		p.goal = p.bytes * min(float64(limit)/float64(size), leastCut)
		return task.Unfinished
	}
	if p.task.Offer(m, p.meter) {
		return task.Solved
	}
	return task.Exhausted
}
