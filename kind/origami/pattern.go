package origami

import (
	"fmt"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/foldfile"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// layerSteps bounds the search for the order of a key's layers, which takes milliseconds as a rule.
const layerSteps = 20_000 * budget.Millisecond

// readDesign takes a solution, or a text of folds or a FOLD crease pattern that makes one within the size limit.
func readDesign(design string) (layers.Pattern, error) {
	if styles.IsScript(design) {
		script, err := styles.ReadScript(design)
		if err != nil {
			return layers.Pattern{}, err
		}
		key := script.Key()
		return layers.Pattern{Solution: key}, key.Validate()
	}
	if !foldfile.Is(design) {
		s, err := readValid(design)
		return layers.Pattern{Solution: s}, err
	}
	imported, err := foldfile.Read(design)
	if err != nil {
		return layers.Pattern{}, err
	}
	if size := imported.Shrink().Size(); size > fold.SizeLimit {
		return layers.Pattern{}, fmt.Errorf("%w: its solution takes %d bytes, over the limit of %d. Only layers takes it",
			layers.ErrTooLarge, size, fold.SizeLimit)
	}
	return imported.Pattern, nil
}

// readKey returns a solution as it is written, and a FOLD crease pattern as briefly as can be.
func readKey(design string) (fold.Solution, error) {
	p, err := readDesign(design)
	if err != nil || !foldfile.Is(design) {
		return p.Solution, err
	}
	return p.Shrink(), nil
}

func readValid(solution string) (fold.Solution, error) {
	s, err := fold.ReadSolution(strings.NewReader(solution))
	if err != nil {
		return s, err
	}
	return s, s.Validate()
}
