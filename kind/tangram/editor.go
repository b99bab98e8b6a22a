package tangram

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"image/color"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// Blank implements kind.Editor. It lays the seven pieces around an empty middle.
func (tangram) Blank() kind.Design {
	const radius = 2.5
	l := layout(classicSet())
	for i, piece := range l {
		place := cmplx.Rect(radius, 2*math.Pi*float64(i)/float64(len(l))) - planar.Middle(piece)
		l[i] = piece.moved(1, complex(rounded(real(place), 4), rounded(imag(place), 4)))
	}
	return l.design()
}

// Open implements kind.Editor.
func (tangram) Open(puzzle kind.Problem, key string, _ kind.Recipe) (kind.Design, error) {
	p, ok := puzzle.(*problem)
	if !ok {
		return "", kind.ErrForeign
	}
	placed, err := p.placed(key)
	if err != nil {
		return "", err
	}
	d := layout(placed).design()
	_, err = readLayout(d)
	return d, err
}

// Desk implements kind.Editor.
func (tangram) Desk(d kind.Design) (kind.Desk, error) {
	l, err := readLayout(d)
	if err != nil {
		return kind.Desk{}, err
	}
	board := withPieces(render.Panel{Label: "the figure; red pieces overlap"}, l, func(i int) color.NRGBA {
		if l.overlapOf(i) >= 0 {
			return render.Translucent(render.Extra)
		}
		return render.Hue(i)
	})
	board.Shapes = append(board.Shapes, render.Shape{Rings: [][]complex128{l.bounds()}})
	const turning = "Click a piece to turn it by 45°."
	var stops []complex128
	for _, number := range board.Marks {
		stops = append(stops, number.At)
	}
	return kind.Desk{Board: board, Stops: stops, Size: text.Count(len(l), "piece"), Tools: []kind.Tool{
		{
			Name: moveTool, Label: "Move", Handling: kind.Drag,
			Hint: "Drag the pieces together. Corners, edges and their middles snap.",
		},
		{Name: leftTool, Label: "Turn left", Handling: kind.Drag, Hint: turning},
		{Name: rightTool, Label: "Turn right", Handling: kind.Drag, Hint: turning},
		{
			Name: swingTool, Label: "Turn freely", Handling: kind.Drag,
			Hint: "Drag a piece around its middle. It snaps when an edge is parallel to another's.",
		},
		{Name: flipTool, Label: "Flip", Handling: kind.Drag, Hint: "Click a piece to turn it over."},
		{Name: cutTool, Label: "Cut", Handling: kind.Drag, Hint: "Drag a line right across a piece to cut it in two."},
	}}, nil
}

// Assemble implements kind.Editor.
func (k tangram) Assemble(d kind.Design) (kind.Puzzle, error) {
	l, err := readLayout(d)
	if err != nil {
		return kind.Puzzle{}, err
	}
	for i := range l {
		if j := l.overlapOf(i); j >= 0 {
			return kind.Puzzle{}, fmt.Errorf("pieces %d and %d overlap", i, j)
		}
	}
	if i := l.disconnected(); i >= 0 {
		return kind.Puzzle{}, fmt.Errorf("drag the pieces together: %d and 0 are not joined yet", i)
	}
	rings := boundaryOf(l).loops()
	slices.SortStableFunc(rings, func(a, b polygon) int { return cmp.Compare(planar.Area(b), planar.Area(a)) })
	errUnclear := errors.New("the outline has a gap too fine to tell: move a piece until it snaps")
	if rings == nil {
		return kind.Puzzle{}, errUnclear
	}
	hash := fnv.New64()
	hash.Write([]byte(d))
	puzzle := k.scrambled(l, rings, rand.New(rand.NewPCG(hash.Sum64(), 2)))
	// What is saved is the text, so that is what must hold.
	p, err := read(puzzle.Problem.String(), k.allowance)
	if err != nil || p.Audit(puzzle.Key.String()) != nil {
		return kind.Puzzle{}, errUnclear
	}
	puzzle.Problem = p
	return puzzle, nil
}

// Revise implements kind.Editor. It lays one piece elsewhere or, now and then, cuts one in two.
func (tangram) Revise(d kind.Design, rng *rand.Rand) kind.Design {
	const cutShare, tries = 0.25, 60
	l, err := readLayout(d)
	if err != nil || len(l) < 2 {
		return d
	}
	cuts := rng.Float64() < cutShare && len(l) < mostPieces
	for range tries {
		next, i := slices.Clone(l), rng.IntN(len(l))
		if cuts {
			a, b := cut(l[i], true, rng)
			if !isWellShaped(a) || !isWellShaped(b) {
				continue
			}
			next = append(next, b)
			next[i] = a
		} else {
			other := l[(i+1+rng.IntN(len(l)-1))%len(l)].reversed()
			next[i] = layAlongEdge(l[i], other.side(rng.IntN(len(other))), rng)
		}
		if next.overlapOf(i) < 0 && next.disconnected() < 0 && union(next) != nil {
			return next.design()
		}
	}
	return d
}
