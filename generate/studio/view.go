package studio

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// view is all that the page shows of a design.
type view struct {
	Board panel        `json:"board"`
	Tools []kind.Tool  `json:"tools"`
	Size  string       `json:"size"`
	Stops [][2]float64 `json:"stops"`
	Pitch float64      `json:"pitch"`
	// Lack says why the design is no puzzle yet. Otherwise there are a score, and the problem beside its key.
	Lack   string  `json:"lack,omitempty"`
	Score  string  `json:"score,omitempty"`
	Beside []panel `json:"beside"`
}

// panel has y upwards. Its box is the least x and y, the width and the height.
type panel struct {
	Label  string     `json:"label"`
	Box    [4]float64 `json:"box"`
	Shapes []shape    `json:"shapes"`
	Marks  []mark     `json:"marks"`
}

type shape struct {
	// Path is as SVG writes one.
	Path   string  `json:"path"`
	Fill   string  `json:"fill"`
	Stroke string  `json:"stroke"`
	Width  float64 `json:"width"`
}

type mark struct {
	Text string     `json:"text"`
	At   [2]float64 `json:"at"`
	Size float64    `json:"size"`
}

// deskOf returns a view with nothing beside the board.
func deskOf(k editable, d kind.Design) (*view, error) {
	desk, err := k.Desk(d)
	v := &view{Board: panelOf(desk.Board), Tools: desk.Tools, Size: desk.Size, Stops: [][2]float64{}, Pitch: desk.Pitch}
	for _, p := range desk.Stops {
		v.Stops = append(v.Stops, [2]float64{real(p), imag(p)})
	}
	return v, err
}

func viewOf(k editable, d kind.Design) (*view, error) {
	v, err := deskOf(k, d)
	if err != nil {
		return nil, err
	}
	v.Beside = []panel{}
	puzzle, err := k.Assemble(d)
	if err != nil {
		v.Lack = err.Error()
		return v, nil
	}
	key := puzzle.Key.String()
	score := k.Score(puzzle.Problem, kind.KeySize(key))
	v.Score = fmt.Sprintf("hardness %.2f", score.Hardness)
	if score.Forecast != nil {
		v.Score += fmt.Sprintf(", and %.1f teams of the 2016 contest are expected to solve it", score.ExpectedSolvers)
	}
	// The last panel of a picture has the key, and the first what an entrant is asked for.
	withKey := puzzle.Problem.Draw(key).Panels
	v.Beside = panelsOf(slices.Concat(withKey[max(len(withKey)-1, 0):], puzzle.Problem.Draw("").Panels[:1]))
	return v, nil
}

// previewOf leaves out the puzzle during a stroke, whose next point must not wait for it.
func previewOf(k editable, d kind.Design, used kind.ToolName) (*view, error) {
	v, err := deskOf(k, d)
	isStroke := func(t kind.Tool) bool { return t.Name == used && t.Handling == kind.Drag }
	if err != nil || slices.ContainsFunc(v.Tools, isStroke) {
		return v, err
	}
	return viewOf(k, d)
}

func panelsOf(panels []render.Panel) (converted []panel) {
	for _, p := range panels {
		converted = append(converted, panelOf(p))
	}
	return converted
}

func panelOf(p render.Panel) panel {
	converted := panel{Label: p.Label, Box: [4]float64{0, 0, 1, 1}, Shapes: shapesOf(p.Shapes), Marks: []mark{}}
	var rings [][]complex128
	for _, s := range p.Shapes {
		rings = append(rings, s.Rings...)
	}
	if rings != nil {
		low, high := planar.Bounds(rings...)
		converted.Box = [4]float64{real(low), imag(low), real(high - low), imag(high - low)}
	}
	for _, m := range p.Marks {
		converted.Marks = append(converted.Marks, mark{m.Text, [2]float64{real(m.At), imag(m.At)}, m.Size})
	}
	return converted
}

func shapesOf(shapes []render.Shape) []shape {
	css := func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
	converted := []shape{}
	for _, s := range shapes {
		converted = append(converted, shape{pathOf(s.Rings), css(s.Fill), css(s.Stroke), s.Width})
	}
	return converted
}

func pathOf(rings [][]complex128) string {
	const digits = 7 // a browser draws in single floats
	var path []byte
	for _, ring := range rings {
		command := byte('M')
		for _, p := range ring {
			path = strconv.AppendFloat(append(path, command), real(p), 'g', digits, 64)
			path = strconv.AppendFloat(append(path, ' '), imag(p), 'g', digits, 64)
			command = 'L'
		}
		if len(ring) > 2 {
			path = append(path, 'Z')
		}
	}
	return string(path)
}
