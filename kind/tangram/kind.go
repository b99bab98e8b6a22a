// Package tangram is the puzzle of assembling a shape from polygons.
package tangram

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

const (
	piecesOption    kind.OptionName = "pieces"
	toleranceOption kind.OptionName = "tolerance"
)

// The pieces of a dissection. Two have only one way to fit, and past 40 they get too small to see.
const fewestPieces, defaultPieces, mostPieces = 3, 10, 40

const rules = `TANGRAM

Assemble a shape from polygons. Pieces may be turned, shifted and flipped.

A PROBLEM is a JSON object. "shape" is a list of points [x, y]. "holes" and "pieces"
are lists of such lists, and so is a "shape" in several parts.

A SOLUTION is a JSON list with an entry for each piece, in order:

  {"flip": false, "rotate": 1.5707963267949, "translate": [2, 0]}

First x is negated if "flip" is true. Then the piece is turned clockwise about the
origin by "rotate" radians, and then shifted by "translate".

Pieces may not overlap or leave the shape. A solution is EXACT when they cover all of
it. Each corner of a piece may be off by %s in x and in y. A small error in an angle
moves a far corner a long way, so print every number with at least 12 decimals.

COVERAGE is the share of the shape's area that the pieces cover.
`

var example = kind.Example{
	Problem: `{
  "shape": [[0, 0], [2, 0], [1, 1]],
  "pieces": [
    [[0, 0], [1, 0], [0, 1]],
    [[0, 0], [1, 0], [0, 1]]
  ]
}
`,
	Answer: `[
  {"flip": false, "rotate": 0, "translate": [1, 0]},
  {"flip": true, "rotate": 0, "translate": [1, 0]}
]
`,
	Note: "Piece 0 is shifted 1 to the right. Piece 1 is flipped first, and so makes the left half.",
}

// tangram is the kind under some options.
type tangram struct {
	adapter.Methods[*problem]
	// pieces is zero unless --pieces was given.
	pieces int
	// allowance is zero unless --tolerance is other than the default.
	allowance float64
}

// Describe implements kind.Rules. Asking for a number of pieces asks for dissections.
func (k tangram) Describe() kind.Description {
	styles, values := []kind.Style{classic, holed, dissection}, kind.Values{}
	if k.pieces > 0 {
		styles, values[piecesOption] = styles[2:], strconv.Itoa(k.pieces)
	}
	allowance := number(cmp.Or(k.allowance, defaultAllowance))
	if k.allowance > 0 {
		values[toleranceOption] = allowance
	}
	return kind.Description{
		Name: "tangram", Rules: fmt.Sprintf(rules, allowance), Values: values,
		Options: []kind.Option{
			{Name: piecesOption, Use: kind.Designing, Usage: "make dissections into `N` pieces"},
			{Name: toleranceOption, Use: kind.Judging, Usage: "let each coordinate be off by `X` (default: 0.00001)"},
		},
		FileFormat: kind.FileFormat{Extension: ".json", FileLimit: 2 << 20},
		Ranking:    kind.Ranking{Quality: "coverage", Measures: []string{"coverage"}},
		Wording: kind.Wording{
			Task:    "Turn, shift and flip the numbered pieces so that they make the shape, with no gap or overlap.",
			Example: example, Hardness: "an estimate of the size of the solver's search, from 0 to 1",
		},
		SearchPlan: kind.SearchPlan{
			Styles: styles,
			Rejections: map[kind.Rejection]kind.Explanation{
				tooFine:   {Sentence: "A corner of its shape came too near an edge", Limit: "The least distance is %s"},
				hasHole:   {Sentence: "It had a hole, which its style does not allow"},
				lacksHole: {Sentence: "It had no hole, which its style needs"},
			},
			Harder: "raise --pieces",
		},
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
	k := tangram{pieces: pieces}
	if typed, given := values[toleranceOption]; given {
		k.allowance, err = strconv.ParseFloat(typed, 64)
		if isInRange := leastAllowance <= k.allowance && k.allowance <= mostAllowance; err != nil || !isInRange {
			return nil, setting.Errorf("{tolerance} must be a number from %s to %s, not %q",
				number(leastAllowance), number(mostAllowance), typed)
		}
	}
	if k.allowance == defaultAllowance {
		k.allowance = 0
	}
	return k, nil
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
func (k tangram) Read(content string) (kind.Problem, error) {
	p, err := read(content, k.allowance)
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
