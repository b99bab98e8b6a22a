// Package tangram is the puzzle of assembling a shape from polygons.
package tangram

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/stumper/stumper/kind/internal/own"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

const piecesOption kind.OptionName = "pieces"

// The pieces of a dissection. Two have only one way to fit, and past 40 they get too small to see.
const fewestPieces, defaultPieces, mostPieces = 3, 10, 40

const rules = `TANGRAM

Assemble a shape from polygons. Pieces may be turned, shifted and flipped.

A PROBLEM is a JSON object. "shape" is a list of points [x, y]. "holes" and "pieces"
are lists of such lists.

A SOLUTION is a JSON list with an entry for each piece, in order:

  {"flip": false, "rotate": 1.5707963267949, "translate": [2, 0]}

First x is negated if "flip" is true. Then the piece is turned clockwise about the
origin by "rotate" radians, and then shifted by "translate".

Pieces may not overlap or leave the shape. A solution is EXACT when they cover all of
it. Positions must agree to 0.00001.

To judge an answer:  stumper check --kind tangram PROBLEM SOLUTION
`

// tangram is the kind under some options.
type tangram struct {
	own.Methods[*problem]
	// pieces is zero unless --pieces was given.
	pieces int
}

// Describe implements kind.Rules. Asking for a number of pieces asks for dissections.
func (k tangram) Describe() kind.Description {
	styles, values := []kind.Style{classic, holed, dissection}, kind.Values{}
	if k.pieces > 0 {
		styles, values[piecesOption] = styles[2:], strconv.Itoa(k.pieces)
	}
	return kind.Description{
		Name: "tangram", Extension: ".json", FileLimit: 2 << 20, Styles: styles,
		Quality: "coverage", Measures: []string{"coverage"}, Rules: rules, Values: values,
		Options: []kind.Option{{Name: piecesOption, Use: kind.Designing, Usage: "make dissections into `N` pieces"}},
		Harder:  "raise --pieces",
	}
}

// New returns the kind under the given options, which may be nil. They are the flags of
// docs/tangram.md, without their dashes.
func New(values kind.Values) (kind.Kind, error) {
	if err := (tangram{}).Describe().Accept(values); err != nil {
		return nil, err
	}
	pieces, err := values.Int(piecesOption, 0, fewestPieces, mostPieces)
	if err != nil {
		return nil, err
	}
	return tangram{pieces: pieces}, nil
}

func (k tangram) count(style kind.Style) int {
	switch {
	case style != dissection:
		return len(classicSet())
	case k.pieces == 0:
		return defaultPieces
	}
	return k.pieces
}

// Read implements kind.Rules.
func (tangram) Read(content string) (kind.Problem, error) {
	p, err := read(content)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// LadderFor implements kind.Designer.
func (k tangram) LadderFor(b kind.Brief) kind.Ladder { return ladder(k.count(b.Style)) }

func (p *problem) Ladder() kind.Ladder { return ladder(len(p.pieces)) }

// ladder grows with the number of pieces, as even a search without a wrong turn does.
func ladder(pieces int) kind.Ladder {
	easy := budget.Steps(max(pieces*pieces*pieces*pieces/7, 38*pieces))
	return kind.Ladder{
		Easy: easy, Hard: easy * budget.Steps(8+pieces*pieces/3) / 10,
		Brutal: easy * budget.Steps(8+pieces*pieces*pieces/10) / 10,
	}
}

// Score rests on Knuth's estimate of the size of the solver's tree.
func (p *problem) Score(int) kind.Score {
	const probes = 6
	s := newSolver(p, budget.New(context.Background(), budget.Second), rand.New(rand.NewPCG(1, 1)))
	nodes := 0.0
	for range probes {
		nodes += s.probe() / probes
	}
	return kind.Score{Hardness: own.TreeHardness(nodes, 2), Features: kind.Numbers{
		"pieces": float64(len(p.pieces)), "distinct_pieces": float64(len(s.groups)), "holes": float64(len(p.rings) - 1),
		"vertices": float64(len(slices.Concat(p.rings...))), "log10_search_nodes": stats.Round(math.Log10(nodes), 4),
	}}
}

// probe walks down one random branch, and sums the products of the choices on the way.
func (s *solver) probe() float64 {
	nodes, width := 1.0, 1.0
	at := move{rest: regionOf(s.rings...)}
	at.loops = at.rest.loops()
	for moves := s.moves(at); len(moves) > 0 && width < 1e200; moves = s.moves(at) {
		width *= float64(len(moves))
		nodes, at = nodes+width, moves[s.rng.IntN(len(moves))]
		s.groups[at.group].left--
	}
	for g := range s.groups {
		s.groups[g].left = len(s.groups[g].pieces)
	}
	return nodes
}
