package origami

import (
	"errors"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// history is a recipe's folds, of which there is at least one.
type history struct {
	steps []styles.Step
	// placed is the folded sheet where the key lies, and turn the unit vector that it was turned by.
	placed fold.Sheet
	turn   complex128
}

// historyOf takes a recipe of the classic style, or a text of folds.
func historyOf(recipe kind.Recipe) (history, error) {
	script, err := styles.ScriptOf(recipe)
	switch {
	case err != nil:
		return history{}, err
	case !script.IsWhole():
		return history{}, styles.ErrNoFolds
	case len(script.Folds) == 0:
		return history{}, errors.New("the recipe makes no fold")
	}
	return history{steps: script.Steps(), placed: script.Sheet(), turn: geom.Complex(script.Pose().Turn)}, nil
}
