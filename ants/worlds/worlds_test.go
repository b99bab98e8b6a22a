package worlds

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/shared"
)

// neighbours follows the contest's own table, and nothing of this package's.
func neighbours(i int) (all []int) {
	x, y := i%side, i/side
	for _, step := range [][2]int{{1, 0}, {y % 2, 1}, {y%2 - 1, 1}, {-1, 0}, {y%2 - 1, -1}, {y % 2, -1}} {
		if nx, ny := x+step[0], y+step[1]; min(nx, ny) >= 0 && max(nx, ny) < side {
			all = append(all, ny*side+nx)
		}
	}
	return all
}

// patches returns the sizes of the connected parts of some cells, and their counts of inner sides.
func patches(isIn func(int) bool) (parts [][2]int) {
	isSeen := make([]bool, side*side)
	for start := range isSeen {
		var part [2]int
		for todo := []int{start}; len(todo) > 0; todo = todo[1:] {
			if i := todo[0]; isIn(i) && !isSeen[i] {
				inner := slices.DeleteFunc(neighbours(i), func(n int) bool { return !isIn(n) })
				isSeen[i], todo, part = true, append(todo, inner...), [2]int{part[0] + 1, part[1] + len(inner)}
			}
		}
		if part[0] > 0 {
			parts = append(parts, part)
		}
	}
	slices.SortFunc(parts, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	return parts
}

func wantLegal(t *testing.T, w ants.World) {
	t.Helper()
	of := func(world ants.World, terrain ants.Terrain) [][2]int {
		return patches(func(i int) bool { return world.Cells[i] == terrain })
	}
	// No other shape of 91 cells has as many inner sides as the hexagon.
	hill, food, rocks := [][2]int{{91, 2 * 240}}, slices.Repeat([][2]int{{12, 2 * 23}}, 8), of(w, ants.Rock)
	switch {
	case !slices.Equal(of(w, ants.RedHill), hill) || !slices.Equal(of(w, ants.BlackHill), hill):
		t.Error("a hill is no hexagon")
	case !slices.Equal(of(w, '5'), food):
		t.Errorf("the food is %v", of(w, '5'))
	case len(rocks) != 11 || rocks[10][0] != 396 || !slices.Equal(rocks, of(Random(0), ants.Rock)):
		t.Errorf("the rocks are %v", rocks)
	case len(patches(func(i int) bool { return w.Cells[i] != ants.Clear })) != 1+10+8+2:
		t.Error("two elements touch")
	case len(patches(func(i int) bool { return w.Cells[i] != ants.Rock })) != 1:
		t.Error("some cells are shut off")
	}
}

func TestWorldsAndTheirMutationsKeepTheRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(8) {
		wantLegal(t, Random(seed))
		c := newCandidate(randomPlan(rng, true))
		for range 200 {
			c = cmp.Or(newCandidate(c.plan.mutated(rng)), c)
		}
		wantLegal(t, c.world)
	}
}

func TestASearchRepeatsOnAnyJobsAndFindsAnAdvantage(t *testing.T) {
	shared.SkipIfShort(t)
	// The ants of its eastern rim go east and back, so it gathers only food in line with its hill.
	shuttle, err := ants.ReadBrain("Sense Ahead 8 1 Home\nMove 2 1\nPickUp 3 1\nTurn Left 4\nTurn Left 5\n" +
		"Turn Left 6\nMove 7 6\nSense Here 8 6 Home\nDrop 8")
	if err != nil {
		t.Fatal(err)
	}
	u := Upset{For: shuttle, Against: ants.Brain{{Action: ants.Action{Op: ants.Drop}}}, Matches: 300, Rounds: 600, Jobs: 1}
	one, err := u.Search(t.Context())
	u.Jobs = 3
	if other, _ := u.Search(t.Context()); err != nil || one.String() != other.String() {
		t.Fatal("the worlds differ", err)
	}
	wantLegal(t, one)
	if r, _ := u.Confirm(t.Context(), one, 2); r.Won != 4 {
		t.Errorf("got %+v", r)
	}
}
