package styles

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/kind"
)

// ErrNoFolds is returned for a recipe that cannot be told as one fold after another.
var ErrNoFolds = errors.New("this puzzle was made as a crease pattern, and has no fold sequence")

// Script is a text of folds that has been carried out. docs/design.md has the language.
type Script struct {
	// History is as if all the folds were made before any turn or shift.
	History
	sheet  fold.Sheet
	pieces fold.Solution
}

func flatScript() Script { return Script{pieces: fold.Sheet{}.Pieces()} }

// Sheet returns the paper where it lies in the end.
func (s Script) Sheet() fold.Sheet { return s.Place(s.sheet) }

// Key returns the normalized folding.
func (s Script) Key() fold.Solution { return s.Sheet().Solution() }

// IsWhole reports whether the folds start from the flat square.
func (s Script) IsWhole() bool { return s.start == nil }

// Pose takes the paper of the steps to where it lies.
func (s Script) Pose() geom.Isometry {
	unit := s.Place(fold.Sheet{}).Pieces().Destination
	return geom.Isometry{Turn: unit[1].Sub(unit[0]), Shift: unit[0]}
}

func (s Script) folding() *folding {
	f := folding{sheet: s.sheet, pieces: s.pieces, history: s.History}
	return f.fork().(*folding)
}

func (f *folding) script() Script { return Script{f.history, f.sheet, f.pieces} }

// recentScripts holds texts and their openings, as an editor adds one line at a time. Only speed depends on it.
var recentScripts = sync.OnceValue(func() *lru.Cache[string, Script] {
	cache, _ := lru.New[string, Script](1000)
	return cache
})

// ReadScript carries out a text of folds. Its errors name the line.
func ReadScript(content string) (Script, error) {
	s, opening, count := flatScript(), "", 0
	for line := range linesOf(content) {
		count++
		if count > maxMoves {
			return s, fmt.Errorf("line %d: a text may have %d steps", line.Number, maxMoves)
		}
		opening += strings.Join(line.Words, " ") + "\n"
		next, isKnown := recentScripts().Get(opening)
		if !isKnown {
			var err error
			if next, err = s.after(line, count == 1); err != nil {
				return s, err
			}
			recentScripts().Add(opening, next)
		}
		s = next
	}
	return s, nil
}

// ScriptOf takes a text of folds, or a recipe of the classic style.
func ScriptOf(recipe kind.Recipe) (Script, error) {
	if IsScript(string(recipe)) {
		return ReadScript(string(recipe))
	}
	r, err := Parse(recipe)
	if err != nil {
		return Script{}, err
	}
	f, hasFolds := newRecipeBuilder(r).design.(*folding)
	if !hasFolds {
		return Script{}, ErrNoFolds
	}
	return f.script(), nil
}

// StartingAt returns the line that starts a text from a key.
func StartingAt(key fold.Solution) string {
	return "start " + strings.Join(strings.Fields(key.String()), " ") + "\n"
}

// String writes the script with all its folds first.
func (s Script) String() string { return s.text(s.foldLines()) }

func (s Script) foldLines() (lines []string) {
	for i, step := range s.Steps() {
		lines = append(lines, foldLine(step.From, step.To, s.Folds[i]))
	}
	return lines
}

func foldLine(from, to fold.Point, f fold.Fold) string {
	if flap, isFlap := f.Flap(); isFlap {
		return fmt.Sprintf("fold %s to %s flap %s\n", from, to, flap)
	}
	return fmt.Sprintf("fold %s to %s\n", from, to)
}

func (s Script) text(folds []string) string {
	text := strings.Join(folds, "")
	if s.start != nil {
		text = StartingAt(*s.start) + text
	}
	if s.isTurned() {
		text += fmt.Sprintf("turn %s\n", s.Turn)
	}
	if !s.Shift.Equal(fold.Point{}) {
		text += fmt.Sprintf("shift %s\n", s.Shift)
	}
	return text
}

// Revise takes back up to so many of the last folds, and makes some as the classic style would.
func (s Script) Revise(mostDropped int, rng *rand.Rand) string {
	const mostAdded, maxSuggestions = 3, 40
	lines := s.foldLines()
	lines = lines[:max(len(lines)-min(rng.IntN(mostDropped+1), rng.IntN(mostDropped+1)), 0)]
	opening, err := ReadScript(Script{History: History{start: s.start}}.text(lines))
	if err != nil {
		return s.String()
	}
	f := opening.folding()
	f.lattice = latticeOf(f.pieces)
	wanted := len(lines) + 1 + rng.IntN(mostAdded)
	for try := 0; try < maxSuggestions && len(lines) < wanted; try++ {
		before := f.pieces
		if m := f.suggest(rng); f.apply(m) {
			made := f.history.Folds[len(f.history.Folds)-1]
			from := before.Destination[slices.IndexFunc(before.Source, latticePoint(f.lattice, m.Args[0], m.Args[1]).Equal)]
			lines = append(lines, foldLine(from, geom.Reflection(made.Line().A, made.Line().B).Apply(from), made))
		}
	}
	return s.text(lines)
}

// latticeOf returns the one that has most of the vertices, of those fine enough to fold on.
func latticeOf(pieces fold.Solution) int64 {
	const least, most = 16, 48
	best, bestCount := int64(least), 0
	for lattice := int64(least); lattice <= most; lattice++ {
		count := 0
		for _, p := range pieces.Source {
			if steps := p.Scale(exact.Int(lattice)); steps.X.Big().IsInt() && steps.Y.Big().IsInt() {
				count++
			}
		}
		if count > bestCount {
			best, bestCount = lattice, count
		}
	}
	return best
}
