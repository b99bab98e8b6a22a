package creases

import (
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/sat"
)

// Symmetry is a guess that the crease pattern has a symmetry, which folding turns into one of the skeleton.
//
// Under it, a node, crease or corner shares its variable with its images, and all are placed together. So the
// search has a half or a quarter as many decisions to make, and a wrong one soon clashes with its own image.
type Symmetry struct {
	paper geom.Isometry
	// paperTurn and paperShift are those of paper.
	paperTurn, paperShift skeleton.FastPoint
	// joints and rays have the image of each.
	joints, rays []int32
}

// NewSymmetry pairs a symmetry of the unit square with one of the skeleton. Both must be mirrors, or neither.
// It returns nil if the graph does not have that symmetry.
func NewSymmetry(g *Graph, ofPaper, ofSkeleton geom.Isometry) *Symmetry {
	y := &Symmetry{paper: ofPaper}
	y.paperTurn, _ = g.FastPoint(ofPaper.Turn) // whole numbers have residues
	y.paperShift, _ = g.FastPoint(ofPaper.Shift)
	var places geom.PointSet
	for j := range g.joints {
		places.Add(g.image(int32(j)))
	}
	g.meter.Add(g.Cost * budget.Work(len(g.joints)))
	for _, place := range places.Points {
		j, isJoint := places.Find(ofSkeleton.Apply(place))
		if !isJoint {
			return nil
		}
		y.joints = append(y.joints, int32(j))
	}
	for r := range g.rays {
		around, far := g.joints[y.joints[g.rays[r].joint]].rays, y.joints[g.rays[r^1].joint]
		i := slices.IndexFunc(around, func(other int32) bool { return g.rays[other^1].joint == far })
		if i < 0 {
			return nil
		}
		y.rays = append(y.rays, around[i])
	}
	return y
}

// Assume keeps a search that has not begun to the patterns that have a symmetry.
func (s *Search) Assume(y *Symmetry) { s.symmetry = y }

func (s *Search) imageOfPoint(p skeleton.FastPoint) skeleton.FastPoint {
	if s.symmetry.paper.Mirror {
		p = s.Conj(p)
	}
	return s.Plus(s.Times(s.symmetry.paperTurn, p), s.symmetry.paperShift)
}

// stretchesToImage reports whether a point of the paper is nearer to its image than its joint is to the joint's.
func (s *Search) stretchesToImage(p complex128, joint int32) bool {
	if s.symmetry == nil {
		return false
	}
	apart := s.symmetry.ofVector(p) + s.symmetry.paperShift.Float - p
	return planar.Dot(apart, apart) < s.metric.Row(joint)[s.symmetry.joints[joint]]
}

func (y *Symmetry) ofVector(d complex128) complex128 {
	if y.paper.Mirror {
		d = cmplx.Conj(d)
	}
	return y.paperTurn.Float * d
}

// addNodeImages makes the images of a new node, up to the one whose image is that node again.
func (s *Search) addNodeImages(n int32) {
	for isNew := s.symmetry != nil; isNew; n = s.nodes[n].image {
		pin := *s.pin(n)
		at := s.imageOfPoint(pin.At)
		on, _ := skeleton.Locate(at) // the image of a point of the paper is on the paper
		s.meter.Add(imageWork)
		if s.nodes[n].image, isNew = s.board.Intern(at, on, s.symmetry.joints[pin.Place]); isNew {
			s.pin(s.nodes[n].image).Var = pin.Var
			sat.Push(&s.nodes, node{parent: none, original: n, lastCrease: none, lastCorner: none})
		}
	}
}

// addCreaseImages is addNodeImages for a crease.
func (s *Search) addCreaseImages(index int32) {
	for isNew := s.symmetry != nil; isNew; index = s.creases[index].image {
		c := &s.creases[index]
		image := crease{
			nodes: [2]int32{s.nodes[c.nodes[0]].image, s.nodes[c.nodes[1]].image}, v: c.v, isImage: true,
			spoke: spoke(2*s.symmetry.rays[c.spoke.ray()]) | c.spoke&1, unit: s.symmetry.ofVector(c.unit),
		}
		if s.symmetry.paper.Mirror {
			image.spoke ^= 1
		}
		image.heading = cmplx.Phase(image.unit)
		s.meter.Add(imageWork)
		if c.image, isNew = s.creaseTable.Intern(image.hash(), len(s.creases)); isNew {
			s.addCrease(image)
		}
	}
}

// addCornerImages is addNodeImages for a corner.
func (s *Search) addCornerImages(index int32) {
	for isNew := s.symmetry != nil; isNew; index = s.corners[index].image {
		image := s.corners[index]
		image.node = s.nodes[image.node].image
		image.creases = [2]int32{s.creases[image.creases[0]].image, s.creases[image.creases[1]].image}
		if s.symmetry.paper.Mirror {
			slices.Reverse(image.creases[:])
		}
		s.meter.Add(imageWork / 2)
		if s.corners[index].image, isNew = s.cornerTable.Intern(image.hash(), len(s.corners)); isNew {
			sat.Push(&s.corners, image)
		}
	}
}

// imageOf returns the part itself if no symmetry is assumed.
func (s *Search) imageOf(p part) part {
	switch {
	case s.symmetry == nil:
	case p.kind == nodePart:
		p.index = s.nodes[p.index].image
	case p.kind == creasePart:
		p.index = s.creases[p.index].image
	default:
		p.index = s.corners[p.index].image
	}
	return p
}

// removeImages takes back a placed part and its images before end, the last first.
func (s *Search) removeImages(p, end part) {
	if next := s.imageOf(p); next != end {
		s.removeImages(next, end)
	}
	s.removePart(p)
}
