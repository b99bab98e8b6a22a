package booklet

import (
	"bytes"
	"compress/zlib"
	"context"
	"io"
	"math"
	"math/cmplx"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
	"github.com/stumper/stumper/render"
)

func generated(t *testing.T, name kind.Name, values kind.Values) *corpus.Corpus {
	t.Helper()
	k, err := all.Named(name, values)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	options := generate.Options{Custom: k, Dir: dir, Count: 2, Seed: "1", Settings: corpus.Settings{Level: kind.Easy}}
	if _, err := generate.Run(context.Background(), options); err != nil {
		t.Fatal(err)
	}
	c, err := corpus.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func printed(t *testing.T, c *corpus.Corpus, o Options) ([]byte, Result) {
	t.Helper()
	var pdf bytes.Buffer
	result, err := Write(context.Background(), &pdf, c, kindOf(c), o)
	if err != nil {
		t.Fatal(err)
	}
	return pdf.Bytes(), result
}

// closedPaths reads those of all pages back, in millimetres.
func closedPaths(t *testing.T, pdf []byte) (paths [][]complex128) {
	t.Helper()
	const point = 25.4 / 72
	path, corner := regexp.MustCompile(`\S+ \S+ m\n(\S+ \S+ l\n)+h`), regexp.MustCompile(`(\S+) (\S+) [ml]`)
	for _, stream := range bytes.Split(pdf, []byte(">>\nstream\n"))[1:] {
		r, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			continue // not every stream is compressed
		}
		content, _ := io.ReadAll(r)
		for _, drawn := range path.FindAllString(string(content), -1) {
			var ring []complex128
			for _, numbers := range corner.FindAllStringSubmatch(drawn, -1) {
				x, _ := strconv.ParseFloat(numbers[1], 64)
				y, _ := strconv.ParseFloat(numbers[2], 64)
				ring = append(ring, complex(x*point, y*point))
			}
			paths = append(paths, ring)
		}
	}
	return paths
}

func TestEveryKindPrintsAtItsScaleAndOnThePage(t *testing.T) {
	for name, values := range map[kind.Name]kind.Values{
		"origami": {"paper": "true"}, "box": nil, "tetromino": {"board": "12x12"}, "tangram": nil,
	} {
		c := generated(t, name, values)
		for page, size := range map[Page]complex128{A4: 210 + 297i, Letter: 215.9 + 279.4i} {
			pdf, result := printed(t, c, Options{Page: page})
			paths := closedPaths(t, pdf)
			low, high := planar.Bounds(paths...)
			if min(real(low), imag(low), real(size-high), imag(size-high)) < margin-0.1 {
				t.Errorf("%s on %s reaches from %v to %v", name, page, low, high)
			}
			for _, ring := range trueRings(t, c) {
				want := planar.Perimeter(ring) * float64(result.Scale)
				isIt := func(path []complex128) bool { return math.Abs(planar.Perimeter(path)-want) < 0.1 }
				if !slices.ContainsFunc(paths, isIt) {
					t.Errorf("%s on %s has no outline of %g mm", name, page, want)
				}
			}
		}
	}
}

// trueRings returns what the first puzzle prints at the booklet's scale, in its own units.
func trueRings(t *testing.T, c *corpus.Corpus) (rings [][]complex128) {
	t.Helper()
	k, _ := kind.LookupJudging(c.KindAndOptions())
	content, _, _ := c.Read(k, c.Entries[0])
	problem, _ := k.Read(content)
	printer := k.Rules().(kind.Printer)
	out, err := printer.Print(context.Background(), problem, "", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, panel := range slices.Concat(out.CutOuts, printer.Handbook().CutOuts, []render.Panel{out.Target}) {
		rings = append(rings, panel.Shapes[0].Rings[0])
	}
	return rings
}

func TestABookletWithoutAnswersDoesNotDependOnThem(t *testing.T) {
	c := generated(t, "origami", nil)
	_, whole := printed(t, c, Options{})
	first, short := printed(t, c, Options{NoAnswers: true})
	for i := range c.Entries {
		c.Entries[i].Recipe = "classic 4; all 0 0 4 4"
	}
	if second, _ := printed(t, c, Options{NoAnswers: true}); !bytes.Equal(first, second) || short.Pages >= whole.Pages {
		t.Errorf("it has %d pages of %d, or has changed with the recipes", short.Pages, whole.Pages)
	}
}

func TestAnyTitleIsText(t *testing.T) {
	c := generated(t, "box", nil)
	c.Entries[0].Title = `) Tj \ Журавль` + strings.Repeat("long", 100)
	pdf, _ := printed(t, c, Options{Title: "Zoë's\n\x00(class) Ω"})
	if plain, _ := printed(t, c, Options{}); len(closedPaths(t, pdf)) != len(closedPaths(t, plain)) {
		t.Error("the title has changed the pictures")
	}
}

func TestCellsTooSmallForAHandAreRefused(t *testing.T) {
	c := generated(t, "tetromino", kind.Values{"board": "80x80", "density": "0.3"})
	_, err := Write(context.Background(), io.Discard, c, kindOf(c), Options{})
	if err == nil || !strings.Contains(err.Error(), "a cell is 2.3 mm") {
		t.Errorf("got %v", err)
	}
	printed(t, c, Options{Scale: 2.3})
}

func TestALongTargetIsTurnedToFit(t *testing.T) {
	f, _ := newPageLayout(Letter, "")
	diagonal := render.Panel{Shapes: []render.Shape{{Rings: [][]complex128{{0, math.Sqrt2, cmplx.Rect(0.1, 1)}}}}}
	if before, after := f.fit(diagonal), f.fit(f.turnedToFit(diagonal)); before >= 180 || after < 180 {
		t.Errorf("it fits at %g, and turned at %g", before, after)
	}
}

func kindOf(c *corpus.Corpus) kind.Handle {
	k, _ := kind.LookupJudging(c.KindAndOptions()) // without one, what is done with it fails
	return k
}
