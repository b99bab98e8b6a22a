package geom

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stumper/stumper/internal/exact"
)

func ring(xy ...int64) (r Ring) {
	for i := 0; i < len(xy); i += 2 {
		r = append(r, Pt(xy[i], xy[i+1]))
	}
	return r
}

func TestOrientKeepsItsLawsOnDegeneratePoints(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	far := Rotation(Pt(1e15+1, 7))
	far.Shift = Pt(1<<62, -1<<62).Scale(exact.Int(1 << 62))
	for range 3000 {
		p := ring(rng.Int64N(3), rng.Int64N(3), rng.Int64N(3), rng.Int64N(3), rng.Int64N(3), rng.Int64N(3))
		want := Cross(p[1].Sub(p[0]), p[2].Sub(p[0])).Sign()
		for _, q := range [][]Point{p, far.ApplyAll(p)} {
			if Orient(q[0], q[1], q[2]) != want || Orient(q[1], q[2], q[0]) != want || Orient(q[1], q[0], q[2]) != -want {
				t.Fatalf("Orient breaks a law on %v", q)
			}
		}
	}
}

// Unit squares give an area that can be counted, and every kind of touching.
func TestArrangementAgreesWithCountingCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		var strokes []Stroke
		var covered [12][12]Winding
		for i := range 6 {
			x, y, w, h := rng.Int64N(6), rng.Int64N(6), 1+rng.Int64N(6), 1+rng.Int64N(6)
			var step Winding
			step[i%2] = 1
			strokes = Outline(strokes, Rotation(Pt(2, 1)).ApplyAll(ring(x, y, x+w, y, x+w, y+h, x, y+h)), step)
			for k := range w * h {
				covered[x+k%w][y+k/w][i%2]++
			}
		}
		a := Arrange(strokes, nil)
		for _, region := range []Region{First, Both, Either} {
			var want, got exact.Rat
			for k := range 144 {
				if region(covered[k/12][k%12]) {
					want = want.Add(exact.Int(1))
				}
			}
			for _, r := range a.Rings(region) {
				for p, q := range Sides(r) {
					got = got.Add(Cross(p, q).Div(exact.Int(2)))
				}
			}
			if !got.Equal(want) {
				t.Fatalf("area %s, want %s, for %v", got, want, strokes)
			}
		}
	}
}

func TestATouchingHoleIsARingOfItsOwn(t *testing.T) {
	strokes := Outline(Outline(nil, ring(0, 0, 4, 0, 4, 4, 0, 4), Winding{1}), ring(2, 0, 1, 1, 3, 1), Winding{1})
	if got, want := fmt.Sprint(Arrange(strokes, nil).Rings(First)), "[[0,0 4,0 4,4 0,4] [1,1 3,1 2,0]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCongruence(t *testing.T) {
	shape := ring(0, 0, 3, 0, 3, 1, 1, 1, 1, 2, 0, 2)
	turn := Rotation(Pt(3, 2))
	turn.Shift = Pt(5, -7)
	for name, c := range map[string]struct {
		other Ring
		same  bool
	}{
		"turned":   {turn.ApplyAll(shape), true},
		"mirrored": {ring(0, 0, 2, 0, 2, 1, 1, 1, 1, 3, 0, 3), true},
		"scaled":   {ring(0, 0, 6, 0, 6, 2, 2, 2, 2, 4, 0, 4), false},
		"other":    {ring(0, 0, 3, 0, 3, 1, 2, 1, 2, 2, 0, 2), false},
	} {
		if got := Congruence([]Ring{shape}) == Congruence([]Ring{c.other}); got != c.same {
			t.Errorf("%s: congruent is %v", name, got)
		}
	}
}

func TestSymmetriesAreAllFoundAndNoOthers(t *testing.T) {
	far := Isometry{Turn: Rotation(Pt(2, 1)).Turn, Shift: Pt(1<<60, -7)}
	for name, c := range map[string]struct {
		ring           Ring
		mirrors, turns int
	}{
		"square":        {Rectangle(Pt(2, 2)), 4, 3},
		"rectangle":     {Rectangle(Pt(3, 2)), 2, 1},
		"parallelogram": {Ring{Pt(0, 0), Pt(3, 0), Pt(4, 1), Pt(1, 1)}, 0, 1},
		"kite":          {Ring{Pt(0, 0), Pt(1, 2), Pt(0, 3), Pt(-1, 2)}, 1, 0},
		"nearly a kite": {Ring{Pt(0, 0), Pt(1<<40, 2<<40), Pt(1, 3<<40), Pt(-1<<40, 2<<40)}, 0, 0},
	} {
		var segments []Segment
		for a, b := range Sides(far.ApplyAll(c.ring)) {
			segments = append(segments, Segment{a, b})
		}
		counts := map[bool]int{}
		for _, m := range Symmetries(segments) {
			counts[m.Mirror]++
		}
		if counts[true] != c.mirrors || counts[false] != c.turns {
			t.Errorf("the %s has %d mirrors and %d turns", name, counts[true], counts[false])
		}
	}
}
