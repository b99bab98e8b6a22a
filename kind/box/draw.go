package box

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

// Draw shows the numbered items, and beside them the box as the answer packs it.
func (p *problem) Draw(answer string) render.Picture {
	placed, _ := p.placements(answer)
	box, isPlaced := p.emptyBox(), map[int]bool{}
	for _, at := range placed {
		isPlaced[at.item] = true
		p.drawItem(&box, at.item, p.covered(at), render.Hue(at.item))
	}
	box.Shapes = append(box.Shapes, p.Frame())
	items := p.drawItems(func(item int) bool { return len(placed) > 0 && !isPlaced[item] })
	if 0 < len(placed) && len(placed) < len(p.items) {
		items.Label = fmt.Sprintf("%d of %d items are packed; the red ones are not", len(placed), len(p.items))
	}
	return render.Picture{Panels: []render.Panel{items, box}}
}

// DrawInvalid implements kind.InvalidDrawer. It passes over lines that name no item near the box.
func (p *problem) DrawInvalid(answer string) (render.Picture, bool) {
	box, uses := p.emptyBox(), map[int]int{}
	box.Label = "red cells are covered twice, or are no part of the box"
	isTaken := map[cells.Cell]bool{}
	for _, c := range p.blocked {
		isTaken[c] = true
	}
	var clashes cells.Shape
	var drawn []placement
	for line := range text.Lines(answer) {
		n, err := line.Ints(4, "")
		if err != nil {
			continue
		}
		at := placement{n[0], n[1], cells.Cell{X: n[2], Y: n[3]}}
		const mostUses = 2 // a second use shows the fault
		if !p.canDraw(at) || uses[at.item] == mostUses {
			continue
		}
		uses[at.item]++
		drawn = append(drawn, at)
		p.drawItem(&box, at.item, p.covered(at), render.Hue(at.item))
		for _, c := range p.covered(at) {
			if isTaken[c] || !p.Has(c) {
				clashes = append(clashes, c)
			}
			isTaken[c] = true
		}
	}
	box.Marks = p.marksApart(drawn)
	slices.SortFunc(clashes, cells.Compare)
	box.Shapes = append(box.Shapes, slices.Compact(clashes).Draw(render.Shape{Fill: render.Extra})...)
	box.Shapes = append(box.Shapes, p.Frame())
	return render.Picture{Panels: []render.Panel{p.drawItems(func(int) bool { return false }), box}}, len(uses) > 0
}

// marksApart numbers each item where no other lies, and each cell that several cover with all their numbers.
func (p *problem) marksApart(placed []placement) (marks []render.Mark) {
	owners := map[cells.Cell][]string{}
	for _, at := range placed {
		for _, c := range p.covered(at) {
			owners[c] = append(owners[c], strconv.Itoa(at.item))
		}
	}
	for _, at := range placed {
		if own := slices.DeleteFunc(p.covered(at), func(c cells.Cell) bool { return len(owners[c]) > 1 }); len(own) > 0 {
			marks = append(marks, own.Mark(strconv.Itoa(at.item)))
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(owners), cells.Compare) {
		if len(owners[c]) > 1 {
			mark := cells.Shape{c}.Mark(strings.Join(owners[c], "+"))
			mark.Size = min(mark.Size, 1.5/float64(len(mark.Text)))
			marks = append(marks, mark)
		}
	}
	return marks
}

func (p *problem) canDraw(at placement) bool {
	isNear := func(shift, side int) bool { return -side <= shift && shift <= 2*side }
	isKnown := 0 <= at.item && at.item < len(p.items) && 0 <= at.orientation && at.orientation < 8
	return isKnown && isNear(at.shift.X, p.Width) && isNear(at.shift.Y, p.Height)
}

func (p *problem) emptyBox() render.Panel {
	shapes := []render.Shape{{Rings: p.Frame().Rings, Fill: render.Front}, p.Rules()}
	return render.Panel{
		Label:  fmt.Sprintf("the box, %d wide and %d high, with 0 0 at the bottom left", p.Width, p.Height),
		Shapes: append(shapes, p.blocked.Draw(render.Shape{Fill: render.Hint})...),
	}
}

func (p *problem) drawItems(isRed func(item int) bool) render.Panel {
	items := render.Panel{Label: fmt.Sprintf("%s for a box of %s", text.Count(len(p.items), "item"), p.Board)}
	for i, shift := range p.itemRows() {
		fill := render.Hue(i)
		if isRed(i) {
			fill = render.Extra
		}
		p.drawItem(&items, i, p.items[i].Plus(shift), fill)
	}
	return items
}

func (p *problem) drawItem(panel *render.Panel, item int, lying cells.Shape, fill color.NRGBA) {
	across := max(p.Width, p.Height)
	shapes := lying.Draw(render.Shape{Fill: fill, Stroke: render.Ink, Width: min(1.6, 30/float64(across))})
	if isRuled := 2*across <= cells.MostRuled; isRuled { // loose items take twice the room of the box
		shapes[0].Stroke, shapes[0].Width = render.Faint, cells.RuleWidth
	}
	panel.Shapes = append(panel.Shapes, shapes...)
	panel.Marks = append(panel.Marks, lying.Mark(strconv.Itoa(item)))
}

// itemRows lays the items out in rows that make about a square.
func (p *problem) itemRows() []cells.Cell {
	area := 0.0
	for _, item := range p.items {
		area += float64(item.Extent().Width+1) * float64(item.Extent().Height+1)
	}
	var shifts []cells.Cell
	x, top, tallest := 0, 0, 0
	for _, item := range p.items {
		extent := item.Extent()
		if x > 0 && float64(x+extent.Width) > 1.15*math.Sqrt(area) {
			x, top, tallest = 0, top-tallest-1, 0
		}
		shifts = append(shifts, cells.Cell{X: x, Y: top - extent.Height})
		x, tallest = x+extent.Width+1, max(tallest, extent.Height)
	}
	return shifts
}
