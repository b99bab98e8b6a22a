package origami

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/paper"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

// assignment is an edge's letter in the FOLD format.
type assignment string

const (
	border   assignment = "B"
	mountain assignment = "M"
	valley   assignment = "V"
	flat     assignment = "F"
	unknown  assignment = "U"
)

// Extensions implements kind.Exporter.
func (Kind) Extensions() []string { return []string{".fold", ".svg"} }

// Export implements kind.Exporter.
func (Kind) Export(w io.Writer, extension, solution string, recipe kind.Recipe) error {
	s, err := readValid(solution)
	if err != nil {
		return err
	}
	m := paper.Mesh(s)
	edges, beside := m.Edges()
	assignments := make([]assignment, len(edges))
	for i, pair := range beside {
		switch {
		case pair[1] < 0:
			assignments[i] = border
		case m.Mirrored(m.Facets[pair[0]]) == m.Mirrored(m.Facets[pair[1]]):
			assignments[i] = flat
		default:
			assignments[i] = unknown
		}
	}
	assignFromHistory(m, recipe, assignments)
	if extension == ".fold" {
		return writeFold(w, m, edges, assignments)
	}
	return writePattern(w, m, edges, assignments)
}

// assignFromHistory reads mountain and valley off the order of the layers, after
// the last fold that real paper can make. A crease is a valley when the face-down
// facet lies above the face-up one. Creases made later stay unknown.
func assignFromHistory(m paper.Mesh, recipe kind.Recipe, assignments []assignment) {
	steps, turn, err := historyOf(recipe)
	if err != nil {
		return
	}
	final := steps[len(steps)-1].after
	// The key is the final mesh under a symmetry of the square, if the recipe is this key's.
	key := final.Normalized()
	symmetry := paper.ShortestSymmetry(key.Source)
	if !slices.EqualFunc(sorted(symmetry.ApplyAll(key.Source)), sorted(m.Source), geom.Point.Equal) ||
		!slices.EqualFunc(sorted(turn.ApplyAll(key.Destination)), sorted(m.Destination), geom.Point.Equal) {
		return
	}
	steps = slices.DeleteFunc(steps, func(s step) bool { return !s.settled })
	layers := steps[len(steps)-1].after // the first fold is always settled
	known, beside := layers.Edges()
	source := symmetry.ApplyAll(layers.Source)
	edges, _ := m.Edges()
	for i, edge := range edges {
		a, b := geom.Complex(m.Source[edge[0]]), geom.Complex(m.Source[edge[1]])
		for k, pair := range beside {
			p, q := geom.Complex(source[known[k][0]]), geom.Complex(source[known[k][1]])
			along := planar.Distance((a+b)/2, p, q) < 1e-9 && math.Abs(planar.Cross(b-a, q-p)) < 1e-9
			if assignments[i] != unknown || pair[1] < 0 || !along {
				continue
			}
			lower, upper := layers.Mirrored(layers.Facets[pair[0]]), layers.Mirrored(layers.Facets[pair[1]])
			if lower == upper {
				continue
			}
			// A mirrored pattern is the same paper seen from its other side.
			if assignments[i] = mountain; upper != symmetry.Mirror {
				assignments[i] = valley
			}
		}
	}
}

func sorted(points []geom.Point) []geom.Point {
	return slices.SortedFunc(slices.Values(points), geom.Compare)
}

func writeFold(w io.Writer, m paper.Mesh, edges []paper.Edge, assignments []assignment) error {
	file := struct {
		Spec        float64      `json:"file_spec"`
		Creator     string       `json:"file_creator"`
		Classes     []string     `json:"frame_classes"`
		Coordinates [][2]float64 `json:"vertices_coords"`
		Exact       [][2]string  `json:"vertices_stumper:exact"`
		Edges       []paper.Edge `json:"edges_vertices"`
		Assignments []assignment `json:"edges_assignment"`
		Angles      []int        `json:"edges_foldAngle"`
		Faces       [][]int      `json:"faces_vertices"`
	}{Spec: 1.2, Creator: "Stumper " + version.Current, Classes: []string{"creasePattern"}, Edges: edges, Assignments: assignments, Faces: m.Counterclockwise()}
	for _, p := range m.Source {
		file.Coordinates = append(file.Coordinates, [2]float64{p.X.Float64(), p.Y.Float64()})
		file.Exact = append(file.Exact, [2]string{p.X.String(), p.Y.String()})
	}
	for _, a := range assignments {
		file.Angles = append(file.Angles, map[assignment]int{mountain: -180, valley: 180}[a])
	}
	return json.NewEncoder(w).Encode(file)
}

// writePattern writes a square of 18 cm, in the colours that origami tools read. The
// dashes tell mountain from valley in black and white.
func writePattern(w io.Writer, m paper.Mesh, edges []paper.Edge, assignments []assignment) error {
	styles := map[assignment]string{
		border: "stroke:#000000", mountain: "stroke:#ff0000;stroke-dasharray:4 1 0.6 1", valley: "stroke:#0000ff;stroke-dasharray:2.5 1.5",
		unknown: "stroke:#ff00ff", flat: "stroke:#ffff00",
	}
	var out strings.Builder
	out.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" width="190mm" height="190mm" viewBox="-5 -5 190 190" stroke-width="0.4">` + "\n")
	for i, edge := range edges {
		a, b := geom.Complex(m.Source[edge[0]])*180, geom.Complex(m.Source[edge[1]])*180
		fmt.Fprintf(&out, `<line x1="%.4f" y1="%.4f" x2="%.4f" y2="%.4f" style="%s"/>`+"\n", real(a), 180-imag(a), real(b), 180-imag(b), styles[assignments[i]])
	}
	out.WriteString("</svg>\n")
	_, err := io.WriteString(w, out.String())
	return err
}
