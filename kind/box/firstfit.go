package box

import (
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind/internal/cells"
)

// firstFit is the baseline: it puts each item, in order, at the first place and
// orientation where it fits, and never takes one back.
func (p *problem) firstFit(meter *budget.Meter) []placement {
	var all []placement
	filled := p.walls()
	for i, item := range p.items {
		var shapes []cells.Shape
		for o := range p.orientations {
			shapes = append(shapes, item.Oriented(o))
		}
		for index := 0; index < len(filled); index++ {
			if filled[index] {
				continue
			}
			if !meter.Spend(budget.Work(fitWork * p.orientations)) {
				return all
			}
			if at, fits := p.fitAt(p.Cell(index), shapes, filled); fits {
				at.item = i
				all = append(all, at)
				for _, c := range p.covered(at) {
					filled[p.Index(c)] = true
				}
				break
			}
		}
	}
	return all
}

// fitAt returns the first of an item's orientations that fits with its first cell on the given one.
func (p *problem) fitAt(first cells.Cell, orientations []cells.Shape, filled []bool) (placement, bool) {
	for o, shape := range orientations {
		shift, free := cells.Cell{X: first.X - shape[0].X, Y: first.Y}, 0
		for free < len(shape) && p.Has(shape[free].Plus(shift)) && !filled[p.Index(shape[free].Plus(shift))] {
			free++
		}
		if free == len(shape) {
			return placement{orientation: o, shift: shift}, true
		}
	}
	return placement{}, false
}
