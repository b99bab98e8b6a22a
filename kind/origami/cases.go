package origami

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// foldCase is a folding, and where it is put. Its key is the folding turned about the origin, and then shifted.
type foldCase struct {
	folding fold.Solution
	// recipe made the folding, unless it has no moves.
	recipe styles.Recipe
	// turn has the length 1.
	turn, shift fold.Point
}

func unposed(folding fold.Solution) foldCase { return foldCase{folding: folding, turn: fold.Pt(1, 0)} }

// CaseSizing implements kind.CaseMaker.
func (origami) CaseSizing() kind.CaseSizing {
	return kind.CaseSizing{OfKey: true, Least: 80, Default: 1200}
}

// cornerCreases has crease patterns, as the two ends of each crease.
var cornerCreases = []string{
	"",                        // the flat square
	"1/2,0 1/2,1",             // a rectangle
	"0,0 1,1",                 // a triangle
	"1/2,0 0,1/2",             // a pentagon
	"0,0 1,1/2",               // a dent
	"1/3,0 1/3,1 2/3,0 2/3,1", // thirds
	"1/2,0 1/2,1 0,1/2 1,1/2", // creases that cross
	"1/4,0 1,3/4 0,1/4 3/4,1", // longer than the square's side, so that it fits only when turned
	"1/1000,0 1/1000,1",       // a thin facet
	"0,0 1,1/1000",            // a sharp one
	"1/99999999999999999999,0 1/99999999999999999999,1", // one that floats cannot see
	// The smallest that a search found with a hole, and with an outline that touches itself.
	"35/72,61/72 9/16,1 35/72,61/72 1,19/168 35/72,61/72 11/72,13/72 11/72,13/72 1,5/84 " +
		"35/72,61/72 0,1217/1464 11/72,13/72 0,1/3 11/72,13/72 1/16,0",
	"48/215,73/430 1/6,0 48/215,73/430 0,29/70 48/215,73/430 29/70,26/35 29/70,26/35 0,19/20 " +
		"48/215,73/430 1,97/306 29/70,26/35 1,9/20 29/70,26/35 77/130,1",
}

func cornerFolding(pattern string) fold.Solution {
	var creases []fold.Segment
	for ends := range slices.Chunk(strings.Fields(pattern), 2) {
		creases = append(creases, fold.Segment{A: constant(ends[0]), B: constant(ends[1])})
	}
	folding, _ := fold.FromCreases(creases) // a test folds every pattern
	return folding
}

func constant(point string) fold.Point {
	p, _ := fold.ParsePoint(point) // a test reads every constant
	return p
}

// Poses pass the limits of 32 bits, of floats and of 64 bits in turn.
var (
	cornerTurns = []string{
		"4/5,3/5", "0,1", "-5/13,12/13", "9999999999/10000000001,200000/10000000001",
	}
	cornerShifts = []string{
		"1,2", "-1,0", "0,-2", "1/3,1/7", "-5/2,-7/3", "1000,1000", "9999999999,0", "0,99999999999999999",
		"-99999999999999999999,0", "1/9999999999,0", "0,1/99999999999999999999",
	}
)

// CornerCases implements kind.CaseMaker.
func (origami) CornerCases() (corners []kind.Case) {
	for _, pattern := range cornerCreases {
		corners = append(corners, unposed(cornerFolding(pattern)))
	}
	for _, pattern := range []string{cornerCreases[0], cornerCreases[2], cornerCreases[4]} {
		plain := unposed(cornerFolding(pattern))
		for _, turn := range cornerTurns {
			corners = append(corners, plain.posed(constant(turn), plain.shift))
		}
		for _, shift := range cornerShifts {
			corners = append(corners, plain.posed(plain.turn, constant(shift)))
		}
	}
	return corners
}

func (c foldCase) posed(turn, shift fold.Point) foldCase {
	c.turn, c.shift = turn, shift
	return c
}

// DrawCase implements kind.CaseMaker.
func (origami) DrawCase(size int, rng *rand.Rand) kind.Case {
	c := unposed(cornerFolding(""))
	if rng.IntN(3) == 0 {
		c = c.randomlyPosed(rng)
	}
	switch choice := rng.IntN(8); {
	case choice == 0:
		c.folding = cornerFolding(cornerCreases[rng.IntN(len(cornerCreases))])
	case choice < 4:
		for range 12 {
			if next := c.foldedOnce(rng); next.key().Size() <= size {
				c = next
			}
		}
	default:
		style := styles.Names()[rng.IntN(len(styles.Names()))]
		c = c.withRecipe(styles.Propose(style, rng.IntN(15), c.limits(size), rng))
	}
	return c
}

// limits leaves room for what the pose adds to the key.
func (c foldCase) limits(size int) styles.Limits {
	return styles.Limits{Size: size * c.folding.Size() / c.key().Size(), NoTurn: true}
}

func (c foldCase) withRecipe(r styles.Recipe) foldCase {
	if folding, built, ok := styles.Build(r); ok {
		c.folding, c.recipe = folding, built
	}
	return c
}

func (c foldCase) withFolding(folding fold.Solution) foldCase {
	c.folding, c.recipe = folding, styles.Recipe{}
	return c
}

func (c foldCase) randomlyPosed(rng *rand.Rand) foldCase {
	switch rng.IntN(4) {
	case 0:
		c.turn = geom.Times(c.turn, fold.Pt(0, 1))
	case 1:
		// The square of a whole point, over its length squared, is a rational turn.
		v := fold.Pt(1+rng.Int64N(4), rng.Int64N(9)-4)
		c.turn = geom.Over(v, geom.Conj(v))
	case 2:
		c.shift = constant(cornerShifts[rng.IntN(len(cornerShifts))])
	default:
		c.shift = fold.Pt(rng.Int64N(13)-6, rng.Int64N(13)-6).Scale(fold.NewRat(1, 1+rng.Int64N(3)))
	}
	return c
}

// foldedOnce folds all layers, or one flap, on a line that two points of a coarse lattice on the paper give.
func (c foldCase) foldedOnce(rng *rand.Rand) foldCase {
	sheet, err := fold.SheetOf(c.folding)
	if err != nil {
		return c
	}
	steps := []int64{1, 2, 2, 3, 4, 4, 5, 6, 8}[rng.IntN(9)]
	onPaper := func() fold.Point {
		return fold.Pt(rng.Int64N(steps+1), rng.Int64N(steps+1)).Scale(fold.NewRat(1, steps))
	}
	first := onPaper()
	p, _ := sheet.Where(first)
	q, _ := sheet.Where(onPaper())
	direction := []fold.Point{fold.Pt(1, 0), fold.Pt(0, 1), fold.Pt(1, 1), fold.Pt(1, -1)}[rng.IntN(4)]
	folds := []fold.Fold{fold.Along(p, q), fold.Along(p, p.Add(direction)), fold.Onto(p, q), fold.Onto(p, q).OfFlap(first)}
	if sheet, err = sheet.Fold(folds[rng.IntN(len(folds))]); err != nil {
		return c
	}
	return c.withFolding(sheet.Solution())
}

// CaseOf implements kind.CaseMaker. It takes out the turn and the shift that leave the shortest numbers.
func (origami) CaseOf(_ kind.Problem, key string) (kind.Case, error) {
	s, err := readValid(key)
	if err != nil {
		return nil, err
	}
	s = s.Shrink()
	best := unposed(s)
	for _, e := range s.Edges() {
		from, to := e.Ends[0], e.Ends[1]
		turn := geom.Over(s.Destination[to].Sub(s.Destination[from]), s.Source[to].Sub(s.Source[from]))
		c := foldCase{folding: s, turn: turn, shift: s.Destination[from]}
		c.folding.Destination = geom.Isometry{Turn: c.turn, Shift: c.shift}.Inverse().ApplyAll(s.Destination)
		if c.folding.Size() < best.folding.Size() {
			best = c
		}
	}
	return best, nil
}

func (c foldCase) key() fold.Solution {
	key := c.folding
	key.Destination = geom.Isometry{Turn: c.turn, Shift: c.shift}.ApplyAll(key.Destination)
	return key
}

func (c foldCase) Write() (problem, key string) {
	s := c.key()
	if s.Size() > fold.SizeLimit {
		return "", ""
	}
	return s.Outline().String(), s.String()
}

// LogEffort implements kind.EffortGuesser.
func (c foldCase) LogEffort() float64 {
	key := c.key()
	p := problem{Problem: key.Outline()}
	if p.Convex() {
		return 0
	}
	isFolded := len(c.recipe.Moves) == 0 || c.recipe.Style == styles.Classic
	return guessLogEffort(key, p.Problem, p.Score(key.Size()).Features, kind.Hard, isFolded)
}

func (c foldCase) Mutate(size int, rng *rand.Rand) kind.Case {
	switch choice := rng.IntN(12); {
	case choice == 0:
		return c.randomlyPosed(rng)
	case len(c.recipe.Moves) > 0:
		return c.withRecipe(styles.Mutate(c.recipe, c.limits(size), rng))
	case choice < 8:
		if unfolded := slices.Collect(adapter.InTurn(c.unfold)); unfolded != nil {
			c = unfolded[rng.IntN(len(unfolded))].(foldCase)
		}
	}
	return c.foldedOnce(rng)
}

func (c foldCase) Traits() []kind.Trait { return adapter.Traits(c.TraitTable()) }

func (c foldCase) TraitTable() map[kind.Trait]bool {
	p := c.key().Outline()
	low, high := geom.Bounds(p.Silhouette...)
	var corners geom.PointSet
	var numerator, denominator int
	isPinched := false
	for _, v := range slices.Concat(p.Silhouette...) {
		_, isNew := corners.Add(v)
		isPinched = isPinched || !isNew
		for _, r := range []*big.Rat{v.X.Big(), v.Y.Big()} {
			numerator, denominator = max(numerator, r.Num().BitLen()), max(denominator, r.Denom().BitLen())
		}
	}
	return map[kind.Trait]bool{
		"a fold":                         len(c.folding.Facets) > 1,
		"a dent":                         !p.Convex(),
		"a hole":                         len(p.Silhouette) > 1,
		"an outline that touches itself": isPinched,
		"a turn":                         c.turn.X.Sign() != 0 && c.turn.Y.Sign() != 0,
		"negative coordinates":           low.X.Sign() < 0 || low.Y.Sign() < 0,
		"a place far from the origin":    max(high.X.Float64(), high.Y.Float64(), -low.X.Float64(), -low.Y.Float64()) > 9,
		"numbers past 31 bits":           max(numerator, denominator) > 31,
	}
}
