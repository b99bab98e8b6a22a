// Package all lists the bundled kinds of puzzle.
package all

import (
	"cmp"
	"fmt"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/box"
	"github.com/stumper/stumper/kind/origami"
	"github.com/stumper/stumper/kind/tangram"
	"github.com/stumper/stumper/kind/tetromino"
)

// makers has the default kind first.
func makers() []func(kind.Values) (kind.Kind, error) {
	return []func(kind.Values) (kind.Kind, error){origami.New, box.New, tetromino.New, tangram.New}
}

// Kinds returns every kind under its default options, origami first.
func Kinds() []kind.Kind {
	var kinds []kind.Kind
	for _, newKind := range makers() {
		k, _ := newKind(nil) // the defaults are valid
		kinds = append(kinds, k)
	}
	return kinds
}

// Named returns a kind under the given options, which may be nil. No name means origami.
func Named(name kind.Name, options kind.Values) (kind.Kind, error) {
	var names []kind.Name
	for i, k := range Kinds() {
		names = append(names, k.Describe().Name)
		if names[i] == cmp.Or(name, names[0]) {
			return makers()[i](options)
		}
	}
	return nil, fmt.Errorf("there is no kind %q: choose %s", name, text.Alternatives(names))
}

// Judging returns a kind under those of the options that are part of its rules, as a corpus or round needs it.
func Judging(name kind.Name, options kind.Values) (kind.Handle, error) {
	k, err := Named(name, nil)
	if err == nil {
		k, err = Named(name, k.Describe().For(kind.Judging, options))
	}
	if err != nil {
		return kind.Handle{}, err
	}
	return kind.HandleOf(k), nil
}

// WithKindHint adds to the error of reading a problem, if it can be read as one of another kind.
func WithKindHint(err error, content string) error {
	for _, k := range Kinds() {
		if err == nil || len(content) > k.Describe().FileLimit {
			continue
		}
		if _, readErr := k.Read(content); readErr == nil {
			return fmt.Errorf("%w. %w", err, setting.Errorf("It reads as another kind: set {kind} %s", k.Describe().Name))
		}
	}
	return err
}
