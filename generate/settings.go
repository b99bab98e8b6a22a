package generate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
	_ "github.com/stumper/stumper/kind/all" // so that Options.Kind may name a bundled kind
)

const (
	maxCount        = 1_000_000
	maxKeepRejected = 1000
)

// plan checks the options, and returns the manifest that they ask for.
func plan(o Options) (kind.Handle, corpus.Manifest, error) {
	k, err := chooseKind(o.Custom, o.Kind, o.Settings.Options)
	if err != nil {
		return k, corpus.Manifest{}, err
	}
	d, s := k.Describe(), o.Settings
	level := cmp.Or(s.Level, d.Level, kind.Hard)
	if isForHard := s.Solvable || s.Against != nil; isForHard && s.Level == "" && level == kind.Rising {
		level = kind.Hard
	}
	var effort effortRange
	if s.Effort == "" {
		s.Level = level
	} else if effort, err = parseEffort(s.Effort); err != nil {
		return k, corpus.Manifest{}, err
	} else {
		s.Effort = effort.String()
	}
	s.Style = cmp.Or(s.Style, d.Styles[0])
	s.Options = d.Values
	m := corpus.Manifest{Kind: d.Name, Digest: d.Digest, Version: version.Current, Settings: s}
	if o.Shard.Of > 0 || effort.isRamp() {
		m.Shard, m.Count = o.Shard, o.Count
	}
	levels := append(kind.Levels(), kind.Rising, kind.Mixed, kind.AnyLevel)
	styles := append(slices.Clip(d.Styles), kind.AnyStyle)
	seed, isNumber := new(big.Int).SetString(o.Seed, 10)
	_, isWhole := k.Rules().(kind.Kind)
	_, isProber := k.Rules().(kind.Prober)
	_, hasSolver := k.Rules().(kind.Solver)
	switch {
	case !isWhole && !isProber:
		err = fmt.Errorf("the kind %s cannot generate: that needs a kind.Designer and a kind.Solver", k)
	case !hasSolver && s.Level != kind.AnyLevel:
		err = setting.Errorf("%s has no reference solver to measure a level with: add solve, or set {level} any", k)
	case s.Effort != "" && (s.Level != "" || s.Against != nil):
		err = setting.Errorf("{effort} takes the place of {level} and {against}: give one or the other")
	case !slices.Contains(levels, level):
		err = fmt.Errorf("there is no level %q: choose %s", s.Level, text.Alternatives(levels))
	case !slices.Contains(styles, s.Style):
		err = fmt.Errorf("the kind %s has no style %q: choose %s", d.Name, s.Style, text.Alternatives(styles))
	case s.Against != nil && !slices.Contains([]kind.Level{kind.Hard, kind.Brutal, kind.Mixed}, s.Level):
		err = setting.Errorf("{against} is for hard and brutal puzzles, not %s ones", s.Level)
	case o.Count < 1 || o.Count > maxCount:
		err = setting.Errorf("{count} must be from 1 to %d", maxCount)
	case s.KeepRejected < 0 || s.KeepRejected > maxKeepRejected:
		err = setting.Errorf("{keep-rejected} must be from 0 to %d", maxKeepRejected)
	case o.Shard != corpus.Shard{} && (o.Shard.Index < 0 || o.Shard.Index >= o.Shard.Of):
		err = fmt.Errorf("there is no shard %s", o.Shard)
	case o.Seed == "" && o.Shard.Of > 0:
		err = setting.Errorf("{shard} needs {seed}, so that all shards are of one corpus: stumper seed draws one")
	case o.Seed != "" && !isNumber:
		err = setting.Errorf("{seed} must be a whole number, not %q", o.Seed)
	case o.Seed != "":
		m.Seed = seed.String()
	}
	return k, m, err
}

// openWriter starts the corpus of a manifest, or goes on with it.
func openWriter(dir string, k kind.Handle, want corpus.Manifest) (*corpus.Writer, error) {
	return corpus.OpenWriter(dir, k, func(existing *corpus.Corpus) (corpus.Manifest, error) {
		return resumeManifest(want, existing)
	})
}

// resumeManifest returns the manifest to go on with, if the corpus that is there, if any, is the one asked for.
func resumeManifest(want corpus.Manifest, existing *corpus.Corpus) (corpus.Manifest, error) {
	if existing == nil {
		want.Seed = cmp.Or(want.Seed, corpus.NewSeed())
		return want, nil
	}
	have := existing.Manifest
	if have.Seed == "" {
		return want, setting.Errorf("%s holds a picked corpus, which cannot be extended: choose another folder with {out}",
			existing.Dir)
	}
	want.Seed = cmp.Or(want.Seed, have.Seed)
	found := differences(have, want)
	want.Count = max(want.Count, have.Count)
	if have.Shard != want.Shard {
		found = joinDifference(found, setting.Errorf("{shard} %s, not %s", have.Shard, want.Shard))
	}
	if found != nil {
		return want, setting.Errorf("%s holds a different corpus, made with %s. "+
			"Nothing was changed: repeat those settings to extend it, or choose another folder with {out}",
			existing.Dir, found)
	}
	return want, nil
}

// differences lists what would make the slots of two corpora differ, or returns nil.
func differences(have, want corpus.Manifest) (found error) {
	compare := func(name, had, wanted string) {
		if had != wanted {
			found = joinDifference(found, setting.Errorf(name+" %s, not %s", cmp.Or(had, "unset"), cmp.Or(wanted, "unset")))
		}
	}
	compare("{kind}", string(have.Kind), string(want.Kind))
	if found != nil {
		return found
	}
	a, b := have.Settings, want.Settings
	compare("version", have.Version, want.Version)
	compare("{seed}", have.Seed, want.Seed)
	compare("{level}", string(a.Level), string(b.Level))
	compare("{effort}", a.Effort, b.Effort)
	if effort, _ := parseEffort(a.Effort); effort.isRamp() { // each slot's effort depends on their number
		compare("{count}", strconv.Itoa(have.Count), strconv.Itoa(want.Count))
	}
	compare("{style}", string(a.Style), string(b.Style))
	compare("{solvable}", strconv.FormatBool(a.Solvable), strconv.FormatBool(b.Solvable))
	compare("{keep-rejected}", strconv.Itoa(a.KeepRejected), strconv.Itoa(b.KeepRejected))
	compare("{against}", strings.Join(a.Against, " and "), strings.Join(b.Against, " and "))
	names := kind.Values{}
	maps.Copy(names, a.Options)
	maps.Copy(names, b.Options)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		compare("{"+string(name)+"}", a.Options[name], b.Options[name])
	}
	return found
}

func joinDifference(found, next error) error {
	if found == nil {
		return next
	}
	return setting.Errorf("%v; %v", found, next)
}

// chooseKind returns the caller's own kind if there is one, and otherwise a registered one.
func chooseKind(custom kind.Rules, name kind.Name, options kind.Values) (kind.Handle, error) {
	if custom == nil {
		return kind.Lookup(name, options)
	}
	k := kind.HandleOf(custom)
	switch own := k.Describe().Name; {
	case name != "" && name != own:
		return k, fmt.Errorf("the custom kind is %s, not %s", own, name)
	case len(options) > 0:
		return k, errors.New("a custom kind has its options already: leave Options empty")
	}
	return k, k.Validate()
}
