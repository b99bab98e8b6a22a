package corpus

import (
	"cmp"
	"fmt"

	"github.com/stumper/stumper/kind"
)

type (
	// Kind is a kind of puzzle under its options, as kind.HandleOf makes it. Where a
	// corpus is at hand, the zero Kind stands for its own, if that is a bundled one.
	Kind = kind.Handle
	// KindName is a string such as "origami".
	KindName = kind.Name
	// Style is a string such as "classic".
	Style = kind.Style
	// Level is a string: "easy", "medium", "hard" or "brutal", and in Settings also "mixed".
	Level = kind.Level
	// Rejection is a string that says why a candidate was dropped.
	Rejection = kind.Rejection
	// Options maps the names of a kind's flags, without dashes, to their values as typed.
	Options = kind.Values
)

// Kind returns the bundled kind of the corpus, under the rules that it was made for.
func (c *Corpus) Kind() (Kind, error) {
	if c == nil {
		return Kind{}, ErrNotCorpus
	}
	return judgingKind(c.Dir, c.Manifest.Kind, c.Manifest.Settings.Options)
}

// Resolve returns the corpus's own kind for the zero Kind, and any other if it is the corpus's.
func (c *Corpus) Resolve(k Kind) (Kind, error) {
	if c == nil || k.Rules() == nil {
		return c.Kind()
	}
	if name := k.Describe().Name; name != c.Manifest.Kind {
		return k, fmt.Errorf("%s is a corpus of the kind %s, not %s", c.Dir, c.Manifest.Kind, name)
	}
	return k, k.Validate()
}

// withDefaults is Resolve for a caller that has no error to return, and takes nil as an
// empty corpus. What is wrong shows when a problem is read.
func (c *Corpus) withDefaults(k Kind) (*Corpus, Kind) {
	if k.Rules() == nil {
		k, _ = c.Kind()
	}
	return cmp.Or(c, &Corpus{}), k
}
