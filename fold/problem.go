package fold

import (
	"strconv"

	"github.com/stumper/stumper/internal/geom"
)

// Problem is the outline of a folded square.
type Problem struct {
	// Silhouette has a counterclockwise ring for an outline and a clockwise one
	// for a hole. Rings may touch but not cross.
	Silhouette []Ring
	// Skeleton shows where the edges and creases came to lie. It is only a hint.
	Skeleton []Segment
}

// Convex reports whether the silhouette is one convex polygon.
func (p Problem) Convex() bool { return geom.Convex(p.Silhouette) }

// String writes the problem in the contest's format.
func (p Problem) String() string {
	buf := appendCount(nil, len(p.Silhouette))
	for _, ring := range p.Silhouette {
		buf = appendPoints(appendCount(buf, len(ring)), ring)
	}
	buf = appendCount(buf, len(p.Skeleton))
	for _, segment := range p.Skeleton {
		buf = append(geom.AppendPoint(buf, segment.A), ' ')
		buf = append(geom.AppendPoint(buf, segment.B), '\n')
	}
	return string(buf)
}

func appendCount(buf []byte, n int) []byte {
	return append(strconv.AppendInt(buf, int64(n), 10), '\n')
}

func appendPoints(buf []byte, points []Point) []byte {
	for _, p := range points {
		buf = append(geom.AppendPoint(buf, p), '\n')
	}
	return buf
}
