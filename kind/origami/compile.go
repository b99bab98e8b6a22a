package origami

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/foldfile"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/render"
)

// Compile implements kind.Compiler.
func (k origami) Compile(design string) (kind.Problem, string, error) {
	key, err := readKey(design)
	if err != nil {
		return nil, "", err
	}
	p, err := fold.Compile(key)
	if err != nil {
		return nil, "", err
	}
	return problem{p, k.model}, key.String(), nil
}

// IsDesign implements kind.Compiler.
func (origami) IsDesign(text string) bool {
	_, err := fold.ReadProblem(strings.NewReader(text))
	return errors.Is(err, fold.ErrNotProblem) || foldfile.Is(text) || styles.IsScript(text)
}

// DrawDesign implements kind.Compiler. The solution need not be normalized.
func (origami) DrawDesign(design string, withKey bool) (picture render.Picture, err error) {
	s, err := readKey(design)
	if err != nil {
		return picture, err
	}
	if withKey {
		picture = render.Solution(s)
	} else {
		picture = render.Problem(s.Shrink().Outline())
	}
	picture.Caption = fmt.Sprintf("%d bytes", s.Size())
	return picture, nil
}
