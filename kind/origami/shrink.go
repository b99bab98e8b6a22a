package origami

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

func (c foldCase) Smaller() iter.Seq[kind.Case] {
	return adapter.InTurn(c.simplifyPose, c.replaceFolding, c.dropMoves, c.unfold, c.roundCreases)
}

func (c foldCase) simplifyPose(yield func(kind.Case) bool) bool {
	unturned := fold.Pt(1, 0)
	poses := []foldCase{
		c.posed(unturned, fold.Point{}), c.posed(unturned, c.shift), c.posed(c.turn, fold.Point{}),
		c.posed(constant(cornerTurns[0]), c.shift),
	}
	for _, x := range shorterNumbers(c.shift.X) {
		poses = append(poses, c.posed(c.turn, fold.Point{X: x, Y: c.shift.Y}))
	}
	for _, y := range shorterNumbers(c.shift.Y) {
		poses = append(poses, c.posed(c.turn, fold.Point{X: c.shift.X, Y: y}))
	}
	for _, v := range geom.Hull(c.folding.Destination) {
		poses = append(poses, c.posed(c.turn, fold.Point{}.Sub(geom.Times(c.turn, v))))
	}
	return !slices.ContainsFunc(poses, func(posed foldCase) bool { return !yield(posed) })
}

// shorterNumbers returns some of the same sign, from zero to the largest and the least with a digit less.
func shorterNumbers(x fold.Rat) (shorter []fold.Rat) {
	sign, r := int64(x.Sign()), x.Big()
	if sign == 0 {
		return nil
	}
	shorter = []fold.Rat{{}, fold.NewRat(sign, 1), fold.NewRat(sign, 2), fold.NewRat(sign, 3)}
	nines := func(digits int) fold.Rat {
		power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(digits, 1))), nil)
		return fold.RatFromBig(new(big.Rat).SetInt(power)).Sub(fold.NewRat(1, 1)).Mul(fold.NewRat(sign, 1))
	}
	above, below := len(new(big.Int).Abs(r.Num()).String()), len(r.Denom().String())
	for _, quarters := range []int{2, 3, 4} {
		shorter = append(shorter, nines(above*quarters/4-1), fold.NewRat(1, 1).Div(nines(below*quarters/4-1)))
	}
	return append(shorter, nines(above), fold.NewRat(1, 1).Div(nines(below)))
}

// replaceFolding keeps the pose, and tries the corner cases in it.
func (c foldCase) replaceFolding(yield func(kind.Case) bool) bool {
	return !slices.ContainsFunc(cornerCreases, func(pattern string) bool {
		return !yield(c.withFolding(cornerFolding(pattern)))
	})
}

func (c foldCase) dropMoves(yield func(kind.Case) bool) bool {
	for start, end := range adapter.Ranges(len(c.recipe.Moves)) {
		r := c.recipe
		r.Moves = slices.Concat(r.Moves[:start], r.Moves[end:])
		if !yield(c.withRecipe(r)) {
			return false
		}
	}
	return true
}

// crease is an edge between two facets, on the flat paper and where it came to lie.
type crease struct{ flat, lying fold.Segment }

func (c foldCase) creases() (creases []crease) {
	s := c.folding
	for _, e := range s.Edges() {
		if a, b := e.Ends[0], e.Ends[1]; e.Beside[1] != fold.NoFacet {
			creases = append(creases, crease{
				fold.Segment{A: s.Source[a], B: s.Source[b]}, fold.Segment{A: s.Destination[a], B: s.Destination[b]},
			})
		}
	}
	return creases
}

// yieldCreases yields the case with other creases, if they fold flat.
func (c foldCase) yieldCreases(creases []fold.Segment, yield func(kind.Case) bool) bool {
	folding, err := fold.FromCreases(creases)
	return err != nil || yield(c.withFolding(folding))
}

// unfold needs no recipe. The creases of a last fold lie on one line of the folded paper, so it takes out those
// of each line, and each connected run of them. It also keeps only those of one straight line of the flat paper.
func (c foldCase) unfold(yield func(kind.Case) bool) bool {
	creases := c.creases()
	onOneLine := func(s, t fold.Segment) bool {
		return geom.Orient(s.A, s.B, t.A) == 0 && geom.Orient(s.A, s.B, t.B) == 0
	}
	meet := func(s, t fold.Segment) bool {
		return s.A.Equal(t.A) || s.A.Equal(t.B) || s.B.Equal(t.A) || s.B.Equal(t.B)
	}
	for _, areLinked := range []func(a, b crease) bool{
		func(a, b crease) bool { return onOneLine(a.lying, b.lying) },
		func(a, b crease) bool { return meet(a.flat, b.flat) && onOneLine(a.lying, b.lying) },
		func(a, b crease) bool { return onOneLine(a.flat, b.flat) },
		func(a, b crease) bool { return meet(a.flat, b.flat) },
	} {
		groups := groupsOf(creases, areLinked)
		for i, group := range groups {
			if !c.yieldCreases(slices.Concat(slices.Concat(groups[:i], groups[i+1:])...), yield) ||
				!c.yieldCreases(group, yield) {
				return false
			}
		}
	}
	return true
}

// groupsOf returns the connected components, on the flat paper. It compares every pair.
func groupsOf(creases []crease, areLinked func(a, b crease) bool) (groups [][]fold.Segment) {
	for left := slices.Clone(creases); len(left) > 0; {
		var group []fold.Segment
		todo := []crease{left[0]}
		for left = left[1:]; len(todo) > 0; todo = todo[1:] {
			group = append(group, todo[0].flat)
			left = slices.DeleteFunc(left, func(other crease) bool {
				isLinked := areLinked(todo[0], other)
				if isLinked {
					todo = append(todo, other)
				}
				return isLinked
			})
		}
		groups = append(groups, group)
	}
	return groups
}

// roundCreases moves the ends of all creases onto a coarse lattice, and then shortens one coordinate at a time.
func (c foldCase) roundCreases(yield func(kind.Case) bool) bool {
	creases := c.creases()
	try := func(change func(fold.Rat) fold.Rat) bool {
		var changed []fold.Segment
		for _, one := range creases {
			a, b := one.flat.A, one.flat.B
			a, b = fold.Point{X: change(a.X), Y: change(a.Y)}, fold.Point{X: change(b.X), Y: change(b.Y)}
			if !a.Equal(b) {
				changed = append(changed, fold.Segment{A: a, B: b})
			}
		}
		return c.yieldCreases(changed, yield)
	}
	for _, steps := range []int64{2, 3, 4, 5, 6, 8, 9, 10, 12, 16} {
		if !try(func(x fold.Rat) fold.Rat { return fold.NewRat(int64(math.Round(x.Float64()*float64(steps))), steps) }) {
			return false
		}
	}
	var values []fold.Rat
	for _, v := range c.folding.Source {
		values = append(values, v.X, v.Y)
	}
	slices.SortFunc(values, fold.Rat.Cmp)
	for _, value := range slices.CompactFunc(values, fold.Rat.Equal) {
		for _, shorter := range shorterNumbers(value) {
			replace := func(x fold.Rat) fold.Rat {
				if x.Equal(value) {
					return shorter
				}
				return x
			}
			if len(shorter.String()) < len(value.String()) && !try(replace) {
				return false
			}
		}
	}
	return true
}
