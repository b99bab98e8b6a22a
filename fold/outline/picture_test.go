package outline

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/shared"
)

func TestEmptyCellsStayEmpty(t *testing.T) {
	for saved, clean := range map[string]string{
		"#,,#\n#,#,#\n#,,#\n":       "#.#\n###\n#.#\n",
		";;\n\"#\";;#\n#;#;#\n;;\n": "#.#\n###\n",
		"#\t#\t#\n\t#\t\n\t#\t\n":   "###\n.#.\n.#.\n",
		" ##\n##\n":                 ".##\n##.\n",
		"# #\n###\n":                "#.#\n###\n",
		"# # #\n#   #\n":            "###\n#.#\n",
		"  # . #\n\n# # #\t\n":      "#.#\n###\n",
	} {
		got, err := Read(saved)
		want, _ := Read(clean)
		if err != nil || !slices.EqualFunc(normalized(got), normalized(want), fold.Point.Equal) {
			t.Errorf("%q gives %v and\n%s", saved, err, got)
		}
	}
	for _, unclear := range []string{"## #\n##..\n", "# #\n # #\n"} {
		if _, err := Read(unclear); !errors.Is(err, errUnclearSpace) {
			t.Errorf("%q gives %v", unclear, err)
		}
	}
}

// normalized returns the outline's vertices, measured from the first.
func normalized(p fold.Problem) (points []fold.Point) {
	for _, v := range slices.Concat(p.Silhouette...) {
		points = append(points, v.Sub(p.Silhouette[0][0]))
	}
	return points
}

// thinDrawings are as large as the studio's board.
var thinDrawings = map[string]string{
	"ring": "#######\n" + strings.Repeat("#.....#\n", 5) + "#######",
	"O":    "######\n" + strings.Repeat("#....#\n", 6) + "######",
	"C":    "########\n" + strings.Repeat("#.......\n", 6) + "########",
	"S":    "########\n#.......\n#.......\n########\n.......#\n.......#\n.......#\n########",
	"G":    "########\n#.......\n#.......\n#.......\n#...####\n#......#\n#......#\n########",
	"B":    "#####.\n#...#.\n#...#.\n######\n#....#\n#....#\n#....#\n######",
	"M":    "#######\n" + strings.Repeat("#..#..#\n", 7),
}

func TestThinOutlinesAreFolded(t *testing.T) {
	shared.SkipIfShort(t)
	for name, drawing := range thinDrawings {
		ctx, stop := context.WithCancel(t.Context())
		shape := read(t, drawing)
		r, err := Fold(ctx, shape, Options{Steps: 5 * budget.Second, Found: func(Result) { stop() }})
		want := fold.Problem{Silhouette: scaled(shape.Silhouette, r.Scale)}
		if err != nil || !fold.Judge(want, r.Key).Exact() {
			t.Errorf("%s is not folded: %v", name, err)
		}
	}
}

func TestTooLongAnOutlineIsToldWhy(t *testing.T) {
	_, err := Fold(t.Context(), read(t, thinDrawings["C"]), Options{MaxSize: 1000, Steps: budget.Second / 2})
	if !errors.Is(err, ErrNotFound) || !strings.Contains(err.Error(), "within 1000 bytes: the smallest would take about") {
		t.Error(err)
	}
}

// randomStrokes draws straight strokes on the studio's board, each from a cell of an earlier one.
func randomStrokes(rng *rand.Rand, cells int) string {
	const side = 8
	board := []byte(strings.Repeat(strings.Repeat(".", side)+"\n", side))
	drawn := [][2]int{{rng.IntN(side), rng.IntN(side)}}
	for bytes.Count(board, []byte("#")) < cells {
		at, step := drawn[len(drawn)-1], [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[rng.IntN(4)]
		if rng.IntN(3) == 0 {
			at = drawn[rng.IntN(len(drawn))]
		}
		for n := 3 + rng.IntN(side); n > 0 && min(at[0], at[1]) >= 0 && max(at[0], at[1]) < side; n-- {
			board[at[1]*(side+1)+at[0]], drawn = '#', append(drawn, at)
			at = [2]int{at[0] + step[0], at[1] + step[1]}
		}
	}
	return string(board)
}

// BenchmarkStrokes stops at each drawing's first folding, or after the command's default time on two cores.
func BenchmarkStrokes(b *testing.B) {
	for b.Loop() {
		rng, found := rand.New(rand.NewPCG(1, 1)), 0
		for i := range 40 {
			drawing := randomStrokes(rng, 20+i%16)
			ctx, stop := context.WithTimeout(b.Context(), 10*time.Second)
			if _, err := Fold(ctx, read(b, drawing), Options{Jobs: 2, Found: func(Result) { stop() }}); err != nil {
				b.Logf("%v\n%s", err, drawing)
			} else {
				found++
			}
			stop()
		}
		b.ReportMetric(float64(found), "folded")
	}
}
