package tangram

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

const (
	classic    kind.Style = "classic"
	holed      kind.Style = "holed"
	dissection kind.Style = "dissection"

	tooFine   kind.Rejection = "a neck or gap too fine to see"
	hasHole   kind.Rejection = "has a hole"
	lacksHole kind.Rejection = "lacks a hole"
)

// recipe has a gene for each piece: the seed of its place, or of its cut.
type recipe struct {
	style kind.Style
	genes []uint64
}

func (r recipe) text() kind.Recipe {
	return kind.Recipe(string(r.style) + " " + strings.Trim(fmt.Sprint(r.genes), "[]"))
}

// parse returns false for a text that is no recipe.
func parse(text kind.Recipe) (recipe, bool) {
	style, genes, _ := strings.Cut(string(text), " ")
	r := recipe{style: kind.Style(style)}
	for word := range strings.FieldsSeq(genes) {
		gene, err := strconv.ParseUint(word, 10, 64)
		if err != nil {
			return r, false
		}
		r.genes = append(r.genes, gene)
	}
	if r.style == dissection {
		return r, fewestPieces <= len(r.genes) && len(r.genes) <= mostPieces
	}
	return r, len(r.genes) == len(classicSet())
}

// lay returns the pieces where they lie, and the rings that they make.
func (r recipe) lay() (pieces, rings []polygon, why kind.Rejection) {
	if r.style == dissection {
		pieces = dissect(r.genes)
	} else {
		pieces = figure(r.genes, r.style == holed)
	}
	rings = union(pieces)
	switch {
	case rings == nil:
		return nil, nil, tooFine
	case len(rings) > 1 && r.style != holed:
		return pieces, rings, hasHole
	case len(rings) == 1 && r.style == holed:
		return pieces, rings, lacksHole
	}
	return pieces, rings, ""
}

// Propose implements kind.Designer. Few figures close around a hole, so it looks for one that does.
func (k tangram) Propose(b kind.Brief, rng *rand.Rand) kind.Recipe {
	b = adapter.Brief(b, classic, holed, dissection)
	r := recipe{b.Style, make([]uint64, k.count(b.Style))}
	for range 300 {
		for i := range r.genes {
			r.genes[i] = rng.Uint64()
		}
		if _, _, why := r.lay(); why == "" {
			break
		}
	}
	return r.text()
}

// Mutate implements kind.Designer.
func (tangram) Mutate(_ kind.Brief, text kind.Recipe, rng *rand.Rand) kind.Recipe {
	r, ok := parse(text)
	if !ok {
		return text
	}
	r.genes[max(rng.IntN(len(r.genes)), rng.IntN(len(r.genes)))] = rng.Uint64()
	return r.text()
}

// Build implements kind.Designer.
func (k tangram) Build(_ kind.Brief, text kind.Recipe) (kind.Puzzle, kind.Rejection) {
	r, ok := parse(text)
	if !ok {
		return kind.Puzzle{}, adapter.NoRecipe
	}
	pieces, rings, why := r.lay()
	if rings == nil {
		return kind.Puzzle{Limit: leastClearance}, why
	}
	var seed uint64
	for _, gene := range r.genes {
		seed = seed*1_000_003 + gene
	}
	rng := rand.New(rand.NewPCG(seed, 2))
	rng.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	puzzle := k.scrambled(pieces, rings, rng)
	puzzle.Recipe = text
	return puzzle, why
}

// scrambled returns the puzzle of some pieces and the rings that they make, holes last. The pieces keep their
// numbers. They are flipped, turned and laid out in rows, and each starts at a random corner, to hide the key.
func (k tangram) scrambled(pieces, rings []polygon, rng *rand.Rand) kind.Puzzle {
	low, _ := planar.Bounds(rings[0])
	p := &problem{perCoordinate: k.allowance}
	for i, ring := range rings {
		p.rings = append(p.rings, ring.moved(1, -low).tidied())
		if i > 0 && planar.Area(ring) > 0 {
			p.moreParts++
		}
	}
	var loose []polygon
	for _, piece := range pieces {
		handed := placement{flip: rng.IntN(2) == 0}.apply(piece)
		start := rng.IntN(len(piece))
		loose = append(loose, slices.Concat(handed[start:], handed[:start]).moved(cmplx.Rect(1, 2*math.Pi*rng.Float64()), 0))
	}
	var key []placement
	for i, piece := range inRows(loose) {
		at, _ := fit(piece.rounded(), pieces[i].moved(1, -low), tolerance) // Audit checks the key
		p.pieces, key = append(p.pieces, piece.rounded()), append(key, at)
	}
	return kind.Puzzle{Problem: p, Key: kind.Text(write(key))}
}

func (p polygon) rounded() polygon {
	out := make(polygon, len(p))
	for i, v := range p {
		out[i] = roundedPoint(v)
	}
	return out
}

// tidied starts a ring at its lowest vertex, which says nothing of how it was made.
func (p polygon) tidied() polygon {
	p, first := p.rounded(), 0
	for i, v := range p {
		if imag(v) < imag(p[first]) || imag(v) == imag(p[first]) && real(v) < real(p[first]) {
			first = i
		}
	}
	return slices.Concat(p[first:], p[:first])
}

// inRows shifts the pieces apart, into rows that make about a square.
func inRows(pieces []polygon) []polygon {
	area := 0.0
	for _, piece := range pieces {
		low, high := planar.Bounds(piece)
		area += real(high-low) * imag(high-low)
	}
	gap := 0.15 * math.Sqrt(area/float64(len(pieces)))
	var laid []polygon
	var x, top, tallest float64
	for _, piece := range pieces {
		low, high := planar.Bounds(piece)
		if x > 0 && x+real(high-low) > 1.45*math.Sqrt(area) {
			x, top, tallest = 0, top-tallest-gap, 0
		}
		laid = append(laid, piece.moved(1, complex(x-real(low), top-gap-imag(high))))
		x, tallest = x+real(high-low)+gap, max(tallest, imag(high-low))
	}
	return laid
}
