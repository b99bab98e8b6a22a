package render_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/render"
)

func read(text string) fold.Problem {
	p, err := fold.ReadProblem(strings.NewReader(text))
	if err != nil {
		panic(err)
	}
	return p
}

func Example() {
	picture := render.Problem(read("1  3 0,0 1,0 0,1  0"))
	picture.Title = "Half a square"
	var svg bytes.Buffer
	if err := render.Write(&svg, render.SVG, picture); err != nil {
		panic(err)
	}
	fmt.Println(strings.Contains(svg.String(), ">Half a square</text>"))
	// Output: true
}

func drawn(t *testing.T, p render.Picture) image.Image {
	t.Helper()
	var buf bytes.Buffer
	if err := render.Write(&buf, render.PNG, p); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&buf)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// colourAt looks at a place of the first panel, from 0 to 1 and with y upwards.
func colourAt(picture image.Image, x, y float64) color.Color {
	return color.NRGBAModel.Convert(picture.At(32+int(480*x), 58+int(480*(1-y))))
}

func TestAHoleStaysOpenFarFromTheOrigin(t *testing.T) {
	far := "1" + strings.Repeat("0", 600)
	picture := drawn(t, render.Problem(read(strings.ReplaceAll("2 4 F0,0 F3,0 F3,3 F0,3 4 F1,1 F1,2 F2,2 F2,1 0",
		"F", far))))
	if colourAt(picture, 0.15, 0.5) != render.Paper || colourAt(picture, 0.5, 0.5) == render.Paper {
		t.Errorf("the rim is %v, and the hole %v", colourAt(picture, 0.15, 0.5), colourAt(picture, 0.5, 0.5))
	}
}

func TestAThinShapeIsSeen(t *testing.T) {
	picture := drawn(t, render.Problem(read("1 3 0,0 1,0 0,1/100000000000000000000 0")))
	if colourAt(picture, 0.5, 0.5) != render.Ink {
		t.Errorf("the middle is %v", colourAt(picture, 0.5, 0.5))
	}
}

func TestAnInexactAnswerShowsWhereItDiffers(t *testing.T) {
	triangle, err := fold.ReadSolution(strings.NewReader("4 0,0 1,0 1,1 0,1 2 3 0 1 2 3 0 2 3 0,0 1,0 1,1 1,0"))
	if err != nil {
		t.Fatal(err)
	}
	picture := drawn(t, render.Answer(read("1 3 0,0 1,0 0,1 0"), triangle))
	if colourAt(picture, 0.1, 0.5) != render.Missing || colourAt(picture, 0.9, 0.5) != render.Extra ||
		colourAt(picture, 0.5, 0.1) != render.Paper {
		t.Error("missing, extra and shared paper are not where they belong")
	}
}

func TestATitleStaysTextInSVG(t *testing.T) {
	picture := render.Problem(read("1 3 0,0 1,0 0,1 0"))
	picture.Title = "<script>&\x00</text>"
	var svg bytes.Buffer
	if err := render.Write(&svg, render.SVG, picture); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil || parsed.Texts[1] != "<script>&</text>" {
		t.Errorf("got %q, %v", parsed.Texts, err)
	}
}

func TestDrawsEveryContestProblem(t *testing.T) {
	var sheet []render.Picture
	for _, name := range shared.Glob(t, "contest/problems", "*.txt") {
		picture := render.Problem(read(shared.Read(t, name)))
		var svg bytes.Buffer
		err := render.Write(&svg, render.SVG, picture)
		if err != nil || strings.Contains(svg.String(), "NaN") || strings.Contains(svg.String(), "Inf") {
			t.Errorf("%s is not drawn: %v", name, err)
		}
		sheet = append(sheet, picture)
	}
	if err := render.WriteSheet(io.Discard, render.PNG, sheet[:render.SheetSize]); err != nil {
		t.Error(err)
	}
}
