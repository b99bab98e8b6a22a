package origami

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

const (
	foldExtension = ".fold"
	svgExtension  = ".svg"
)

// WriteFOLD writes the crease pattern of a valid solution in the FOLD format, version 1.2.
// A solution does not tell mountain from valley; kind.Exporter takes a recipe that does.
func WriteFOLD(w io.Writer, s fold.Solution) error { return export(w, foldExtension, s, "") }

// WriteSVG writes the crease pattern of a valid solution, to print as a square of 18 cm.
func WriteSVG(w io.Writer, s fold.Solution) error { return export(w, svgExtension, s, "") }

// Extensions implements kind.Exporter.
func (origami) Extensions() []string { return []string{foldExtension, svgExtension} }

// Export implements kind.Exporter.
func (origami) Export(w io.Writer, extension, solution string, recipe kind.Recipe) error {
	s, err := fold.ReadSolution(strings.NewReader(solution))
	if err != nil {
		return err
	}
	return export(w, extension, s, recipe)
}

func export(w io.Writer, extension string, s fold.Solution, recipe kind.Recipe) error {
	if err := s.Validate(); err != nil {
		return err
	}
	switch extension {
	case foldExtension:
		return patternOf(s, recipe).writeFOLD(w)
	case svgExtension:
		return patternOf(s, recipe).writeSVG(w)
	}
	return fmt.Errorf("there is no format %q: choose %s or %s", extension, foldExtension, svgExtension)
}

type foldFile struct {
	Spec        float64      `json:"file_spec"`
	Creator     string       `json:"file_creator"`
	Classes     []string     `json:"frame_classes"`
	Coordinates [][2]float64 `json:"vertices_coords"`
	Exact       [][2]string  `json:"vertices_stumper:exact"`
	Edges       [][2]int     `json:"edges_vertices"`
	Assignments []assignment `json:"edges_assignment"`
	Angles      []int        `json:"edges_foldAngle"`
	Faces       [][]int      `json:"faces_vertices"`
}

func (p pattern) writeFOLD(w io.Writer) error {
	file := foldFile{
		Spec: 1.2, Creator: "Stumper " + version.Current, Classes: []string{"creasePattern"}, Assignments: p.assignments,
	}
	for _, v := range p.Source {
		file.Coordinates = append(file.Coordinates, [2]float64{v.X.Float64(), v.Y.Float64()})
		file.Exact = append(file.Exact, [2]string{v.X.String(), v.Y.String()})
	}
	angles := map[assignment]int{mountain: -180, valley: 180}
	for i, edge := range p.edges {
		file.Edges = append(file.Edges, edge.Ends)
		file.Angles = append(file.Angles, angles[p.assignments[i]])
	}
	for _, facet := range p.Facets {
		face := slices.Clone(facet)
		if isClockwise := geom.Direction(geom.Pick(p.Source, facet)) < 0; isClockwise {
			slices.Reverse(face)
		}
		file.Faces = append(file.Faces, face)
	}
	return json.NewEncoder(w).Encode(file)
}

// writeSVG uses the colours that origami tools read. The dashes tell mountain from
// valley in black and white.
func (p pattern) writeSVG(w io.Writer) error {
	// In millimetres. The square and its margins fit across A4 and Letter.
	const side, margin = 180, 5
	styles := map[assignment]string{
		border:   "stroke:#000000",
		mountain: "stroke:#ff0000;stroke-dasharray:4 1 0.6 1",
		valley:   "stroke:#0000ff;stroke-dasharray:2.5 1.5",
		unknown:  "stroke:#ff00ff",
		flat:     "stroke:#ffff00",
	}
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]dmm" height="%[1]dmm" `+
		`viewBox="%[2]d %[2]d %[1]d %[1]d" stroke-width="0.4">`+"\n", side+2*margin, -margin)
	for i, edge := range p.edges {
		a, b := side*geom.Complex(p.Source[edge.Ends[0]]), side*geom.Complex(p.Source[edge.Ends[1]])
		fmt.Fprintf(&out, `<line x1="%.4f" y1="%.4f" x2="%.4f" y2="%.4f" style="%s"/>`+"\n",
			real(a), side-imag(a), real(b), side-imag(b), styles[p.assignments[i]])
	}
	out.WriteString("</svg>\n")
	_, err := io.WriteString(w, out.String())
	return err
}
