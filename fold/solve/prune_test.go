package solve

import (
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/shared"
)

// everyPattern yields each set of some creases that folds flat.
func everyPattern(creases []fold.Segment, yield func(fold.Solution)) {
	for set := 1; set < 1<<len(creases); set++ {
		var chosen []fold.Segment
		for i, crease := range creases {
			if set>>i&1 == 1 {
				chosen = append(chosen, crease)
			}
		}
		if key, err := fold.FromCreases(chosen); err == nil {
			yield(key)
		}
	}
}

// Replay fails if any rule of a search cuts the key, and a search that is exhausted has cut every folding.
func TestNoSearchCutsAnyFoldingOfASmallGrid(t *testing.T) {
	shared.SkipIfShort(t)
	// The grid's lines cross off the middle, so that few of its foldings are symmetric.
	at := func(x, y int64) fold.Point { return fold.Point{X: fold.NewRat(x, 5), Y: fold.NewRat(y, 5)} }
	var creases []fold.Segment
	for _, end := range [][2]int64{{5, 2}, {5, 5}, {2, 5}, {0, 4}, {0, 2}, {0, 0}, {2, 0}, {4, 0}} {
		creases = append(creases, fold.Segment{A: at(2, 2), B: at(end[0], end[1])})
	}
	for _, ends := range [][4]int64{{0, 2, 2, 0}, {2, 5, 5, 2}, {2, 0, 5, 2}, {0, 4, 2, 5}} {
		creases = append(creases, fold.Segment{A: at(ends[0], ends[1]), B: at(ends[2], ends[3])})
	}
	patterns := 0
	everyPattern(creases, func(s fold.Solution) {
		patterns++
		p, key := compile(t, paper.Mesh(s))
		if err := Replay(p, key); err != nil {
			t.Fatalf("%v:\n%s", err, key)
		}
		mustSolve(t, p, only(Creases))
		mustSolve(t, p, only("tiles"))
	})
	if patterns < 100 {
		t.Errorf("only %d patterns fold flat", patterns)
	}
}

func TestAnUnknownStrategyIsAnError(t *testing.T) {
	if r := Solve(t.Context(), read(t, "1 3 0,0 1,0 0,1 0"), Options{Only: "creasez"}); r.Err == nil {
		t.Errorf("got %+v", r)
	}
}
