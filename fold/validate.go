package fold

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/text"
)

// Validate returns nil for a valid solution. Otherwise its error names a broken
// rule and the facet or vertex that breaks it, numbered from 0.
//
// Every test is exact, and none is worse than quadratic in the size of the solution.
func (s Solution) Validate() error {
	if err := checkSize(s.Size(), SizeLimit); err != nil {
		return err
	}
	return s.ValidateAnySize()
}

// ValidateAnySize is Validate without the contest's limit on size.
func (s Solution) ValidateAnySize() error {
	// Each rule takes those before it for granted.
	for _, rule := range []func(Solution) error{checkVertices, checkFacets, checkJunctions, checkRigid, checkTiling} {
		if err := rule(s); err != nil {
			return err
		}
	}
	return nil
}

func checkSize(size, limit int) error {
	if size > limit {
		return fmt.Errorf("the size is %d, over the limit of %d", size, limit)
	}
	return nil
}

func checkVertices(s Solution) error {
	if len(s.Source) != len(s.Destination) {
		return fmt.Errorf("there are %d source vertices but %d destinations", len(s.Source), len(s.Destination))
	}
	var seen geom.PointSet
	for v, p := range s.Source {
		if !inSquare(p) {
			return fmt.Errorf("source vertex %d (%s) is outside the unit square", v, text.Clip(p.String(), 60))
		}
		if first, fresh := seen.Add(p); !fresh {
			return fmt.Errorf("source vertices %d and %d are the same point", first, v)
		}
	}
	return nil
}

func checkFacets(s Solution) error {
	if len(s.Facets) == 0 {
		return errors.New("there are no facets")
	}
	for f, facet := range s.Facets {
		if len(facet) < 3 {
			return fmt.Errorf("facet %d has fewer than three vertices", f)
		}
		for i, v := range facet {
			if v < 0 || v >= len(s.Source) {
				return fmt.Errorf("facet %d uses vertex %d, but the vertices are numbered 0 to %d", f, v, len(s.Source)-1)
			}
			if slices.Contains(facet[:i], v) {
				return fmt.Errorf("facet %d repeats vertex %d", f, v)
			}
		}
		if crossesItself(geom.Pick(s.Source, facet)) {
			return fmt.Errorf("facet %d crosses itself", f)
		}
	}
	return nil
}

// crossesItself ignores touching, which the rule on junctions catches.
func crossesItself(r Ring) bool {
	for i := 2; i < len(r); i++ {
		next := (i + 1) % len(r)
		for j := range i - 1 {
			if j != next && geom.Crosses(r[i], r[next], r[j], r[j+1]) {
				return true
			}
		}
	}
	return false
}

// checkJunctions sorts the vertices, so that those which may lie inside an edge
// come between its ends.
func checkJunctions(s Solution) error {
	order := make([]int, len(s.Source))
	for v := range order {
		order[v] = v
	}
	slices.SortFunc(order, func(v, w int) int { return geom.Compare(s.Source[v], s.Source[w]) })
	rank := make([]int, len(order))
	for i, v := range order {
		rank[v] = i
	}
	edges, beside := paper.Mesh(s).Edges()
	for i, edge := range edges {
		a, b := edge[0], edge[1]
		for _, v := range order[min(rank[a], rank[b])+1 : max(rank[a], rank[b])] {
			if geom.Orient(s.Source[a], s.Source[b], s.Source[v]) == 0 {
				return fmt.Errorf("vertex %d lies inside the edge from vertex %d to %d of facet %d", v, a, b, beside[i][0])
			}
		}
	}
	return nil
}

func checkRigid(s Solution) error {
	for f, facet := range s.Facets {
		from, to := geom.Pick(s.Source, facet), geom.Pick(s.Destination, facet)
		rigid := geom.Distance2(from[0], from[1]).Equal(geom.Distance2(to[0], to[1]))
		if rigid {
			motion := geom.Carry(from[0], from[1], to[0], to[1], geom.Direction(from) != geom.Direction(to))
			rigid = slices.EqualFunc(motion.ApplyAll(from[2:]), to[2:], Point.Equal)
		}
		if !rigid {
			return fmt.Errorf("facet %d is not moved rigidly: it is stretched or bent", f)
		}
	}
	return nil
}

// checkTiling cancels each directed edge against its reverse. If what is left lies
// on the border, the facets cover every place of the square equally often: as
// often as the bottom side is walked.
func checkTiling(s Solution) error {
	mesh := paper.Mesh(s)
	surplus := make(map[paper.Edge]int, 2*len(s.Source))
	for _, facet := range mesh.Counterclockwise() {
		for a, b := range geom.Sides(facet) {
			if a < b {
				surplus[paper.Edge{a, b}]++
			} else {
				surplus[paper.Edge{b, a}]--
			}
		}
	}
	var layers Rat
	edges, beside := mesh.Edges()
	for i, edge := range edges {
		a, b := s.Source[edge[0]], s.Source[edge[1]]
		switch n := surplus[edge]; {
		case n == 0:
		case !onOneSide(a.X, b.X) && !onOneSide(a.Y, b.Y):
			return fmt.Errorf("the facets do not tile the square: "+
				"there is a gap or an overlap at the edge from vertex %d to %d of facet %d",
				edge[0], edge[1], beside[i][0])
		case a.Y.Sign() == 0 && b.Y.Sign() == 0:
			layers = layers.Add(b.X.Sub(a.X).Mul(exact.Int(int64(n))))
		}
	}
	if !layers.Equal(exact.Int(1)) {
		return fmt.Errorf("the facets do not tile the square: their areas add up to %s", layers)
	}
	return nil
}

func onOneSide(a, b Rat) bool { return a.Equal(b) && (a.Sign() == 0 || a.Equal(exact.Int(1))) }

// checkNormalized returns an error if a valid solution has an edge that is no fold.
func checkNormalized(s Solution) error {
	mirrored := s.FaceDown()
	_, beside := paper.Mesh(s).Edges()
	for _, pair := range beside {
		if pair[1] >= 0 && mirrored[pair[0]] == mirrored[pair[1]] {
			return fmt.Errorf("not normalized: the edge between facets %d and %d is not a fold; merge them", pair[0], pair[1])
		}
	}
	return nil
}
