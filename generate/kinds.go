package generate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/box"
	"github.com/stumper/stumper/kind/origami"
	"github.com/stumper/stumper/kind/tangram"
	"github.com/stumper/stumper/kind/tetromino"
)

// kinds is the list of kinds, the default first.
func kinds() []kind.Kind {
	return []kind.Kind{
		origami.Kind{},
		box.Kind{},
		tetromino.Kind{},
		tangram.Kind{},
	}
}

// Kinds returns every kind of puzzle under its default options, origami first.
func Kinds() []corpus.Kind {
	var all []corpus.Kind
	for _, k := range kinds() {
		k, _ = k.With(nil) // the defaults are valid
		all = append(all, kind.Wrap(k))
	}
	return all
}

// Kind returns the named kind under the given options. No name means origami.
func Kind(name corpus.KindName, options corpus.Options) (corpus.Kind, error) {
	var names []kind.Name
	for _, k := range kinds() {
		d := k.Describe()
		if names = append(names, d.Name); d.Name != cmp.Or(name, names[0]) {
			continue
		}
		for _, option := range slices.Sorted(maps.Keys(options)) {
			if !slices.ContainsFunc(d.Options, func(o kind.Option) bool { return o.Name == option }) {
				return corpus.Kind{}, fmt.Errorf("--%s makes no sense for the kind %s", option, d.Name)
			}
		}
		k, err := k.With(options)
		return kind.Wrap(k), err
	}
	return corpus.Kind{}, fmt.Errorf("there is no kind %q: choose %s", name, text.Alternatives(names))
}

// KindOf returns the kind of a corpus, under the rules that it was made for.
func KindOf(c *corpus.Corpus) (corpus.Kind, error) {
	k, err := Kind(c.Manifest.Kind, nil)
	if err != nil {
		return k, fmt.Errorf("%s: %w", c.Dir, err)
	}
	return Kind(c.Manifest.Kind, kind.Of(k).Describe().For(kind.Judging, c.Manifest.Settings.Options))
}
