// Package all registers the bundled kinds of puzzle, origami first.
package all

import (
	"fmt"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/box"
	"github.com/stumper/stumper/kind/origami"
	"github.com/stumper/stumper/kind/tangram"
	"github.com/stumper/stumper/kind/tetromino"
)

var bundled = []struct {
	name    kind.Name
	newKind func(kind.Values) (kind.Kind, error)
}{{"origami", origami.New}, {"box", box.New}, {"tetromino", tetromino.New}, {"tangram", tangram.New}}

func init() {
	for _, b := range bundled {
		kind.RegisterMaker(b.name, func(options kind.Values) (kind.Rules, error) { return b.newKind(options) })
	}
}

// Kinds returns every bundled kind under its default options.
func Kinds() []kind.Kind {
	var kinds []kind.Kind
	for _, b := range bundled {
		k, _ := b.newKind(nil) // the defaults are valid
		kinds = append(kinds, k)
	}
	return kinds
}

// Named is kind.Lookup for a kind that has all three parts, as the bundled ones do.
func Named(name kind.Name, options kind.Values) (kind.Kind, error) {
	k, err := kind.Lookup(name, options)
	whole, isWhole := k.Rules().(kind.Kind)
	if err == nil && !isWhole {
		err = fmt.Errorf("the kind %s has no designer or no solver written in Go", k)
	}
	return whole, err
}

// Judging is kind.LookupJudging, where the bundled kinds are sure to be registered.
func Judging(name kind.Name, recorded kind.Values) (kind.Handle, error) {
	return kind.LookupJudging(name, recorded)
}
