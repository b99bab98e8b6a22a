package layers

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
)

func point(x, y, across int) fold.Point {
	return fold.Point{X: fold.NewRat(int64(x), int64(across)), Y: fold.NewRat(int64(y), int64(across))}
}

func folded(t testing.TB, creases []fold.Segment) Pattern {
	t.Helper()
	s, err := fold.FromCreases(creases)
	if err != nil {
		t.Fatal(err)
	}
	return Pattern{Solution: s}
}

// grid is a map, to be folded down to one cell.
func grid(t testing.TB, columns, rows int) Pattern {
	var creases []fold.Segment
	for x := 1; x < columns; x++ {
		creases = append(creases, fold.Segment{A: point(x, 0, columns), B: point(x, columns, columns)})
	}
	for y := 1; y < rows; y++ {
		creases = append(creases, fold.Segment{A: point(0, y, rows), B: point(rows, y, rows)})
	}
	return folded(t, creases)
}

// twist has a square in its middle, with a pleat from each of its sides.
func twist(t testing.TB) Pattern {
	var creases []fold.Segment
	for _, line := range [][4]int{{2, 1, 3, 2}, {2, 1, 2, 0}, {2, 1, 4, 1}} {
		for range 4 {
			creases = append(creases, fold.Segment{A: point(line[0], line[1], 4), B: point(line[2], line[3], 4)})
			line = [4]int{4 - line[1], line[0], 4 - line[3], line[2]}
		}
	}
	return folded(t, creases)
}

func solved(t testing.TB, p Pattern, o Options) Result {
	t.Helper()
	r, err := Solve(context.Background(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// The counts are those of OEIS A000136, A001415 and A001418.
func TestStampsAndMapsHaveTheirKnownCounts(t *testing.T) {
	for _, c := range []struct{ columns, rows, want int }{
		{1, 1, 1}, {2, 1, 2}, {3, 1, 6}, {4, 1, 16}, {5, 1, 50}, {6, 1, 144}, {8, 1, 1392},
		{2, 2, 8}, {3, 2, 60}, {4, 2, 320}, {5, 2, 1980}, {3, 3, 1368},
	} {
		if got := solved(t, grid(t, c.columns, c.rows), Options{Count: true}).States; got.Int64() != int64(c.want) {
			t.Errorf("a map of %d by %d has %v states, not %d", c.columns, c.rows, got, c.want)
		}
	}
}

// withSigns gives the creases, in their order, the bits of a number.
func withSigns(p Pattern, bits int) Pattern {
	p.Signs = map[[2]int]Sign{}
	for _, e := range p.Edges() {
		if e.Beside[1] != fold.NoFacet {
			p.Signs[e.Ends] = []Sign{Mountain, Valley}[bits&1]
			bits >>= 1
		}
	}
	return p
}

// Hull shows in Project Origami that 16 assignments of the square twist fold. Some need a cycle.
func TestTheSquareTwistFoldsInSixteenWays(t *testing.T) {
	p, ways, states := twist(t), 0, new(big.Int)
	for bits := range 1 << 12 {
		r := solved(t, withSigns(p, bits), Options{Count: true})
		states.Add(states, r.States)
		if r.Foldable {
			ways++
		}
	}
	if free := solved(t, p, Options{Count: true}).States; ways != 16 || free.Cmp(states) != 0 {
		t.Errorf("%d assignments fold, in %v states, against %v without signs", ways, states, free)
	}
}

func randomPattern(rng *rand.Rand, folds int) Pattern {
	var sheet fold.Sheet
	for range folds {
		from, to := point(rng.IntN(5), rng.IntN(5), 4), point(rng.IntN(5), rng.IntN(5), 4)
		next := fold.Onto(from, to)
		if rng.IntN(2) == 0 {
			next = next.OfFlap(from)
		}
		if after, err := sheet.Fold(next); err == nil {
			sheet = after
		}
	}
	return Pattern{Solution: sheet.Pieces()}
}

// countByChecker tries every order of the pairs that overlap, if they are few enough.
func countByChecker(s *sheet) (count int64, ok bool) {
	const mostPairs = 10
	var pairs [][2]int
	for a := range s.facets {
		for b := range a {
			if geom.InteriorsMeet(s.facets[a].ring, s.facets[b].ring) {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	if len(pairs) > mostPairs {
		return 0, false
	}
	for bits := range 1 << len(pairs) {
		below := newSets(len(s.facets), len(s.facets))
		for i, pair := range pairs {
			upper := bits >> i & 1
			below[pair[upper]].add(pair[1-upper])
		}
		if check(s, below) == nil {
			count++
		}
	}
	return count, true
}

func TestTheSearchCountsWhatTheCheckerAccepts(t *testing.T) {
	rng, compared, refuted := rand.New(rand.NewPCG(1, 2)), 0, 0
	for i := range 300 {
		p := randomPattern(rng, 2+i%3)
		if i%2 == 0 {
			p = withSigns(p, rng.Int())
		}
		s, err := sheetOf(p)
		if err != nil {
			t.Fatal(err)
		}
		want, ok := countByChecker(s)
		if !ok {
			continue
		}
		compared++
		if want == 0 {
			refuted++
		}
		if r := solved(t, p, Options{Count: true}); r.States.Int64() != want || r.Foldable != (want > 0) {
			t.Errorf("found %v states, not %d, of\n%v", r.States, want, p)
		}
	}
	if compared < 150 || refuted < 5 {
		t.Errorf("only %d were compared, of which %d have no order", compared, refuted)
	}
}

func TestTheSignsOfAnOrderAreThoseGiven(t *testing.T) {
	p := grid(t, 5, 1)
	for bits := range 1 << 4 {
		given := withSigns(p, bits)
		signs := solved(t, given, Options{}).Order.Signs(p.Solution)
		for i, e := range p.Edges() {
			if want, isCrease := given.Signs[e.Ends]; isCrease && signs[i] != want || !isCrease && signs[i] != Border {
				t.Errorf("edge %v is %s, given %q", e.Ends, signs[i], want)
			}
		}
	}
}

func TestAClashIsSmall(t *testing.T) {
	// Both ends are folded one way onto a middle that is too short for either.
	p := folded(t, []fold.Segment{
		{A: point(1, 0, 16), B: point(1, 16, 16)}, {A: point(7, 0, 16), B: point(7, 16, 16)},
		{A: point(9, 0, 16), B: point(9, 16, 16)},
	})
	r := solved(t, withSigns(p, 0), Options{Explain: true})
	isTheStub := func(f int) bool {
		return slices.ContainsFunc(geom.Pick(p.Source, p.Facets[f]), fold.Point{}.Equal)
	}
	if r.Foldable || len(r.Clash) != 3 || slices.ContainsFunc(r.Clash, isTheStub) {
		t.Errorf("foldable is %v, and the clash %v", r.Foldable, r.Clash)
	}
}

func TestRunningOutOfStepsIsNeverANo(t *testing.T) {
	p, unfinished := grid(t, 4, 3), 0
	for steps := Steps(1); steps < 5000; steps += 1 + steps/4 {
		r, err := Solve(context.Background(), p, Options{Steps: steps, Count: true})
		if !errors.Is(err, ErrUnfinished) || r.States != nil {
			t.Fatalf("%d steps give %v states and %v", steps, r.States, err)
		}
		if !r.Foldable {
			unfinished++
		}
	}
	if unfinished == 0 {
		t.Error("one step was enough for an order")
	}
}

func TestALookShowsTheSideThatIsNearest(t *testing.T) {
	p := folded(t, []fold.Segment{{A: point(1, 0, 4), B: point(1, 4, 4)}})
	for bits, sign := range []Sign{Mountain, Valley} {
		order := solved(t, withSigns(p, bits), Options{}).Order
		above, below := order.View(false), order.View(true)
		// The wide facet shows each of its sides, but the narrow one only the outside of the fold.
		want := map[Sign][2]int{Mountain: {3, 1}, Valley: {1, 3}}[sign]
		if got := [2]int{len(above.Front) + len(below.Front), len(above.Back) + len(below.Back)}; got != want {
			t.Errorf("a %s shows its front and back in %v cells", sign, got)
		}
	}
}
