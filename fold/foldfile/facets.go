package foldfile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// foldAlong takes a segment for each crease.
func (d *drawing) foldAlong(segments []geom.Segment) (Imported, error) {
	crossings := 0
	mesh, isFlat := paper.FromCreases(segments, func(geom.Point) bool {
		crossings++
		return crossings <= layers.MaxFacets
	})
	switch {
	case crossings > layers.MaxFacets || len(mesh.Facets) > layers.MaxFacets:
		return Imported{}, fmt.Errorf("%w: it may have %d facets", layers.ErrTooLarge, layers.MaxFacets)
	case !isFlat:
		return Imported{}, ErrNotFlat
	}
	imported := Imported{Faces: d.facesOf(mesh)}
	still := mesh.Facets[max(slices.Index(imported.Faces, 0), 0)]
	a, b := still[0], still[1]
	back := geom.Carry(mesh.Destination[a], mesh.Destination[b], mesh.Source[a], mesh.Source[b], mesh.Mirrored(still))
	imported.Solution = fold.Solution(mesh.Moved(back))
	var err error
	imported.Signs, err = d.signsOf(imported.Solution, segments)
	return imported, err
}

// facesOf finds the facet around a point inside each face of the file.
func (d *drawing) facesOf(mesh paper.Mesh) []int {
	faces := make([]int, len(mesh.Facets))
	rings := make([][]complex128, len(mesh.Facets))
	boxes := make([][2]complex128, len(rings))
	for f, facet := range mesh.Facets {
		faces[f] = f
		if len(d.faces) > 0 {
			faces[f] = len(d.faces) + f // until a face is found in it
		}
		for _, v := range facet {
			rings[f] = append(rings[f], geom.Complex(mesh.Source[v]))
		}
		boxes[f][0], boxes[f][1] = planar.Bounds(rings[f])
	}
	for i, face := range d.faces {
		// A face lies in one facet, which is convex, and so holds its middle too.
		var middle complex128
		for _, v := range face {
			middle += planar.Scale(d.points[v], 1/float64(len(face)))
		}
		for f, box := range boxes {
			low, high := middle-box[0], box[1]-middle
			if min(real(low), imag(low), real(high), imag(high)) >= 0 && planar.Contains(rings[f], middle) {
				faces[f] = min(faces[f], i)
				break
			}
		}
	}
	return faces
}

// signsOf gives each edge the sign of the crease that it is part of.
func (d *drawing) signsOf(s fold.Solution, segments []geom.Segment) (map[[2]int]layers.Sign, error) {
	var vertices geom.PointSet
	for _, p := range s.Source {
		vertices.Add(p)
	}
	neighbours := make([][]int, len(s.Source))
	for _, e := range s.Edges() {
		a, b := e.Ends[0], e.Ends[1]
		neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
	}
	signs := map[[2]int]layers.Sign{}
	for i, segment := range segments {
		sign := d.creases[i].sign
		if sign == layers.Unknown || segment.A.Equal(segment.B) {
			continue
		}
		v, _ := vertices.Add(segment.A)
		for end, _ := vertices.Add(segment.B); v != end; {
			leadsOn := func(w int) bool { return w == end || geom.Between(s.Source[v], s.Source[w], segment.B) }
			w := neighbours[v][slices.IndexFunc(neighbours[v], leadsOn)]
			ends := [2]int{min(v, w), max(v, w)}
			if cmp.Or(signs[ends], sign) != sign {
				return nil, fmt.Errorf("a mountain and a valley lie on one line, from vertex %d", d.creases[i].ends[0])
			}
			signs[ends], v = sign, w
		}
	}
	return signs, nil
}
