package box

import (
	"slices"

	"github.com/stumper/stumper/kind/internal/cells"
)

// A turn or flip of the box that leaves the problem as it was takes each packing to
// another. So it is enough to put one item, the pivot, in one place of each such family,
// and to multiply.

// pivotMove is a move of the pivot, and the number of moves that it stands for.
type pivotMove struct {
	move
	weight int64
}

// symmetries returns the orientations that take the open cells, and the items as a whole, to themselves.
func (k *packer) symmetries() []int {
	var open cells.Shape
	for at := range k.end {
		if !k.filled(at) {
			open = append(open, cells.Cell{X: at % k.stride, Y: at / k.stride})
		}
	}
	items := func(orientation int) []cells.Shape {
		var least []cells.Shape
		for _, item := range k.items {
			least = append(least, item.Oriented(orientation).Least(k.orientations))
		}
		return slices.SortedFunc(slices.Values(least), cells.CompareShapes)
	}
	const firstFlip = 4
	canFlip := slices.EqualFunc(items(0), items(firstFlip), slices.Equal)
	var found []int
	for o := range 8 {
		if (o < firstFlip || canFlip) && slices.Equal(k.imageOf(open, o), open) {
			found = append(found, o)
		}
	}
	return found
}

// imageOf turns or flips some cells along with the whole box, and sorts them.
func (k *packer) imageOf(s cells.Shape, orientation int) cells.Shape {
	far := cells.Cell{X: k.stride - 2, Y: k.end/k.stride - 1}.Oriented(orientation)
	back := cells.Cell{X: -min(far.X, 0), Y: -min(far.Y, 0)}
	image := make(cells.Shape, len(s))
	for i, c := range s {
		image[i] = c.Oriented(orientation).Plus(back)
	}
	slices.SortFunc(image, cells.Compare)
	return image
}

// pivotMoves returns those of the item that has the fewest, and false if no item is the only one of its shape.
func (k *packer) pivotMoves() (fewest []pivotMove, found bool) {
	symmetries := k.symmetries()
	var pivot *group
	for i := range k.groups {
		g := &k.groups[i]
		if g.left == 1 && (pivot == nil || k.moveCount(g) < k.moveCount(pivot)) {
			pivot = g
		}
	}
	if pivot == nil {
		return nil, false
	}
	// A flip that the items may not make would turn the pivot into another item.
	forms := k.forms[pivot.first:pivot.last]
	symmetries = slices.DeleteFunc(symmetries, func(o int) bool {
		return len(forms) > 0 && formOf(forms, forms[0].shape.Oriented(o)) < 0
	})
	isSeen := map[move]bool{}
	for at := range k.end {
		for f := pivot.first; f < pivot.last; f++ {
			if m := (move{f, at}); !isSeen[m] && k.allowsMove(m) {
				fewest = append(fewest, pivotMove{m, k.markOrbit(m, symmetries, isSeen)})
			}
		}
	}
	return fewest, true
}

// moveCount is about the number of moves of a group in the empty box.
func (k *packer) moveCount(g *group) (moves int) {
	for _, f := range k.forms[g.first:g.last] {
		extent := f.shape.Extent()
		moves += (k.stride - extent.Width) * (k.end/k.stride - extent.Height + 1)
	}
	return moves
}

func formOf(forms []form, shape cells.Shape) int {
	return slices.IndexFunc(forms, func(f form) bool { return slices.Equal(f.shape, shape) })
}

// markOrbit marks the images of a move, and counts them.
func (k *packer) markOrbit(m move, symmetries []int, isSeen map[move]bool) (size int64) {
	f := &k.forms[m.form]
	g := &k.groups[f.group]
	covered := f.shape.Plus(cells.Cell{X: m.at%k.stride - f.shape[0].X, Y: m.at / k.stride})
	for _, o := range symmetries {
		image := k.imageOf(covered, o)
		twin := move{g.first + formOf(k.forms[g.first:g.last], image.Oriented(0)), image[0].Y*k.stride + image[0].X}
		if !isSeen[twin] {
			isSeen[twin] = true
			size++
		}
	}
	return size
}
