package styles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/kind"
)

// Op names a kind of move.
type Op string

// Move is a step of a recipe. Its numbers are mostly points of the paper, counted
// in steps of the recipe's lattice, so that a move keeps its meaning when others change.
type Move struct {
	Op   Op
	Args []int64
}

// Recipe is a design. It is written as "grid 8; ray 3 0 1 1; ray 0 2 1 0", or with a
// symmetry as "grid 8 half; ray 3 0 1 1".
type Recipe struct {
	Style kind.Style
	// Lattice is the number of steps across the square.
	Lattice  int64
	Symmetry Symmetry
	Moves    []Move
}

func (r Recipe) with(moves []Move) Recipe {
	r.Moves = moves
	return r
}

// Limits on a recipe, which may come from a file.
const (
	maxLattice = 120
	maxMoves   = 200
	maxArg     = 1000
)

// Text writes the recipe.
func (r Recipe) Text() kind.Recipe {
	buf := fmt.Appendf(nil, "%s %d", r.Style, r.Lattice)
	if r.Symmetry != NoSymmetry {
		buf = append(append(buf, ' '), r.Symmetry...)
	}
	for _, m := range r.Moves {
		buf = append(append(buf, "; "...), m.Op...)
		for _, n := range m.Args {
			buf = strconv.AppendInt(append(buf, ' '), n, 10)
		}
	}
	return kind.Recipe(buf)
}

// Folds counts the folds that the recipe makes, with their images. A crease pattern has none.
func (r Recipe) Folds() int { return newRecipeBuilder(r).folds() }

// prefixes returns the texts of the recipe's first 0, 1, 2 … moves.
func (r Recipe) prefixes() []kind.Recipe {
	whole := r.Text()
	var texts []kind.Recipe
	for i, c := range []byte(whole) {
		if c == ';' {
			texts = append(texts, whole[:i])
		}
	}
	return append(texts, whole)
}

// Parse reads what Text wrote.
func Parse(text kind.Recipe) (Recipe, error) {
	bad := fmt.Errorf("not a recipe of this version: %.60q", text)
	var moves []Move
	symmetry := NoSymmetry
	for part := range strings.SplitSeq(string(text), ";") {
		words := strings.Fields(part)
		if len(words) == 0 || len(moves) > maxMoves {
			return Recipe{}, bad
		}
		last := Symmetry(words[len(words)-1])
		if _, isSymmetry := isometries[last]; isSymmetry && moves == nil && len(words) > 1 {
			symmetry, words = last, words[:len(words)-1]
		}
		m := Move{Op: Op(words[0])}
		for _, word := range words[1:] {
			n, err := strconv.ParseInt(word, 10, 64)
			if err != nil || n < -maxArg || n > maxArg {
				return Recipe{}, bad
			}
			m.Args = append(m.Args, n)
		}
		moves = append(moves, m)
	}
	head := moves[0]
	hasLattice := len(head.Args) == 1 && 1 <= head.Args[0] && head.Args[0] <= maxLattice
	if !hasLattice || !slices.Contains(Names(), kind.Style(head.Op)) {
		return Recipe{}, bad
	}
	return Recipe{kind.Style(head.Op), head.Args[0], symmetry, moves[1:]}, nil
}
