package origami

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/foldfile"
	"github.com/stumper/stumper/kind"
)

const (
	foldExtension = ".fold"
	svgExtension  = ".svg"
	textExtension = ".txt"
)

// WriteFOLD writes the crease pattern of a valid solution in the FOLD format, version 1.2.
// Its creases are mountains and valleys if paper can fold it, and otherwise unknown.
func WriteFOLD(w io.Writer, s fold.Solution) error { return write(w, foldExtension, s) }

// WriteSVG is WriteFOLD as a picture, to print as a square of 18 cm.
func WriteSVG(w io.Writer, s fold.Solution) error { return write(w, svgExtension, s) }

func write(w io.Writer, extension string, s fold.Solution) error {
	if err := s.Validate(); err != nil {
		return err
	}
	_, err := origami{}.Export(context.Background(), w, kind.Export{Design: s.String(), Extension: extension})
	return err
}

// Extensions implements kind.Folder.
func (origami) Extensions() []string { return []string{foldExtension, svgExtension, textExtension} }

// Export implements kind.Folder.
func (k origami) Export(ctx context.Context, w io.Writer, e kind.Export) (note string, err error) {
	write := foldfile.WritePattern
	switch {
	case e.Folded && e.Extension != foldExtension:
		return "", errors.New("a folded form is written as .fold")
	case e.Folded:
		write = foldfile.WriteFolded
	case e.Extension == svgExtension:
		write = foldfile.WriteSVG
	case e.Extension == textExtension:
		return "", writeKey(w, e.Design)
	case e.Extension != foldExtension:
		return "", fmt.Errorf("there is no format %q: choose %s", e.Extension, strings.Join(k.Extensions(), ", "))
	}
	s, err := stack(ctx, e.Design, e.Recipe)
	if err != nil {
		return "", err
	}
	if !s.Foldable {
		s.note += ", so its creases are unknown and its layers have no order. See stumper layers"
	}
	return s.note, write(w, s.Solution, s.Order)
}

func writeKey(w io.Writer, design string) error {
	key, err := readKey(design)
	if err == nil {
		_, err = io.WriteString(w, key.String())
	}
	return err
}
