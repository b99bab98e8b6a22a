// Package foldfile reads and writes crease patterns in the FOLD format, version 1.2, and reads .cp files.
package foldfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/planar"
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

// Is reports whether a text is meant as a FOLD or .cp file.
func Is(content string) bool {
	return strings.HasPrefix(strings.TrimSpace(content), "{") || isCP(content)
}

// frame is what is read of a file, or of one of its frames.
type frame struct {
	Classes     []string      `json:"frame_classes"`
	Coordinates [][]*float64  `json:"vertices_coords"`
	Exact       [][2]fold.Rat `json:"vertices_stumper:exact"`
	Folded      [][2]fold.Rat `json:"vertices_stumper:folded"`
	Parent      *int          `json:"frame_parent"`
	Inherits    bool          `json:"frame_inherit"`
	Edges       [][]*int      `json:"edges_vertices"`
	Assignments []layers.Sign `json:"edges_assignment"`
	Angles      []*float64    `json:"edges_foldAngle"`
	Faces       [][]int       `json:"faces_vertices"`
}

// Read takes the crease pattern of a square of any size, scales it to the unit square, and
// snaps its coordinates to rationals. It folds the pattern with the first face held still
// or, if Stumper wrote the file, to where its solution lay.
func Read(content string) (Imported, error) {
	read := readFOLD
	if isCP(content) {
		read = readCP
	}
	f, err := read(content)
	if err != nil {
		return Imported{}, err
	}
	d, err := f.drawing()
	if err != nil {
		return Imported{}, err
	}
	return d.fold()
}

// readFOLD returns the first frame that is a crease pattern.
func readFOLD(content string) (frame, error) {
	data := []byte(content)
	if hasHugeList(data) {
		return frame{}, tooManyEdges()
	}
	var file struct {
		frame
		Frames [maxFrames]frame `json:"file_frames"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return frame{}, fmt.Errorf("this is not a FOLD file: %w", jsonError(content, err))
	}
	frames := append([]frame{file.frame}, file.Frames[:]...)
	for i := range frames {
		frames[i] = inherited(frames, i)
	}
	isPattern := func(f frame) bool { return len(f.Coordinates) > 0 && !slices.Contains(f.Classes, "foldedForm") }
	// A frame may have vertices only for others to inherit.
	i := slices.IndexFunc(frames, func(f frame) bool { return isPattern(f) && len(f.Edges) > 0 })
	if i < 0 {
		i = slices.IndexFunc(frames, isPattern)
	}
	switch {
	case i < 0 && len(file.Coordinates) > 0:
		return frame{}, errors.New("this FOLD file is a folded form, where a crease pattern is needed")
	case i < 0:
		return frame{}, errors.New("this is not a FOLD crease pattern: it has no vertices_coords")
	}
	return frames[i], nil
}

// inherited returns a frame with what it takes from its ancestors. Their number is bounded, as they may form a loop.
func inherited(frames []frame, i int) frame {
	f := frames[i]
	for parent, left := f, len(frames); left > 0 && parent.Inherits && parent.Parent != nil; left-- {
		if *parent.Parent < 0 || *parent.Parent >= len(frames) {
			break
		}
		parent = frames[*parent.Parent]
		inherit(&f.Classes, parent.Classes)
		inherit(&f.Coordinates, parent.Coordinates)
		inherit(&f.Edges, parent.Edges)
		inherit(&f.Assignments, parent.Assignments)
		inherit(&f.Angles, parent.Angles)
		inherit(&f.Faces, parent.Faces)
	}
	return f
}

func inherit[T any](own *[]T, parents []T) {
	if *own == nil {
		*own = parents
	}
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
	// exact and folded are nil unless Stumper wrote the file.
	exact, folded [][2]fold.Rat
	creases       []line
	faces         [][]int
}

type line struct {
	ends [2]int
	sign layers.Sign
	// edge is its number in the file.
	edge int
}

func (f frame) drawing() (*drawing, error) {
	d := &drawing{exact: f.Exact, folded: f.Folded, faces: f.Faces}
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
	// FOLD sees mountains and valleys from the side on which the faces run counterclockwise.
	isClockwise := d.facesArea() < 0
	opposites := map[layers.Sign]layers.Sign{layers.Mountain: layers.Valley, layers.Valley: layers.Mountain}
	var lines []line
	for i, edge := range f.Edges {
		if len(edge) != 2 || slices.Contains(edge, nil) || isNoVertex(*edge[0]) || isNoVertex(*edge[1]) {
			return nil, fmt.Errorf("edge %d needs two of the %d vertices, numbered from 0", i, len(d.points))
		}
		sign, err := f.signOf(i)
		if err != nil {
			return nil, err
		}
		if isClockwise {
			sign = cmp.Or(opposites[sign], sign)
		}
		lines = append(lines, line{[2]int{*edge[0], *edge[1]}, sign, i})
	}
	return d, d.square(lines)
}

func (d *drawing) facesArea() (area float64) {
	for _, face := range d.faces {
		for i, v := range face {
			area += planar.Cross(d.points[v]-d.points[0], d.points[face[(i+1)%len(face)]]-d.points[0]) / 2
		}
	}
	return area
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
