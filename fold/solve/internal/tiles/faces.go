package tiles

import (
	"math"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// maxFaces is where placing faces one by one has long stopped paying.
const maxFaces = 600

// Faces is the silhouette cut along the skeleton. Searches on one goroutine may share it.
type Faces struct {
	*skeleton.Skeleton
	meter  *budget.Meter
	metric *skeleton.Metric
	faces  []face
	faceOf []int32 // by half: the face on its left, or none
}

type face struct {
	halves []int
	area   float64
	width  float64 // the root of its share of the silhouette
	// pieces cuts it into convex polygons, as indices into halves.
	pieces [][]int
}

// NewFaces returns nil if there are too many faces, or one has an island in it.
func NewFaces(s *skeleton.Skeleton, meter *budget.Meter) *Faces {
	cycles := s.Faces(geom.First)
	if len(cycles) > maxFaces || len(s.Points) > skeleton.MaxPlaces {
		return nil
	}
	f := &Faces{Skeleton: s, meter: meter, faceOf: slices.Repeat([]int32{none}, len(s.Halves))}
	for i, halves := range cycles {
		outline := make([]complex128, len(halves))
		for k, h := range halves {
			outline[k], f.faceOf[h] = s.Places[s.Halves[h].From].Float, int32(i)
		}
		pieces := planar.ConvexPieces(outline)
		if planar.Area(outline) < -skeleton.Slack || pieces == nil {
			return nil
		}
		const notZero = 1e-300 // for a silhouette too small for floats
		area := planar.Area(outline)
		f.faces = append(f.faces, face{halves, area, math.Sqrt(math.Abs(area) / (s.Area + notZero)), pieces})
	}
	vertices := make([]int, len(s.Points))
	for v := range vertices {
		vertices[v] = v
	}
	f.metric = s.Metric(vertices, meter)
	meter.Add(budget.Work(halfWork * len(s.Halves)))
	return f
}
