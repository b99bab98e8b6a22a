package styles

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/text"
)

// longestPoint keeps one fold's arithmetic quick. A key has room for few such.
const longestPoint = 400

var (
	// A step may be numbered, as in "3. fold" or "3) fold".
	numbering   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*\d+[.)]\s+`) })
	spacedSigns = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*([,/])\s*`) })
)

// linesOf yields the lines that say something, in lower case, with each point as one word.
func linesOf(content string) iter.Seq[text.Line] {
	return func(yield func(text.Line) bool) {
		var line text.Line
		for raw := range strings.Lines(content) {
			raw, _, _ = strings.Cut(strings.ToLower(raw), "#")
			raw = numbering().ReplaceAllString(raw, "")
			raw = strings.NewReplacer("(", " ", ")", " ", "−", "-").Replace(raw)
			raw = strings.TrimRight(strings.TrimSpace(spacedSigns().ReplaceAllString(raw, "$1")), ".,;")
			line.Number, line.Words = line.Number+1, strings.Fields(raw)
			if len(line.Words) > 0 && !yield(line) {
				return
			}
		}
	}
}

// IsScript reports whether a text starts as a text of folds does.
func IsScript(content string) bool {
	for line := range linesOf(content) {
		return slices.Contains([]string{"fold", "turn", "shift", "start"}, line.Words[0])
	}
	return false
}

const grammar = "fold X,Y to X,Y, or fold along X,Y X,Y, or turn X,Y, or shift X,Y"

func (s Script) after(line text.Line, isFirst bool) (next Script, err error) {
	words := line.Words[1:]
	switch verb := line.Words[0]; {
	case verb == "fold" && len(words) >= 3 && words[0] == "along":
		next, err = s.folded(words[1], words[2], words[3:], fold.Along)
	case verb == "fold" && len(words) >= 3 && (words[1] == "to" || words[1] == "onto"):
		next, err = s.folded(words[0], words[2], words[3:], fold.Onto)
	case (verb == "turn" || verb == "shift") && len(words) == 1:
		next, err = s.moved(words[0], verb == "turn")
	case verb == "start" && isFirst:
		next, err = started(strings.Join(words, " "))
	default:
		return s, line.Expected(grammar)
	}
	if err == nil && max(next.pieces.Size(), geom.TextLen(next.Turn), geom.TextLen(next.Shift)) > 2*fold.SizeLimit {
		err = fmt.Errorf("the key would be far over the limit of %d bytes", fold.SizeLimit)
	}
	if err != nil {
		return s, LineError{line.Number, err}
	}
	return next, nil
}

// LineError is a step that cannot be made.
type LineError struct {
	Line  int
	Cause error
}

func (e LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }
func (e LineError) Unwrap() error { return e.Cause }

func pointOf(word string) (fold.Point, error) {
	if len(word) > longestPoint {
		return fold.Point{}, fmt.Errorf("a point may take %d characters", longestPoint)
	}
	p, err := fold.ParsePoint(word)
	if err != nil {
		return p, fmt.Errorf("expected a point such as 1/2,0.25, found %s", text.Quote(word))
	}
	return p, nil
}

func started(solution string) (Script, error) {
	key, err := fold.ReadSolution(strings.NewReader(solution))
	if err != nil {
		return Script{}, fmt.Errorf("after start comes a solution: %w", err)
	}
	sheet, err := fold.SheetOf(key)
	pieces := sheet.Pieces()
	return Script{History{start: &pieces}, sheet, pieces}, err
}

func (s Script) moved(word string, isTurn bool) (Script, error) {
	by, err := pointOf(word)
	if err != nil {
		return s, err
	}
	placed := s.Place(fold.Sheet{}).Shift(by)
	if isTurn {
		if placed, err = s.Place(fold.Sheet{}).Turn(by); err != nil {
			return s, err
		}
	}
	unit := placed.Pieces().Destination
	s.Turn, s.Shift = unit[1].Sub(unit[0]), unit[0]
	if s.Turn.Equal(fold.Pt(1, 0)) {
		s.Turn = fold.Point{}
	}
	return s, nil
}

// folded takes the two points of a fold, and the words after them.
func (s Script) folded(first, second string, rest []string, way func(a, b fold.Point) fold.Fold) (Script, error) {
	a, err := pointOf(first)
	if err != nil {
		return s, err
	}
	b, err := pointOf(second)
	if err != nil {
		return s, err
	}
	back := s.Pose().Inverse()
	next := way(back.Apply(a), back.Apply(b))
	if a.Equal(b) {
		return s, fold.ErrNoLine
	}
	next, err = s.narrowed(next, back.Apply(a), rest)
	if err != nil {
		return s, err
	}
	sheet, err := s.sheet.Fold(next)
	if err != nil {
		return s, err
	}
	f, pieces := s.folding(), sheet.Pieces()
	f.record(next, s.shown(back.Apply(a), next.Line(), pieces), sheet, pieces)
	return f.script(), nil
}

// shown returns a point to stand for a fold: the named one if that moves, or else the vertex that moves furthest.
func (s Script) shown(named fold.Point, line fold.Segment, after fold.Solution) fold.Point {
	if geom.Orient(line.A, line.B, named) > 0 {
		return named
	}
	var furthest fold.Rat
	for v, p := range s.pieces.Destination {
		if distance := geom.Distance2(p, after.Destination[v]); distance.Cmp(furthest) > 0 {
			named, furthest = p, distance
		}
	}
	return named
}

func (s Script) narrowed(f fold.Fold, named fold.Point, words []string) (fold.Fold, error) {
	switch phrase := strings.Join(words, " "); {
	case phrase == "":
		return f, nil
	case phrase == "top flap" || phrase == "bottom flap":
		return s.outermost(f, named, phrase == "top flap")
	case len(words) == 2 && words[0] == "flap":
		onPaper, err := pointOf(words[1])
		return f.OfFlap(onPaper), err
	default:
		return f, fmt.Errorf("after a fold may come top flap, bottom flap or flap X,Y, not %s", text.Quote(phrase))
	}
}

// outermost takes the first layer that has the named point or, if that does not move, any part that does.
func (s Script) outermost(f fold.Fold, named fold.Point, isTop bool) (fold.Fold, error) {
	paper, line := s.Last().After, f.Line()
	moves := func(p fold.Point) bool { return geom.Orient(line.A, line.B, p) > 0 }
	facets := slices.Clone(paper.Facets)
	if isTop {
		slices.Reverse(facets)
	}
	for _, facet := range facets {
		ring := geom.Pick(paper.Destination, facet)
		if i := slices.IndexFunc(ring, moves); i >= 0 && (!moves(named) || geom.Covers(ring, named)) {
			return f.OfFlap(paper.Source[facet[i]]), nil
		}
	}
	return f, errors.New("there is no paper there to fold")
}
