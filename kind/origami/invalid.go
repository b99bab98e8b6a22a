package origami

import (
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/render"
)

// DrawInvalid implements kind.InvalidDrawer. It shows the facets as they were written, folded and flat.
func (p problem) DrawInvalid(answer string) (render.Picture, bool) {
	s, err := fold.ReadSolution(strings.NewReader(answer))
	if err != nil {
		return render.Picture{}, false
	}
	folded := render.Panel{Label: "the facets where they land; red ones have changed shape"}
	flat := render.Panel{Label: "the facets on the paper; gaps are white, overlaps darker"}
	there := geom.FrameOf(slices.Concat(p.Silhouette, []geom.Ring{s.Destination})...)
	here := paperFrame(s)
	silhouette := render.Shape{Fill: render.Paper}
	for _, ring := range p.Silhouette {
		silhouette.Rings = append(silhouette.Rings, there.MapRing(ring))
	}
	folded.Shapes = []render.Shape{silhouette}
	flat.Shapes = []render.Shape{outlined(here.MapRing(paper()), render.Front)}
	isNoVertex := func(v int) bool { return v >= len(s.Source) }
	for i, facet := range s.Facets {
		if len(facet) < 3 || slices.ContainsFunc(facet, isNoVertex) {
			continue
		}
		source := geom.Pick(s.Source, facet)
		destination := geom.Pick(s.Destination, facet)
		lying := outlined(there.MapRing(destination), color.NRGBA{})
		ring, fill := here.MapRing(source), render.Translucent(render.Back)
		if !isRigid(source, destination) {
			fill = render.Translucent(render.Extra)
			lying.Fill = fill
		}
		folded.Shapes = append(folded.Shapes, lying)
		flat.Shapes = append(flat.Shapes, outlined(ring, fill))
		size := 3 * math.Abs(planar.Area(ring)) / planar.Perimeter(ring)
		flat.Marks = append(flat.Marks, render.Mark{Text: strconv.Itoa(i), At: planar.Middle(ring), Size: size})
	}
	isDrawn := len(flat.Marks) > 0
	markNamed(&flat, s, adapter.Verdict(p, answer).Reason)
	return render.Picture{Panels: []render.Panel{folded, flat}}, isDrawn
}

var (
	namedVertices = regexp.MustCompile(`vert(?:ex|ices) (\d+)(?: (?:and|to) (\d+))?`)
	namedFacets   = regexp.MustCompile(`facets? (\d+)(?: and (\d+))?`)
)

// numbersIn returns those below a count that the groups of a pattern match.
func numbersIn(reason string, pattern *regexp.Regexp, count int) (numbers []int) {
	for _, match := range pattern.FindAllStringSubmatch(reason, -1) {
		for _, digits := range match[1:] {
			if n, err := strconv.Atoi(digits); err == nil && n < count {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}

// markNamed rings the vertices that a reason names, and outlines its facets, on the flat paper.
func markNamed(flat *render.Panel, s fold.Solution, reason string) {
	frame := paperFrame(s)
	for _, f := range numbersIn(reason, namedFacets, len(s.Facets)) {
		if facet := s.Facets[f]; len(facet) > 0 && slices.Max(facet) < len(s.Source) {
			ring := frame.MapRing(geom.Pick(s.Source, facet))
			flat.Shapes = append(flat.Shapes, render.Shape{Rings: [][]complex128{ring}, Stroke: render.Extra, Width: 5})
			flat.Label = "the facets on the paper; red marks what the reason names"
		}
	}
	low, high := planar.Bounds(frame.MapRing(paper()), frame.MapRing(s.Source))
	radius := max(real(high-low), imag(high-low)) / 14
	names := map[complex128][]string{}
	for _, v := range numbersIn(reason, namedVertices, len(s.Source)) {
		at := frame.MapRing(s.Source[v : v+1])[0]
		names[at] = append(names[at], strconv.Itoa(v))
		flat.Marks = slices.DeleteFunc(flat.Marks, func(m render.Mark) bool { return m.At == at })
		flat.Marks = append(flat.Marks, render.Mark{Text: strings.Join(names[at], "="), At: at, Size: radius * 0.8})
		flat.Shapes = append(flat.Shapes, render.Shape{
			Rings: [][]complex128{render.Disc(at, radius)}, Fill: render.Front, Stroke: render.Extra, Width: 4,
		})
		flat.Label = "the facets on the paper; red marks what the reason names"
	}
}

func outlined(ring []complex128, fill color.NRGBA) render.Shape {
	return render.Shape{Rings: [][]complex128{ring}, Fill: fill, Stroke: render.Ink, Width: edgeWidth}
}

func paper() geom.Ring { return geom.Rectangle(geom.Pt(1, 1)) }

func paperFrame(s fold.Solution) geom.Frame { return geom.FrameOf(paper(), s.Source) }

// isRigid compares each vertex's distances from the first and from the one before it.
func isRigid(source, destination geom.Ring) bool {
	keeps := func(i, j int) bool {
		return geom.Distance2(source[i], source[j]).Equal(geom.Distance2(destination[i], destination[j]))
	}
	for i := 1; i < len(source); i++ {
		if !keeps(i, 0) || !keeps(i, i-1) {
			return false
		}
	}
	return true
}
