// Package origami is the origami puzzle as a kind: it joins the styles, the judge,
// the solver, the score and the pictures.
package origami

import (
	"crypto/sha256"
	_ "embed" // for the rules
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/score"
)

const (
	minSizeOption     kind.OptionName = "min-size"
	maxSizeOption     kind.OptionName = "max-size"
	minHardnessOption kind.OptionName = "min-hardness"
	noTurnOption      kind.OptionName = "no-turn"
	paperOption       kind.OptionName = "paper"
	foldsOption       kind.OptionName = "folds"
	allowConvexOption kind.OptionName = "allow-convex"
	modelOption       kind.OptionName = "model"
	symmetryOption    kind.OptionName = "symmetry"

	defaultMaxSize = 1500
	// mostFolds is about what 5,000 bytes have room for.
	mostFolds = 60
	// flatSize is the size of the unfolded square, the least of any solution.
	flatSize = 31
)

//go:embed rules.txt
var rules string

const points = `POINTS. Let s be the size of the setter's solution, and n one more than the number
of exact solvers. The setter earns (5000 - s) / n, and each exact solver s / n. The
inexact solvers share another s / n in proportion to their resemblance.
`

var example = kind.Example{
	Problem: "1\n3\n0,0\n1,0\n1,1\n3\n0,0 1,0\n1,0 1,1\n0,0 1,1\n",
	Answer:  "4\n0,0\n1,0\n1,1\n0,1\n2\n3 0 1 2\n3 0 2 3\n0,0\n1,0\n1,1\n1,0\n",
	Note: "The four corners of the paper make two triangular facets. " +
		"Three corners stay where they are, and the last moves from 0,1 to 1,0.",
}

// origami is the kind under some options.
type origami struct {
	adapter.Methods[problem]
	minSize, maxSize   int
	minHardness        float64
	noTurn, isForPaper bool
	// folds is zero for any number.
	folds        int
	allowsConvex bool
	// symmetry is empty unless one was asked for.
	symmetry kind.Symmetry
	// model is nil for the shipped one, which is read only when needed.
	model  *score.Model
	values kind.Values
}

// Describe implements kind.Rules.
func (k origami) Describe() kind.Description {
	names := styles.Names()
	if k.folds > 0 {
		names = names[:1] // only classic has folds to count
	}
	var settings func() []string
	if k.symmetry == anySymmetry {
		settings = symmetrySettings
	}
	return kind.Description{
		Name: "origami", Rules: rules, Points: points, Values: maps.Clone(k.values),
		Options: []kind.Option{
			{Name: minSizeOption, Use: kind.Designing, Usage: "make puzzles whose keys have at least `BYTES`"},
			{
				Name: maxSizeOption, Use: kind.Designing,
				Usage: "make puzzles whose keys have at most `BYTES`; more bytes make harder puzzles (default: 1500)",
			},
			{
				Name: symmetryOption, Use: kind.Designing,
				Usage: "give puzzles the `SYMMETRY` mirror, half (a half turn), quarter or none, or any for each in turn",
			},
			{Name: minHardnessOption, Use: kind.Designing, Usage: "keep only puzzles whose hardness is at least `X`, from 0 " +
				"to 1"},
			{
				Name: noTurnOption, Use: kind.Designing, Switch: true,
				Usage: "do not turn and shift the square in the classic style",
			},
			{
				Name: paperOption, Use: kind.Designing, Switch: true,
				Usage: "keep only what real paper can fold, with no facet under 5 mm wide on an 18 cm sheet",
			},
			{Name: foldsOption, Use: kind.Designing, Usage: "make classic puzzles of just `N` folds, by default easy ones"},
			{
				Name: allowConvexOption, Use: kind.Designing, Switch: true,
				Usage: "keep convex outlines too, and make easy puzzles by default",
			},
			{Name: modelOption, Use: kind.Designing | kind.Scoring, Usage: "score with the model in `FILE`, made by fit"},
		},
		FileFormat: kind.FileFormat{Extension: ".txt", FileLimit: 2 << 20, DesignExtensions: []string{foldExtension, ".cp"}},
		Ranking:    kind.Ranking{Quality: "resemblance", Measures: []string{"resemblance", "size"}, CountsKeySize: true},
		AttackPlan: k.attackPlan(),
		Wording: kind.Wording{
			Task: "Fold a unit square flat so that it covers exactly the outline. " +
				"The lines inside are a hint: the setter's edges and creases came to lie there.",
			Example:  example,
			Hardness: "a forecast of how few entrants of the 2016 contest would solve it, from 0 for about 150 to 1 for none",
			NotASCII: "it has a byte-order mark or a space that is not ASCII. " +
				"Stumper takes those, but the contest's own judge would not",
		},
		SearchPlan: kind.SearchPlan{
			Styles: names, Level: k.defaultLevel(), Settings: settings, Climb: k.climb,
			// Of real folds, under one candidate in thirty holds even the first long runs.
			Unsuited:   map[kind.Level][]kind.Style{kind.Brutal: names[:1]},
			Rejections: explanations(),
			Harder:     "raise --max-size, or try --style any",
			Advice: map[kind.Rejection]string{
				tooLarge: "raise --max-size", convex: "raise --max-size", noFolds: "raise --max-size",
				wrongCount:    "lower --folds, or raise --max-size",
				wrongSymmetry: "choose another --symmetry",
				tooSmall:      "lower --min-size", lowScore: "lower --min-hardness or raise --max-size",
			},
		},
	}
}

// New returns the kind under the given options, which may be nil. They are the flags of
// docs/hardness.md, without their dashes.
func New(values kind.Values) (kind.Kind, error) {
	if err := (origami{}).Describe().Accept(values); err != nil {
		return nil, err
	}
	k := origami{noTurn: values.On(noTurnOption), isForPaper: values.On(paperOption)}
	k.allowsConvex = values.On(allowConvexOption)
	var err error
	if k.minSize, err = values.Int(minSizeOption, 0, 0, fold.SizeLimit); err != nil {
		return nil, err
	}
	if k.maxSize, err = values.Int(maxSizeOption, defaultMaxSize, flatSize, fold.SizeLimit); err != nil {
		return nil, err
	}
	if k.minSize > k.maxSize {
		return nil, setting.Errorf("{min-size} %d is above {max-size} %d", k.minSize, k.maxSize)
	}
	if k.minHardness, err = values.Share(minHardnessOption); err != nil {
		return nil, err
	}
	k.values = kind.Values{
		minSizeOption: strconv.Itoa(k.minSize), maxSizeOption: strconv.Itoa(k.maxSize),
		minHardnessOption: strconv.FormatFloat(k.minHardness, 'g', -1, 64), noTurnOption: strconv.FormatBool(k.noTurn),
	}
	if k.folds, err = values.Int(foldsOption, 0, 1, mostFolds); err != nil {
		return nil, err
	}
	if k.folds > 0 {
		k.values[foldsOption] = strconv.Itoa(k.folds)
	}
	if typed, given := values[symmetryOption]; given {
		k.symmetry, k.values[symmetryOption] = kind.Symmetry(typed), typed
		if choices := append(symmetriesInTurn(), anySymmetry); !slices.Contains(choices, k.symmetry) {
			return nil, setting.Errorf("{symmetry} must be %s, not %q", text.Alternatives(choices), typed)
		}
	}
	for _, option := range []kind.OptionName{paperOption, allowConvexOption} {
		if values.On(option) {
			k.values[option] = strconv.FormatBool(true)
		}
	}
	if path, given := values[modelOption]; given {
		content, err := text.ReadFile(path, 16<<20)
		if err != nil {
			return nil, err
		}
		if k.model, err = score.ReadModel(strings.NewReader(content)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		k.values[modelOption] = fmt.Sprintf("%s%x", kind.HashPrefix, sha256.Sum256([]byte(content)))
	}
	return k, nil
}

func (k origami) isTutorial() bool { return k.folds > 0 || k.allowsConvex }

// defaultLevel is hard where the sizes are the user's own, as the efforts of a rising round go with its sizes.
func (k origami) defaultLevel() kind.Level {
	switch {
	case k.isTutorial():
		return kind.Easy
	case k.minSize > 0 || k.maxSize != defaultMaxSize:
		return kind.Hard
	}
	return kind.Rising
}

func symmetrySettings() (flags []string) {
	for _, symmetry := range symmetriesInTurn() {
		flags = append(flags, "--symmetry "+string(symmetry))
	}
	return flags
}

// LadderFor implements kind.Designer.
func (origami) LadderFor(kind.Brief) kind.Ladder { return problem{}.Ladder() }

// Read implements kind.Rules.
func (k origami) Read(text string) (kind.Problem, error) {
	p, err := fold.ReadProblem(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return problem{p, k.model}, nil
}
