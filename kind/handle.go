package kind

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/stumper/stumper/internal/text"
)

// ErrNoKind is returned where a zero Handle stands for a kind.
var ErrNoKind = errors.New("no kind of puzzle was given")

// ErrForeign is returned when a kind is handed a problem that it did not make.
var ErrForeign = errors.New("the problem is not of this kind")

// Handle is how corpora, benchmarks and galleries take a kind. It fills in what the kind's
// description leaves out.
type Handle struct{ rules Rules }

// HandleOf returns the handle of a kind, of which the rules are enough.
func HandleOf(rules Rules) Handle { return Handle{rules} }

// Rules returns what the handle was made of, or nil for the zero handle. Assert it to
// reach a kind's other parts and abilities.
func (h Handle) Rules() Rules { return h.rules }

// String returns the name of the kind.
func (h Handle) String() string { return string(h.Describe().Name) }

// Describe returns the kind's description, with the defaults in place.
func (h Handle) Describe() Description {
	var d Description
	if h.rules != nil {
		d = h.rules.Describe()
	}
	d.Extension = cmp.Or(d.Extension, ".txt")
	d.FileLimit = cmp.Or(d.FileLimit, 2<<20)
	d.Quality = cmp.Or(d.Quality, "quality")
	if len(d.Styles) == 0 {
		d.Styles = []Style{PlainStyle}
	}
	return d
}

// Read parses a problem.
func (h Handle) Read(problem string) (Problem, error) {
	if h.rules == nil {
		return nil, ErrNoKind
	}
	return h.rules.Read(problem)
}

// Text reads a problem or an answer as the commands do: in UTF-8 or, after a byte-order
// mark, UTF-16, and up to the kind's limit.
func (h Handle) Text(file io.Reader) (string, error) { return text.Read(file, h.Describe().FileLimit) }

// Validate returns an error if files cannot be written for the kind as it describes itself.
func (h Handle) Validate() error {
	d := h.Describe()
	isPlain, _ := regexp.MatchString(`^\.[[:alnum:]]+$`, d.Extension)
	switch {
	case h.rules == nil:
		return ErrNoKind
	case d.Name == "":
		return errors.New("the kind's description has no name")
	case !isPlain:
		return fmt.Errorf("the extension of the kind %s must be a dot and letters or digits, not %q", d.Name, d.Extension)
	}
	return nil
}
