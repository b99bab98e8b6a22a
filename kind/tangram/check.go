package tangram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// placement is an entry of a solution.
type placement struct {
	flip bool
	// rotate is in radians, clockwise.
	rotate    float64
	translate complex128
}

// apply returns the piece where it is placed, still counterclockwise.
func (at placement) apply(piece polygon) polygon {
	turn, placed := cmplx.Rect(1, -at.rotate), make(polygon, len(piece))
	for i, v := range piece {
		if at.flip {
			v = -cmplx.Conj(v)
		}
		placed[i] = v*turn + at.translate
	}
	if at.flip {
		slices.Reverse(placed)
	}
	return placed
}

func write(placements []placement) string {
	var lines []string
	for _, at := range placements {
		rotate := number(rounded(at.rotate, 1e15))
		translate := point(roundedPoint(at.translate))
		lines = append(lines, fmt.Sprintf(`  {"flip": %t, "rotate": %s, "translate": %s}`, at.flip, rotate, translate))
	}
	return "[\n" + strings.Join(lines, ",\n") + "\n]\n"
}

func rounded(x, scale float64) float64 { return math.Round(x*scale) / scale }

func roundedPoint(p complex128) complex128 {
	return complex(rounded(real(p), 1e9), rounded(imag(p), 1e9))
}

// placed reads an answer, and returns the pieces where it puts them.
func (p *problem) placed(answer string) ([]polygon, error) {
	if strings.HasPrefix(strings.TrimSpace(answer), "{") && strings.Contains(answer, `"shape"`) {
		return nil, errors.New("line 1: this is a problem, not a solution: it is an object, where a solution is a list")
	}
	var entries []struct {
		Flip      bool
		Rotate    *float64
		Translate []*float64
	}
	if err := decode(answer, "a list with flip, rotate and translate for each piece", &entries); err != nil {
		return nil, err
	}
	if len(entries) != len(p.pieces) {
		return nil, fmt.Errorf("expected an entry for each of the %d pieces, found %d", len(p.pieces), len(entries))
	}
	var placed []polygon
	for i, e := range entries {
		if e.Rotate == nil || len(e.Translate) != 2 || slices.Contains(e.Translate, nil) {
			return nil, fmt.Errorf("the entry of piece %d needs a number as rotate, and [x, y] as translate", i)
		}
		if max(math.Abs(*e.Translate[0]), math.Abs(*e.Translate[1])) > 10*maxCoordinate {
			return nil, fmt.Errorf("piece %d is far outside the shape", i)
		}
		placed = append(placed, placement{e.Flip, *e.Rotate, complex(*e.Translate[0], *e.Translate[1])}.apply(p.pieces[i]))
	}
	return placed, nil
}

// Check takes an answer as exact when every stretch of every piece's edge lies against
// another piece or the shape's outline, running the other way. The pieces then cover
// each point of the shape once and nothing else.
//
// It compares every edge with every vertex, so it is at least quadratic in the corners.
func (p *problem) Check(ctx context.Context, answer string) (kind.Verdict, error) {
	verdict := p.judge(ctx, answer)
	if err := ctx.Err(); err != nil {
		return kind.Verdict{}, err
	}
	return verdict, nil
}

// judge hurries to a verdict that means nothing once the context has ended.
func (p *problem) judge(ctx context.Context, answer string) kind.Verdict {
	placed, err := p.placed(answer)
	if err != nil {
		return kind.Invalid(err)
	}
	ignored, err := unknownAnswerFields(answer)
	if err != nil {
		return kind.Invalid(err)
	}
	verdict := p.scaled(p.zoom()).judgePlaced(ctx, allScaled(placed, p.zoom()), p.zoom())
	if verdict.Valid && ignored != nil {
		verdict.Summary += "; unknown fields are ignored: " + text.Some(ignored)
	}
	return verdict
}

// judgePlaced takes a problem and its pieces at some zoom.
func (p *problem) judgePlaced(ctx context.Context, placed []polygon, zoom float64) kind.Verdict {
	loose, at := p.looseEdge(ctx, placed)
	if loose < 0 {
		return kind.Verdict{
			Valid: true, Exact: true, Quality: 1, Summary: "the pieces make the shape",
			Measures: kind.Measures{"coverage": kind.Measure(1)},
		}
	}
	if err := p.checkOverlap(ctx, placed); err != nil {
		return kind.Invalid(err)
	}
	at /= complex(zoom, 0)
	area := 0.0
	for _, piece := range placed {
		area += planar.Area(piece)
	}
	coverage, culprit := min(area/p.area(), 0.999999), "the outline"
	if loose < len(placed) {
		culprit = fmt.Sprintf("piece %d", loose)
	}
	place := point(complex(rounded(real(at), 1e5), rounded(imag(at), 1e5)))
	return kind.Verdict{
		Valid: true, Quality: coverage, Measures: kind.Measures{"coverage": kind.Measure(coverage)},
		Summary: fmt.Sprintf("coverage %.6f, with a gap or an overlap beside %s near %s", coverage, culprit, place),
	}
}

// looseEdge cuts each edge wherever a vertex lies on it, and returns a ring and a
// place where the edges through the middle of a stretch do not cancel, or -1.
// The pieces come first among the rings, and then the shape's.
func (p *problem) looseEdge(ctx context.Context, placed []polygon) (int, complex128) {
	rings := slices.Clone(placed)
	for _, ring := range p.rings {
		rings = append(rings, ring.reversed())
	}
	var edges [][2]complex128
	var owners []int
	for r, ring := range rings {
		for i, a := range ring {
			edges = append(edges, [2]complex128{a, ring.at(i + 1)})
			owners = append(owners, r)
		}
	}
	for i, e := range edges {
		if ctx.Err() != nil {
			break
		}
		length := planar.Abs(e[1] - e[0])
		along := planar.Scale(e[1]-e[0], 1/length)
		local := func(v complex128) complex128 { return (v - e[0]) * cmplx.Conj(along) }
		// Each edge that runs along this one adds or takes a layer over the stretch that they share.
		type event struct{ at, step float64 }
		var events []event
		for j, other := range edges {
			apart := tolerance
			if bothMove := max(owners[i], owners[j]) < len(placed); bothMove {
				apart = slack
			}
			c, d := local(other[0]), local(other[1])
			low := max(min(real(c), real(d)), 0)
			high := min(max(real(c), real(d)), length)
			height := func(x float64) float64 { return math.Abs(imag(c) + imag(d-c)*(x-real(c))/real(d-c)) }
			if step := math.Copysign(1, real(d-c)); low < high && max(height(low), height(high)) <= apart {
				events = append(events, event{low, step}, event{high, -step})
			}
		}
		slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
		layers := 0.0
		for k, ev := range events[:len(events)-1] {
			layers += ev.step
			if layers != 0 && events[k+1].at-ev.at > slack+tolerance {
				return owners[i], e[0] + planar.Scale(along, (ev.at+events[k+1].at)/2)
			}
		}
	}
	return -1, 0
}

// checkOverlap names a piece that overlaps another, or leaves the shape, by more than the tolerance.
func (p *problem) checkOverlap(ctx context.Context, placed []polygon) error {
	for i, piece := range placed {
		if err := ctx.Err(); err != nil {
			return err
		}
		parts, allowed := convexParts(piece), tolerance*planar.Perimeter(piece)/2
		shared := func(other polygon) (area float64) {
			for _, part := range parts {
				area += planar.Area(planar.Intersect(other, part))
			}
			return area
		}
		outside := planar.Area(piece)
		for _, ring := range p.rings {
			outside -= shared(ring)
		}
		if outside > allowed {
			return fmt.Errorf("piece %d is not inside the shape", i)
		}
		if j := slices.IndexFunc(placed[:i], func(other polygon) bool { return shared(other) > allowed }); j >= 0 {
			return fmt.Errorf("piece %d overlaps piece %d", i, j)
		}
	}
	return nil
}

func convexParts(p polygon) []polygon {
	var parts []polygon
	for _, indices := range planar.ConvexPieces(p) {
		var part polygon
		for _, i := range indices {
			part = append(part, p[i])
		}
		parts = append(parts, part)
	}
	return parts
}
