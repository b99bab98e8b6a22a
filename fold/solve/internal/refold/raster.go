package refold

import (
	"math/bits"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

const rasterRows, rasterColumns = 32, 64

// samples has a bit for each point of a grid around the silhouette.
type samples [rasterRows]uint64

// raster estimates areas by sample points.
type raster struct {
	low            complex128
	xScale, yScale float64
	// inside has the points of the silhouette, and count is their number.
	inside samples
	count  int
}

func newRaster(outline [][]complex128) (r raster) {
	// The margin shows paper that sticks out. Its odd size keeps the points off the lines of any lattice.
	const margin = 0.1371
	low, high := planar.Bounds(outline...)
	r.low = low - complex(margin, margin)
	r.xScale, r.yScale = rasterColumns/(real(high-low)+2.03*margin), rasterRows/(imag(high-low)+2.07*margin)
	for _, ring := range outline {
		for a, b := range geom.Sides(ring) {
			r.inside.toggleRightOf(r.onGrid(a), r.onGrid(b))
		}
	}
	for _, row := range r.inside {
		r.count += bits.OnesCount64(row)
	}
	return r
}

func (r *raster) onGrid(p complex128) complex128 {
	return complex(real(p-r.low)*r.xScale, imag(p-r.low)*r.yScale)
}

func rowAbove(y float64) int { return min(max(int(y+rasterRows)-rasterRows+1, 0), rasterRows) }

// toggleRightOf flips the points to the right of an edge. Doing so for each edge of a polygon fills it.
func (s *samples) toggleRightOf(a, b complex128) {
	if imag(a) > imag(b) {
		a, b = b, a
	}
	first, last := rowAbove(imag(a)), rowAbove(imag(b))
	if first == last {
		return
	}
	slope := real(b-a) / imag(b-a)
	x := real(a) + slope*(float64(first)-imag(a))
	for y := first; y < last; y++ {
		s[y] ^= ^uint64(0) << uint(max(int(x+1), 0))
		x += slope
	}
}

// mismatch returns the areas that are bare inside the silhouette and covered outside it, as shares of its own.
func (r *raster) mismatch(p *paperState) (bare, outside float64) {
	var covered, one samples
	var onGrid [maxVertices]complex128
	for v, at := range p.vertices {
		onGrid[v] = r.onGrid(at)
	}
	for i := range p.facets {
		f := &p.facets[i]
		a := onGrid[f.list[f.count-1]]
		first, last := rasterRows, 0
		for _, v := range f.corners() {
			one.toggleRightOf(a, onGrid[v])
			a = onGrid[v]
			row := rowAbove(imag(a))
			first, last = min(first, row), max(last, row)
		}
		for y := first; y < last; y++ {
			covered[y], one[y] = covered[y]|one[y], 0
		}
	}
	var bareCount, outsideCount int
	for y, row := range covered {
		bareCount += bits.OnesCount64(r.inside[y] &^ row)
		outsideCount += bits.OnesCount64(row &^ r.inside[y])
	}
	return float64(bareCount) / float64(r.count+1), float64(outsideCount) / float64(r.count+1)
}
