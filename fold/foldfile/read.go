// Package foldfile reads and writes crease patterns in the FOLD format, version 1.2.
package foldfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/text"
)

// The reasons for which a pattern is refused, beside layers.ErrTooLarge.
var (
	ErrNotSquare   = errors.New("the paper is not a square")
	ErrNotRational = errors.New("the pattern is not rational")
	ErrNotFlat     = errors.New("the pattern is not flat")
)

// Imported is a pattern that was read. Lines that are not folded have been left out.
type Imported struct {
	layers.Pattern
	// Faces has, for each facet, the number of a face of the file that lies in it. It is the
	// facet's own if the file lists none.
	Faces []int
}

// Is reports whether a text is meant as a FOLD file.
func Is(content string) bool { return strings.HasPrefix(strings.TrimSpace(content), "{") }

// frame is what is read of a file, or of one of its frames.
type frame struct {
	Classes     []string      `json:"frame_classes"`
	Coordinates [][]*float64  `json:"vertices_coords"`
	Exact       [][2]fold.Rat `json:"vertices_stumper:exact"`
	Edges       [][]*int      `json:"edges_vertices"`
	Assignments []layers.Sign `json:"edges_assignment"`
	Angles      []*float64    `json:"edges_foldAngle"`
	Faces       [][]int       `json:"faces_vertices"`
}

// Read takes the crease pattern of a square of any size, scales it to the unit square, and
// snaps its coordinates to rationals. It folds the pattern with the first face held still.
func Read(content string) (Imported, error) {
	data := []byte(content)
	if hasHugeList(data) {
		return Imported{}, tooManyEdges()
	}
	var file struct {
		frame
		Frames [maxFrames]frame `json:"file_frames"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return Imported{}, fmt.Errorf("this is not a FOLD file: %w", jsonError(content, err))
	}
	frames := append([]frame{file.frame}, file.Frames[:]...)
	isPattern := func(f frame) bool { return len(f.Coordinates) > 0 && !slices.Contains(f.Classes, "foldedForm") }
	i := slices.IndexFunc(frames, isPattern)
	switch {
	case i < 0 && len(file.Coordinates) > 0:
		return Imported{}, errors.New("this FOLD file is a folded form, where a crease pattern is needed")
	case i < 0:
		return Imported{}, errors.New("this is not a FOLD crease pattern: it has no vertices_coords")
	}
	d, err := frames[i].drawing()
	if err != nil {
		return Imported{}, err
	}
	return d.fold()
}

func jsonError(content string, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", text.LineAt(content, syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s has an unexpected %s",
			text.LineAt(content, wrong.Offset), strings.TrimPrefix(wrong.Field, "frame."), text.Clip(wrong.Value, 40))
	}
	return err
}

// drawing is a frame in floats, on the unit square.
type drawing struct {
	points []complex128
	// exact is nil unless Stumper wrote the file.
	exact   [][2]fold.Rat
	creases []line
	faces   [][]int
}

type line struct {
	ends [2]int
	sign layers.Sign
}

func (f frame) drawing() (*drawing, error) {
	d := &drawing{exact: f.Exact, faces: f.Faces}
	switch {
	case max(len(f.Edges), len(f.Coordinates), len(f.Faces)) > maxEdges:
		return nil, tooManyEdges()
	case len(f.Edges) == 0:
		return nil, errors.New("this FOLD file has no edges_vertices")
	case f.Assignments != nil && len(f.Assignments) != len(f.Edges), f.Angles != nil && len(f.Angles) != len(f.Edges):
		return nil, errors.New("edges_assignment and edges_foldAngle must be as long as edges_vertices")
	}
	for v, c := range f.Coordinates {
		switch {
		case len(c) < 2 || len(c) > 3 || slices.Contains(c, nil):
			return nil, fmt.Errorf("vertex %d needs two numbers", v)
		case len(c) == 3 && math.Abs(*c[2]-*f.Coordinates[0][len(f.Coordinates[0])-1]) > loosest && *c[2] != 0:
			return nil, fmt.Errorf("%w: vertex %d lies out of the plane", ErrNotFlat, v)
		}
		d.points = append(d.points, complex(*c[0], *c[1]))
	}
	isNoVertex := func(v int) bool { return v < 0 || v >= len(d.points) }
	for i, face := range f.Faces {
		if len(face) < 3 || slices.ContainsFunc(face, isNoVertex) {
			return nil, fmt.Errorf("face %d needs three or more of the %d vertices, numbered from 0", i, len(d.points))
		}
	}
	var lines []line
	for i, edge := range f.Edges {
		if len(edge) != 2 || slices.Contains(edge, nil) || isNoVertex(*edge[0]) || isNoVertex(*edge[1]) {
			return nil, fmt.Errorf("edge %d needs two of the %d vertices, numbered from 0", i, len(d.points))
		}
		sign, err := f.signOf(i)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line{[2]int{*edge[0], *edge[1]}, sign})
	}
	return d, d.square(lines)
}

// signOf takes the angle's where the edge has no assignment.
func (f frame) signOf(edge int) (layers.Sign, error) {
	const halfTurn, noise = 180, 0.01
	sign, angle := layers.Unknown, 0.0
	if f.Angles != nil && f.Angles[edge] != nil {
		angle = *f.Angles[edge]
		sign = map[float64]layers.Sign{-1: layers.Mountain, 0: layers.Flat, 1: layers.Valley}[math.Round(angle/halfTurn)]
	}
	if size := math.Abs(angle); size > noise && math.Abs(size-halfTurn) > noise {
		return "", fmt.Errorf("%w: edge %d is folded by %g°", ErrNotFlat, edge, angle)
	}
	if f.Assignments != nil {
		sign = layers.Sign(strings.ToUpper(string(f.Assignments[edge])))
	}
	switch sign {
	case layers.Border, layers.Flat, layers.Mountain, layers.Valley, layers.Unknown:
		return sign, nil
	case "J": // a join is no line at all
		return layers.Flat, nil
	case "C":
		return "", fmt.Errorf("%w: edge %d is a cut", ErrNotSquare, edge)
	}
	return "", fmt.Errorf("edge %d has the assignment %s, which is not B, M, V, F or U", edge, text.Quote(string(sign)))
}
