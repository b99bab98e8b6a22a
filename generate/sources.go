package generate

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

const handMade kind.Style = "hand-made"

// ErrUnsound is returned by Pick for a solution that cannot be a key.
var ErrUnsound = errors.New("cannot be a key")

// offer is a puzzle that could be picked.
type offer struct {
	draft
	origin string
	// from is the corpus that has its text, or nil if the draft has it.
	from *corpus.Corpus
	// onlyByID marks a reject of a corpus that was named as a whole.
	onlyByID bool
}

// source is a path, and the corpus that it is in, if any.
type source struct {
	path   string
	corpus *corpus.Corpus
}

func gather(s Selection) (corpus.Kind, []offer, error) {
	var sources []source
	name, options := s.Kind, corpus.Options{}
	maps.Copy(options, s.Options)
	for _, path := range s.Sources {
		c, err := corpus.Around(path)
		if err != nil {
			return corpus.Kind{}, nil, err
		}
		if sources = append(sources, source{path, c}); c == nil {
			continue
		}
		if name != "" && name != c.Manifest.Kind {
			return corpus.Kind{}, nil, fmt.Errorf("%s is of the kind %s, not %s: a corpus has one kind", path, c.Manifest.Kind, name)
		}
		k, err := KindOf(c)
		if err != nil {
			return k, nil, err
		}
		d := kind.Of(k).Describe()
		for option, value := range d.For(kind.Judging, d.Values) {
			if other, set := options[option]; set && other != value {
				return k, nil, fmt.Errorf("%s has --%s %s, not %s: a corpus has one set of rules", path, option, value, other)
			}
			options[option] = value
		}
		name = d.Name
	}
	k, err := Kind(name, options)
	if err != nil {
		return k, nil, err
	}
	var offers []offer
	for _, source := range sources {
		more, err := source.offers(k)
		if err != nil {
			return k, nil, err
		}
		offers = append(offers, more...)
	}
	return k, offers, nil
}

func (s source) offers(k corpus.Kind) ([]offer, error) {
	if s.corpus == nil {
		return designs(k, s.path)
	}
	var offers []offer
	for _, e := range s.corpus.Under(k, s.path) {
		offers = append(offers, offer{draft{entry: e}, string(e.ID), s.corpus, false})
	}
	switch {
	case filepath.Clean(s.path) == filepath.Clean(s.corpus.Dir): // the corpus as a whole
		for _, e := range s.corpus.Rejected {
			offers = append(offers, offer{draft{entry: e}, string(e.ID), s.corpus, true})
		}
	case offers == nil:
		return designs(k, s.path)
	}
	return offers, nil
}

// designs compiles a hand-made file, or each one in a folder.
func designs(k corpus.Kind, path string) ([]offer, error) {
	d, paths := kind.Of(k).Describe(), []string{path}
	compiler, ok := kind.Of(k).(kind.Compiler)
	if !ok {
		return nil, fmt.Errorf("%s is not in a corpus, and a solution of the kind %s does not tell its problem", path, d.Name)
	}
	if files.IsDir(path) {
		var err error
		if paths, err = files.List(path, d.Extension); err != nil {
			return nil, err
		}
	}
	var offers []offer
	for _, path := range paths {
		design, err := text.ReadFile(path, d.FileLimit)
		if err != nil {
			return nil, err
		}
		p, key, err := compiler.Compile(design)
		if err != nil {
			return nil, fmt.Errorf("%s %w: %w", path, ErrUnsound, err)
		}
		offers = append(offers, offer{draft: draft{corpus.Entry{ID: corpus.IDOf(p.String()), Style: handMade}, p.String(), key}, origin: path})
	}
	return offers, nil
}

// examine judges and scores an offer anew.
func (o offer) examine(k corpus.Kind) (d draft, err error) {
	if o.from != nil {
		if o.problem, o.key, err = o.from.Read(k, o.entry); err != nil {
			return d, err
		}
		if grader := o.from.GradedBy(o.entry); grader != version.Current {
			o.entry.GradedBy = grader
		}
	}
	p, err := kind.Of(k).Read(o.problem)
	if err != nil {
		return d, err
	}
	if err := p.Audit(o.key); err != nil {
		return d, fmt.Errorf("%w: %w", ErrUnsound, err)
	}
	o.entry.Reason = ""
	d = describe(kind.Puzzle{Problem: p, Key: o.key, Recipe: o.entry.Recipe, Axes: o.entry.Axes, Score: p.Score(kind.KeySize(o.key))}, o.entry)
	d.problem = o.problem // an id must outlive a change in how problems are written
	return d, nil
}
