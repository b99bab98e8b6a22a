package foldfile

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/version"
)

type written struct {
	Spec        float64       `json:"file_spec"`
	Creator     string        `json:"file_creator"`
	Classes     []string      `json:"frame_classes"`
	Coordinates [][2]float64  `json:"vertices_coords"`
	Exact       [][2]fold.Rat `json:"vertices_stumper:exact"`
	// Folded has where each vertex of a pattern lies in the end.
	Folded      [][2]fold.Rat `json:"vertices_stumper:folded,omitempty"`
	Edges       [][2]int      `json:"edges_vertices"`
	Assignments []layers.Sign `json:"edges_assignment"`
	Angles      []int         `json:"edges_foldAngle"`
	Faces       [][]int       `json:"faces_vertices"`
	Orders      [][3]int      `json:"faceOrders,omitzero"`
}

// WritePattern writes the flat paper of a solution, with the signs of an order of it. The
// zero Order leaves every crease unknown.
func WritePattern(w io.Writer, s fold.Solution, order layers.Order) error {
	if err := s.ValidateAnySize(); err != nil {
		return err
	}
	file := describe(s, order, "creasePattern", s.Source)
	for _, p := range s.Destination {
		file.Folded = append(file.Folded, [2]fold.Rat{p.X, p.Y})
	}
	return json.NewEncoder(w).Encode(file)
}

// WriteFolded writes the folded form, with the vertices, edges and faces of WritePattern. A
// face that lies face down runs clockwise there.
func WriteFolded(w io.Writer, s fold.Solution, order layers.Order) error {
	if err := s.ValidateAnySize(); err != nil {
		return err
	}
	file := describe(s, order, "foldedForm", s.Destination)
	isDown := s.FaceDown()
	for _, pair := range order.Pairs() {
		upper, lower, side := pair[0], pair[1], 1
		if isDown[lower] { // its normal points down
			side = -1
		}
		file.Orders = append(file.Orders, [3]int{upper, lower, side})
	}
	if file.Orders == nil {
		file.Orders = [][3]int{}
	}
	err := json.NewEncoder(w).Encode(file)
	if _, isUnwritable := errors.AsType[*json.UnsupportedValueError](err); isUnwritable {
		return errors.New("the folded paper lies too far from the origin for the floats of a FOLD file")
	}
	return err
}

func describe(s fold.Solution, order layers.Order, class string, places []fold.Point) written {
	file := written{
		Spec: 1.2, Creator: "Stumper " + version.Current, Classes: []string{class}, Assignments: order.Signs(s),
	}
	for _, p := range places {
		file.Coordinates = append(file.Coordinates, [2]float64{p.X.Float64(), p.Y.Float64()})
		file.Exact = append(file.Exact, [2]fold.Rat{p.X, p.Y})
	}
	angles := map[layers.Sign]int{layers.Mountain: -180, layers.Valley: 180}
	for i, edge := range s.Edges() {
		file.Edges = append(file.Edges, edge.Ends)
		file.Angles = append(file.Angles, angles[file.Assignments[i]])
	}
	for _, facet := range s.Facets {
		face := slices.Clone(facet)
		if isClockwise := geom.Direction(geom.Pick(s.Source, facet)) < 0; isClockwise {
			slices.Reverse(face)
		}
		file.Faces = append(file.Faces, face)
	}
	return file
}
