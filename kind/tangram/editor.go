package tangram

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"image/color"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// mostEdited pieces, of mostCorners each, keep a drag quick.
const mostEdited, mostCorners = 40, 40

// layout is a design: the pieces where they lie. Its text is a JSON list of them.
type layout []polygon

func readLayout(d kind.Design) (l layout, err error) {
	var listed []points
	if err := json.Unmarshal([]byte(d), &listed); err != nil {
		return nil, errors.New("the design is not a list of pieces")
	}
	hasTooMany := func(p points) bool { return len(p) > mostCorners }
	if len(listed) == 0 || len(listed) > mostEdited || slices.ContainsFunc(listed, hasTooMany) {
		return nil, fmt.Errorf("a design may have 1 to %d pieces, of %d corners each", mostEdited, mostCorners)
	}
	for i, corners := range listed {
		piece, err := new(problem).readPolygon(corners)
		if err != nil {
			return nil, fmt.Errorf("piece %d %w", i, err)
		}
		l = append(l, piece)
	}
	return l, nil
}

func (l layout) design() kind.Design {
	var pieces []string
	for _, piece := range l {
		pieces = append(pieces, piece.String())
	}
	return kind.Design("[" + strings.Join(pieces, ",\n") + "]\n")
}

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
	board.Shapes = append(board.Shapes, render.Shape{Rings: [][]complex128{l.room()}})
	const turning = "Click a piece to turn it by 45°."
	return kind.Desk{Board: board, Size: text.Count(len(l), "piece"), Tools: []kind.Tool{
		{Name: moveTool, Label: "Move", Handling: kind.Drag, Hint: "Drag the pieces together. Corners and edges snap."},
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

// room is a square around the pieces. It moves in large steps, so that the table seldom does.
func (l layout) room() []complex128 {
	area := 0.0
	for _, piece := range l {
		area += planar.Area(piece)
	}
	step := math.Sqrt(area) / 2
	low, high := planar.Bounds(slices.Concat(l...))
	middle := complex(rounded(real(low+high)/2, 0.5/step), rounded(imag(low+high)/2, 0.5/step))
	reach := max(real(high-middle), imag(high-middle), real(middle-low), imag(middle-low))
	half := complex(1, 1) * complex(max(math.Ceil(reach/step+0.1), 3)*step, 0)
	return []complex128{middle - half, middle + half}
}

// overlapOf returns a piece that overlaps the given one, or -1.
func (l layout) overlapOf(i int) int {
	parts := convexParts(l[i])
	for j, other := range l {
		isOver := func(part polygon) bool {
			return slices.ContainsFunc(parts, func(own polygon) bool {
				return planar.Area(planar.Intersect(own, part)) > tolerance*planar.Perimeter(own)
			})
		}
		if j != i && slices.ContainsFunc(convexParts(other), isOver) {
			return j
		}
	}
	return -1
}

// stray returns a piece that no chain of touching pieces joins to the first, or -1.
func (l layout) stray() int {
	hasCornerOn := func(p, q polygon) bool {
		return slices.ContainsFunc(regionOf(q), func(e edge) bool {
			return slices.ContainsFunc(p, func(v complex128) bool { return planar.Distance(v, e.from, e.to) <= tolerance })
		})
	}
	isJoined := make([]bool, len(l))
	isJoined[0] = true
	for todo := []int{0}; len(todo) > 0; todo = todo[1:] {
		for j, other := range l {
			if !isJoined[j] && (hasCornerOn(l[todo[0]], other) || hasCornerOn(other, l[todo[0]])) {
				isJoined[j], todo = true, append(todo, j)
			}
		}
	}
	return slices.Index(isJoined, false)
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
	if i := l.stray(); i >= 0 {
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
	puzzle := k.scrambled(l, rings, hash.Sum64())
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
			if !shapely(a) || !shapely(b) {
				continue
			}
			next = append(next, b)
			next[i] = a
		} else {
			other := l[(i+1+rng.IntN(len(l)-1))%len(l)].reversed()
			next[i] = against(l[i], other.side(rng.IntN(len(other))), rng)
		}
		if next.overlapOf(i) < 0 && next.stray() < 0 && union(next) != nil {
			return next.design()
		}
	}
	return d
}
