package solve

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/shared"
)

// capitals has five rows of three cells for each letter, from the top.
var capitals = map[string]string{
	"A": "### #.# ### #.# #.#", "B": "##. ### ### #.# ###", "C": "### #.. #.. #.. ###", "D": "##. ### #.# ### ##.",
	"E": "### #.. ### #.. ###", "F": "### #.. ##. #.. #..", "G": "### #.. #.# #.# ###", "H": "#.# #.# ### #.# #.#",
	"I": "### .#. .#. .#. ###", "J": "..# ..# ..# #.# ###", "K": "#.# ### ##. ### #.#", "L": "#.. #.. #.. #.. ###",
	"M": "#.# ### ### #.# #.#", "N": "### #.# #.# #.# #.#", "O": "### #.# #.# #.# ###", "P": "### #.# ### #.. #..",
	"Q": "### #.# #.# ### ..#", "R": "### #.# ### ##. #..", "S": "### #.. ### ..# ###", "T": "### .#. .#. .#. .#.",
	"U": "#.# #.# #.# #.# ###", "V": "#.# #.# #.# ### .#.", "W": "#.# #.# ### ### #.#", "X": "#.# ### .#. ### #.#",
	"Y": "#.# #.# ### .#. .#.", "Z": "### .## ### ##. ###", "8": "### #.# ### #.# ###",
}

// drawn returns the problem of a picture of # and ., without a skeleton.
func drawn(picture string, cell geom.Point) fold.Problem {
	var strokes []geom.Stroke
	for y, row := range strings.Fields(picture) {
		for x, c := range row {
			if c != '#' {
				continue
			}
			ring := geom.Rectangle(geom.Pt(1, 1))
			for i, p := range ring {
				ring[i] = geom.Times(p.Add(geom.Pt(int64(x), int64(-y))), cell)
			}
			strokes = geom.Outline(strokes, ring, geom.Winding{1})
		}
	}
	return fold.Problem{Silhouette: geom.Arrange(strokes, nil).Rings(geom.First)}
}

func TestEveryCapitalIsFoldedWithoutASkeleton(t *testing.T) {
	for name, picture := range capitals {
		t.Run(name, func(t *testing.T) { mustSolve(t, drawn(picture, geom.Point{X: exact.Frac(1, 16)}), portfolio()) })
	}
}

func TestSpreadTakesAnyLattice(t *testing.T) {
	for name, cell := range map[string]geom.Point{
		"a cell that does not divide the paper": {X: exact.Frac(7, 100)},
		"turned by a rational angle":            {X: exact.Frac(3, 60), Y: exact.Frac(4, 60)},
		"turned by 45°":                         {X: exact.Frac(1, 16), Y: exact.Frac(1, 16)},
		"with no side of rational length":       {X: exact.Frac(2, 30), Y: exact.Frac(1, 30)},
	} {
		t.Run(name, func(t *testing.T) { mustSolve(t, drawn(capitals["F"], cell), only(Spread)) })
	}
}

func TestSpreadTakesOutlinesOffTheLattice(t *testing.T) {
	shared.SkipIfShort(t)
	for name, text := range map[string]string{
		"too fine a lattice":  "1 6 0,0 401/997,0 401/997,150/997 173/997,150/997 173/997,350/997 0,350/997 0",
		"a notch":             "1 7 0,0 1/2,0 1/2,2/5 7/20,2/5 1/4,1/5 1/10,2/5 0,2/5 0",
		"a spike":             "1 7 0,0 1/2,0 1/2,1/4 53/200,1/4 1/4,3/10 47/200,1/4 0,1/4 0",
		"a hole":              "2 4 0,0 2/5,0 2/5,2/5 0,2/5 3 3/20,3/20 1/5,1/4 1/4,3/20 0",
		"a hole that touches": "2 4 0,0 1/2,0 1/2,3/8 0,3/8 3 1/4,0 1/8,1/8 3/8,1/8 0",
	} {
		t.Run(name, func(t *testing.T) { mustSolve(t, read(t, text), only(Spread)) })
	}
}

// latticePuzzles returns puzzles that defeat the searches along the skeleton.
func latticePuzzles(t testing.TB) []fold.Problem {
	t.Helper()
	paths, _ := filepath.Glob("testdata/lattice/*.txt")
	if len(paths) == 0 {
		t.Fatal("testdata/lattice is empty")
	}
	var problems []fold.Problem
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		problems = append(problems, read(t, string(data)))
	}
	return problems
}

// clipped returns the outline with each convex right angle in turn cut off, by legs of 3/200 and 4/200.
func clipped(p fold.Problem) (problems []fold.Problem) {
	ring := p.Silhouette[0]
	leg := func(from, to geom.Point, length int64) (geom.Point, bool) {
		whole, rational := exact.Sqrt(geom.Distance2(from, to))
		if !rational || whole.Cmp(exact.Frac(length, 200)) <= 0 {
			return from, false
		}
		return geom.Lerp(from, to, exact.Frac(length, 200).Div(whole)), true
	}
	for i, corner := range ring {
		before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
		a, fitsBefore := leg(corner, before, 3)
		b, fitsAfter := leg(corner, after, 4)
		square := geom.Dot(before.Sub(corner), after.Sub(corner)).Sign() == 0
		if fitsBefore && fitsAfter && square && geom.Corner(ring, i) > 0 {
			cut := slices.Replace(slices.Clone(ring), i, i+1, a, b)
			problems = append(problems, fold.Problem{Silhouette: append([]fold.Ring{cut}, p.Silhouette[1:]...)})
		}
	}
	return problems
}

func TestLatticePuzzlesFallWithOrWithoutACorner(t *testing.T) {
	shared.SkipIfShort(t)
	count := 0
	for _, p := range latticePuzzles(t) {
		mustSolve(t, p, portfolio())
		for _, cut := range clipped(p) {
			mustSolve(t, cut, portfolio())
			count++
		}
	}
	if count < 20 {
		t.Errorf("only %d corners were cut", count)
	}
}
