package outline

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/shared"
)

// folded returns the scale, or 0 if none was found. The key must be one that pick takes.
func folded(t testing.TB, shape fold.Problem, o Options) float64 {
	t.Helper()
	r, err := Fold(context.Background(), shape, o)
	if errors.Is(err, ErrNotFound) {
		return 0
	}
	compiled, compileErr := fold.Compile(r.Key)
	if err := errors.Join(err, compileErr); err != nil {
		t.Fatal(err)
	}
	low, _ := geom.Bounds(shape.Silhouette...)
	want := mapped(shape.Silhouette, func(p fold.Point) fold.Point { return p.Sub(low).Scale(r.Scale) })
	if !fold.Judge(fold.Problem{Silhouette: want}, r.Key).Exact() || o.MaxSize > 0 && r.Key.Size() > o.MaxSize {
		t.Errorf("a key of %d bytes does not fold the shape at %v", r.Key.Size(), r.Scale)
	}
	if err := solve.Replay(compiled, r.Key); err != nil {
		t.Error(err)
	}
	return r.Scale.Float64()
}

func read(t testing.TB, content string) fold.Problem {
	t.Helper()
	p, err := Read(content)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryCharacterIsItsOwnShapeInOnePiece(t *testing.T) {
	seen := map[string]string{}
	for _, c := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" {
		p, err := Character(string(c))
		if err = errors.Join(err, p.Validate()); err != nil || seen[p.String()] != "" {
			t.Errorf("%c is like %q, or %v", c, seen[p.String()], err)
		}
		seen[p.String()] = string(c)
	}
}

func TestShapesAreFoldedAtTheirScales(t *testing.T) {
	shared.SkipIfShort(t)
	for content, least := range map[string]float64{
		"#": 1, "##\n##": 1.0 / 2, "###": 1.0 / 3, "#.\n##": 1.0 / 3, "###\n#.#\n###": 1.0 / 8,
		"1 3 1000,1000 1500,1000 1500,1500 0":                     1.0 / 500,
		"1 6 0,0 401,0 401,150 173,150 173,350 0,350 1 0,0 401,0": 1.0 / 1000,
	} {
		if got := folded(t, read(t, content), Options{Steps: budget.Second}); got < least {
			t.Errorf("%q is folded at %g", content, got)
		}
	}
}

// On paper of so few cells, a patch that is filled again may be all of it.
func TestASmallRingIsFolded(t *testing.T) {
	shape, _ := Character("0")
	if got := folded(t, shape, Options{Steps: budget.Second}); got < 1.0/12 {
		t.Errorf("it is folded at %g", got)
	}
}

func TestAKeyKeepsToItsSize(t *testing.T) {
	shared.SkipIfShort(t)
	shape, _ := Character("l")
	if folded(t, shape, Options{Steps: budget.Second, MaxSize: 1200}) == 0 {
		t.Error("no L fits 1,200 bytes")
	}
	if scale := folded(t, shape, Options{Steps: 200 * budget.Millisecond, MaxSize: 40}); scale != 0 {
		t.Error("an L fits 40 bytes")
	}
}

func TestPicturesAsPeopleTypeThem(t *testing.T) {
	want := read(t, "#..\n###\n").String()
	for _, content := range []string{"\r\n#..\r\n###", "#\n###", "# . .\n# # #", "#,.,.\n#,#,#\n", "\t#..  \n\t###\n\n"} {
		if got := read(t, content).String(); got != want {
			t.Errorf("%q is read as\n%s", content, got)
		}
	}
	for content, cause := range map[string]string{
		"": "no #", "...": "no #", "#.\n.#": "several parts", "#.#": "several parts", "#x": "line 1: expected #",
		". ##\n###": "write a dot", strings.Repeat("#", MaxCells+1): "60 cells",
	} {
		if _, err := Read(content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v", content, err)
		}
	}
}

// randomDrawing grows from one cell, by a random neighbour of a random cell each time.
func randomDrawing(rng *rand.Rand, cells int) string {
	const side = 31
	rows := make([][]byte, side)
	for y := range rows {
		rows[y] = []byte(strings.Repeat(".", side) + "\n")
	}
	for grown := [][2]int{{side / 2, side / 2}}; len(grown) <= cells; {
		from, step := grown[rng.IntN(len(grown))], [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[rng.IntN(4)]
		if x, y := from[0]+step[0], from[1]+step[1]; len(grown) == 1 || rows[y][x] == '.' {
			if len(grown) == 1 {
				x, y = from[0], from[1]
			}
			rows[y][x], grown = '#', append(grown, [2]int{x, y})
		}
	}
	return string(slices.Concat(rows...))
}

// benchmarkScales gives each shape a million steps, about a tenth of what the command's default is worth on two cores.
func benchmarkScales(b *testing.B, shapes []fold.Problem, least float64) {
	for b.Loop() {
		var across []float64
		reached := 0
		for _, shape := range shapes {
			scale := folded(b, shape, Options{Steps: budget.Second})
			across = append(across, 1/scale)
			if scale >= least {
				reached++
			}
		}
		b.Log("cells across the paper:", across)
		b.ReportMetric(float64(reached), "reached")
		b.ReportMetric(slices.Sorted(slices.Values(across))[len(across)/2], "median-cells-across")
	}
}

func BenchmarkCharacters(b *testing.B) {
	var shapes []fold.Problem
	for _, c := range slices.Sorted(maps.Keys(font)) {
		shape, _ := Character(c)
		shapes = append(shapes, shape)
	}
	benchmarkScales(b, shapes, 1.0/16)
}

func BenchmarkDrawings(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	var shapes []fold.Problem
	for i := range 50 {
		shapes = append(shapes, read(b, randomDrawing(rng, 15+i%11)))
	}
	benchmarkScales(b, shapes, 1.0/20)
}

// FuzzShape wants whatever is read as a shape to be a sound problem, and any key that is found to fold it.
func FuzzShape(f *testing.F) {
	f.Add("#.#\n###\n#.#\n")
	f.Add("◢ # ◣\r\n#,.,#\r\n◥;#;◤")
	f.Add("1 4 0,0 7,0 7,2 0,5 0")
	f.Fuzz(func(t *testing.T, content string) {
		shape, err := Read(content)
		if err != nil {
			return
		}
		if err := shape.Validate(); err != nil {
			t.Fatal(err)
		}
		folded(t, shape, Options{Steps: 2000})
	})
}
