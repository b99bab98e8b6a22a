package box

import (
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind/internal/cells"
)

// firstFit is the baseline: it puts each item, in order, at the first place and
// orientation where it fits, and never takes one back.
func (p *problem) firstFit(meter *budget.Meter) []placement {
	var all []placement
	filled := make([]bool, p.Area())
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
			// The shape's first cell goes on this one.
			shift := func(shape cells.Shape) cells.Cell { return p.Cell(index).Plus(cells.Cell{X: -shape[0].X}) }
			o := slices.IndexFunc(shapes, func(shape cells.Shape) bool {
				by := shift(shape)
				isBlocked := func(c cells.Cell) bool { return !p.Has(c.Plus(by)) || filled[p.Index(c.Plus(by))] }
				return !slices.ContainsFunc(shape, isBlocked)
			})
			if o >= 0 {
				all = append(all, placement{i, o, shift(shapes[o])})
				for _, c := range p.covered(all[len(all)-1]) {
					filled[p.Index(c)] = true
				}
				break
			}
		}
	}
	return all
}
