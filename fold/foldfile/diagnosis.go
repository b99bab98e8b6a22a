package foldfile

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/text"
)

// diagnosis says why a drawing does not fold.
func (d *drawing) diagnosis() error {
	if v, why := d.bentVertex(); why != "" {
		return fmt.Errorf("%w: at vertex %d, %s%s", ErrNotFlat, v, why, d.unassignedAt(v))
	}
	v, isDoubtful := d.leastRational()
	if !isDoubtful {
		return fmt.Errorf("%w: its creases do not close up exactly", ErrNotFlat)
	}
	return fmt.Errorf("%w: no short fractions near its vertices fold flat. Vertex %d, at %.9g, %.9g of the side, is one; "+
		"angles of 22.5° or 30° do this", ErrNotRational, v, real(d.points[v]), imag(d.points[v]))
}

// unassignedAt names the edges at a vertex that the file may mean to stay flat.
func (d *drawing) unassignedAt(v int) string {
	var edges []string
	for _, c := range d.creases {
		if c.sign == layers.Unknown && slices.Contains(c.ends[:], v) {
			edges = append(edges, fmt.Sprint("edge ", c.edge))
		}
	}
	if edges == nil {
		return ""
	}
	return ". An unassigned edge (U) is taken as folded: if " + text.Alternatives(edges) + " stays flat, mark it F"
}

// leastRational returns the end of a crease that is furthest from being a short fraction: the one that
// fails the tightest snapping, then the next, and so on. It returns false if none fails any.
func (d *drawing) leastRational() (vertex int, found bool) {
	worst := 0
	for _, c := range d.creases {
		for _, v := range c.ends {
			failures := 0 // a bit for each snapping, with the tightest highest
			for _, s := range snappings {
				_, hasX := s.simplest(real(d.points[v]))
				_, hasY := s.simplest(imag(d.points[v]))
				if failures <<= 1; !hasX || !hasY {
					failures++
				}
			}
			if failures > worst {
				vertex, worst = v, failures
			}
		}
	}
	return vertex, worst > 0
}

// bentVertex finds an inner vertex that plainly cannot lie flat.
func (d *drawing) bentVertex() (vertex int, why string) {
	// Four decimals on a crease a fiftieth of the side long are off by less than this, in radians.
	const plainly = 0.02
	angles := make([][]float64, len(d.points))
	for _, c := range d.creases {
		along := d.points[c.ends[1]] - d.points[c.ends[0]]
		angles[c.ends[0]] = append(angles[c.ends[0]], cmplx.Phase(along))
		angles[c.ends[1]] = append(angles[c.ends[1]], cmplx.Phase(-along))
	}
	for v, p := range d.points {
		if len(angles[v]) == 0 || isOnOneSide(real(p), real(p)) || isOnOneSide(imag(p), imag(p)) {
			continue
		}
		if len(angles[v])%2 != 0 {
			return v, fmt.Sprintf("an odd number of creases meet, %d", len(angles[v]))
		}
		slices.Sort(angles[v])
		sum := 0.0
		for pair := range slices.Chunk(angles[v], 2) {
			sum += pair[1] - pair[0]
		}
		if math.Abs(sum-math.Pi) > plainly {
			return v, fmt.Sprintf("every other angle adds up to %.1f°, not 180°", sum*180/math.Pi)
		}
	}
	return 0, ""
}
