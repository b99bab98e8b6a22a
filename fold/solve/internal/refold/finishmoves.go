package refold

import (
	"math/bits"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

const (
	// A state tries every line of the rim, each other line of the skeleton with innerChance, and cornerFolds folds of
	// a vertex onto a bare corner. For borderShare of those the vertex is on the paper's border.
	innerChance, cornerFolds, borderShare = 0.14, 30, 0.6
	// A part that alone covers more than fixedPoints of the inner points stays where it is.
	fixedPoints = 56
	noPart      = maxParts
)

// coveredRow is a row in which a facet has points.
type coveredRow struct{ facet, number int }

// finisher lists the folds that bring a state nearer to the silhouette, whatever they make of the skeleton.
type finisher struct {
	*mover
	rimSampler
	rimWeights rimWeights

	// These belong to the state that was drawn last.
	drawn       *paperState
	places      [maxVertices]rimPlace
	facetCovers []rimCover
	whole       rimCover
	coveredRows []coveredRow
	bareSpots   []complex128

	// These belong to the line. owners has each facet's part on the right and on the left, or noPart.
	halves           [2]rimSamples
	owners           [][2]uint8
	staying, mirrors [maxParts]rimCover
}

// draw finds what a state covers.
func (f *finisher) draw(p *paperState) {
	if f.drawn == p {
		return
	}
	f.drawn, f.whole = p, rimCover{}
	for v, at := range p.vertices {
		f.locate(&f.places[v], at)
	}
	f.facetCovers = slices.Grow(f.facetCovers[:0], len(p.facets))[:len(p.facets)]
	for i := range p.facets {
		c := &f.facetCovers[i]
		f.fill(&c.rimSamples, &p.facets[i], &f.places)
		c.outerLayers = 0
		for n := 1; n < f.rowCount(); n += 2 {
			c.outerLayers += c.rimSamples[n].count()
		}
		f.merge(&f.whole, c)
	}
}

// eachMove offers the folds of a state that move paper which sticks out, or bring some to a bare spot.
// It takes time in lines times facets times the sides of the rim.
func (f *finisher) eachMove(p scored, offer func(move)) {
	f.state, f.edges = p.paperState, f.list(p.paperState, f.edges)
	f.draw(p.paperState)
	f.listCoveredRows()
	f.listBareSpots()
	score := p.score + f.costOf(&f.whole)
	for n := range f.lines {
		l := &f.lines[n]
		isOnRim := slices.ContainsFunc(f.segments[l.first:l.last], func(s segment) bool { return s.rim != 0 })
		if isOnRim || f.rng.Float64() < innerChance {
			f.eachMoveOn(l, score, offer)
		}
	}
	corners := f.bareCorners()
	for i := 0; i < cornerFolds && corners != nil; i++ {
		v, corner := f.randomVertex(), corners[f.rng.IntN(len(corners))]
		if from, to := p.vertices[v], f.sides[corner].from; planar.Abs(to-from) > 100*slack {
			l := lineThrough((from+to)/2, planar.Scale(to-from, 1/planar.Abs(to-from))*1i)
			l.landing = &landing{v, corner}
			f.eachMoveOn(&l, score, offer)
		}
	}
}

func (f *finisher) listCoveredRows() {
	f.coveredRows = f.coveredRows[:0]
	for i := range f.facetCovers {
		for n, points := range f.facetCovers[i].rimSamples[:f.rowCount()] {
			if points != 0 {
				f.coveredRows = append(f.coveredRows, coveredRow{i, n})
			}
		}
	}
	f.meter.Add(budget.Work((loadWork/2 + 2*rowWork*f.rowCount()) * len(f.facetCovers)))
}

// listBareSpots takes two from each side that is partly bare.
func (f *finisher) listBareSpots() {
	f.bareSpots = f.bareSpots[:0]
	for n, side := range f.sides {
		if bare := uint32(^f.whole.rimSamples[2*n]); bare != 0 {
			first, last := bits.TrailingZeros32(bare), bits.Len32(bare)-1
			f.bareSpots = append(f.bareSpots, side.pointInside((3*first+last)/4), side.pointInside((first+3*last+3)/4))
		}
	}
}

// bareCorners lists the convex ones, each by the side that starts there.
func (f *finisher) bareCorners() (corners []int) {
	for n, side := range f.sides {
		after, before := f.whole.rimSamples[2*n]&1, f.whole.rimSamples[2*side.previous]>>(rowPoints-1)
		if side.isConvex && after&before == 0 {
			corners = append(corners, n)
		}
	}
	return corners
}

func (f *finisher) randomVertex() vertex {
	if f.rng.Float64() > borderShare {
		return vertex(f.rng.IntN(len(f.state.vertices)))
	}
	for {
		if e := &f.edges[f.rng.IntN(len(f.edges))]; e.facets[0] == e.facets[1] {
			return e.a
		}
	}
}

// eachMoveOn takes the state's score without the cost of its cover.
func (f *finisher) eachMoveOn(l *line, score float64, offer func(move)) {
	f.meter.Add(budget.Work(sideWork * len(f.state.vertices)))
	if !f.cut(l) {
		return
	}
	f.drawParts(l)
	useful := f.usefulParts(l)
	if useful == 0 {
		return
	}
	f.findHinges(l)
	subsets := slices.DeleteFunc(f.listSubsets(), func(s partSet) bool { return s&useful == 0 })
	var movable partSet
	for _, subset := range subsets {
		movable |= subset
	}
	f.drawMirrors(l, movable)
	for _, subset := range subsets {
		offer(move{f.state, l, f.verticesOf(subset), score - f.costOfMoving(subset)})
	}
}

// drawParts finds what each part covers where it lies, and which are fixed.
func (f *finisher) drawParts(l *line) {
	f.halves, f.owners = f.split(l), f.owners[:0]
	sides := [2]vertexSet{f.verticesOf(partSet(1<<f.partCount-1) &^ f.leftParts), f.verticesOf(f.leftParts)}
	for i := range f.state.facets {
		owners := [2]uint8{noPart, noPart}
		for k, side := range sides {
			if corners := f.state.facets[i].set.and(side); corners != (vertexSet{}) {
				owners[k] = f.partOf[corners.first()]
			}
		}
		f.owners = append(f.owners, owners)
	}
	clear(f.staying[:f.partCount])
	for _, r := range f.coveredRows {
		for k, owner := range f.owners[r.facet] {
			if owner != noPart {
				points := f.facetCovers[r.facet].rimSamples[r.number] & f.halves[k][r.number]
				f.staying[owner].rimSamples[r.number] |= points
				f.staying[owner].outerLayers += r.number % 2 * points.count()
			}
		}
	}
	f.findFixed()
	f.meter.Add(budget.Work(coveredRowWork*len(f.coveredRows) + ownerWork*len(f.owners)))
}

func (f *finisher) findFixed() {
	var alone [maxParts]int
	for n := 0; n < f.rowCount(); n += 2 {
		var once, twice row
		for i := range f.partCount {
			points := f.staying[i].rimSamples[n]
			once, twice = once|points, twice|once&points
		}
		for i := range f.partCount {
			alone[i] += (f.staying[i].rimSamples[n] &^ twice).count()
		}
	}
	f.fixed = 0
	for i, count := range alone[:f.partCount] {
		if count > fixedPoints {
			f.fixed |= 1 << i
		}
	}
	f.meter.Add(budget.Work(2 * rowWork * f.rowCount() * f.partCount))
}

// usefulParts returns those that may move, and stick out or would then reach a bare spot.
func (f *finisher) usefulParts(l *line) (useful partSet) {
	for i := range f.partCount {
		if f.staying[i].outerLayers > 0 {
			useful |= 1 << i
		}
	}
	for _, spot := range f.bareSpots {
		source, side := l.mirror(spot), 0
		if planar.Cross(l.unit, source) > l.offset {
			side = 1
		}
		for i, owners := range f.owners {
			if owner := owners[side]; owner != noPart && (useful|f.fixed)>>owner&1 == 0 && f.state.covers(i, source) {
				useful |= 1 << owner
			}
		}
	}
	f.meter.Add(budget.Work(spotWork * len(f.bareSpots) * len(f.owners)))
	return useful &^ f.fixed
}

// drawMirrors finds what some parts would cover if they moved.
func (f *finisher) drawMirrors(l *line, movable partSet) {
	clear(f.mirrors[:f.partCount])
	var located vertexSet
	var layer rimSamples
	for i, owners := range f.owners {
		if uint64(movable)&(1<<owners[0]|1<<owners[1]) == 0 {
			continue
		}
		facet := &f.state.facets[i]
		for _, v := range facet.corners() {
			if !located.has(v) {
				located = located.or(only(v))
				f.locate(&f.places[v], l.mirror(f.state.vertices[v]))
			}
		}
		f.fill(&layer, facet, &f.places)
		for k, owner := range owners {
			if movable>>owner&1 == 1 {
				f.addWithin(&f.mirrors[owner], &layer, &f.halves[1-k])
			}
		}
	}
}

func (f *finisher) costOfMoving(moved partSet) float64 {
	var whole rimCover
	for i := range f.partCount {
		if moved>>i&1 == 1 {
			f.merge(&whole, &f.mirrors[i])
		} else {
			f.merge(&whole, &f.staying[i])
		}
	}
	newFacets := 0
	for _, h := range f.hinges {
		switch {
		case h.parts&moved == 0 || h.parts&^moved == 0:
		case h.isCrease:
			newFacets--
		default:
			newFacets++
		}
	}
	f.meter.Add(subsetWork)
	return f.costOf(&whole) + f.rimWeights.facet*float64(newFacets)
}
