package generate

import (
	"errors"
	"fmt"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// Kinds returns the handles of all.Kinds.
func Kinds() []corpus.Kind {
	var handles []corpus.Kind
	for _, k := range all.Kinds() {
		handles = append(handles, kind.HandleOf(k))
	}
	return handles
}

// Kind returns the handle of all.Named.
func Kind(name corpus.KindName, options corpus.Options) (corpus.Kind, error) {
	k, err := all.Named(name, options)
	return kind.HandleOf(k), err
}

// KindOf returns c.Kind().
func KindOf(c *corpus.Corpus) (corpus.Kind, error) { return c.Kind() }

// chooseKind returns the caller's own kind if there is one, and otherwise a bundled one.
func chooseKind(custom kind.Kind, name corpus.KindName, options corpus.Options) (kind.Kind, error) {
	if custom == nil {
		return all.Named(name, options)
	}
	switch own := custom.Describe().Name; {
	case name != "" && name != own:
		return nil, fmt.Errorf("the custom kind is %s, not %s", own, name)
	case len(options) > 0:
		return nil, errors.New("a custom kind has its options already: leave Options empty")
	}
	return custom, kind.HandleOf(custom).Validate()
}
