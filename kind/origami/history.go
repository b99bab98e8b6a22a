package origami

import (
	"errors"
	"fmt"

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

func historyOf(recipe kind.Recipe) (history, error) {
	r, err := styles.Parse(recipe)
	if err != nil {
		return history{}, err
	}
	made, ok := styles.HistoryOf(r)
	switch {
	case !ok:
		return history{}, fmt.Errorf("a puzzle of style %s is drawn as a crease pattern, and has no fold sequence", r.Style)
	case len(made.Folds) == 0:
		return history{}, errors.New("the recipe makes no fold")
	}
	sheet, err := fold.Sheet{}.Fold(made.Folds...)
	unit := made.Place(fold.Sheet{}).Pieces().Destination
	return history{steps: made.Steps(), placed: made.Place(sheet), turn: geom.Complex(unit[1].Sub(unit[0]))}, err
}
