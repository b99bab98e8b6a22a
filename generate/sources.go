package generate

import (
	"context"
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

func gather(s Selection) (kind.Kind, []offer, error) {
	var sources []source
	for _, path := range s.Sources {
		c, err := corpus.Around(path)
		if err != nil {
			return nil, nil, err
		}
		sources = append(sources, source{path, c})
	}
	k, err := commonKind(s, sources)
	if err != nil {
		return nil, nil, err
	}
	var offers []offer
	for _, source := range sources {
		more, err := source.offers(kind.HandleOf(k))
		if err != nil {
			return nil, nil, err
		}
		offers = append(offers, more...)
	}
	return k, offers, nil
}

// commonKind returns the one kind, under the one set of rules, that the selection and its corpora ask for.
func commonKind(s Selection, sources []source) (kind.Kind, error) {
	name, options := s.Kind, corpus.Options{}
	maps.Copy(options, s.Options)
	for _, source := range sources {
		c := source.corpus
		if c == nil {
			continue
		}
		if name != "" && name != c.Manifest.Kind {
			return nil, fmt.Errorf("%s is of the kind %s, not %s: a corpus has one kind", source.path, c.Manifest.Kind, name)
		}
		name = c.Manifest.Kind
		if s.Custom != nil {
			continue
		}
		k, err := c.Kind()
		if err != nil {
			return nil, err
		}
		d := k.Describe()
		for option, value := range d.For(kind.Judging, d.Values) {
			if other, set := options[option]; set && other != value {
				return nil, fmt.Errorf("%s has --%s %s, not %s: a corpus has one set of rules", source.path, option, value, other)
			}
			options[option] = value
		}
	}
	return chooseKind(s.Custom, name, options)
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
	d, paths := k.Describe(), []string{path}
	compiler, ok := k.Rules().(kind.Compiler)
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
		entry := corpus.Entry{ID: corpus.IDOf(p.String()), Style: handMade}
		offers = append(offers, offer{draft: draft{entry, p.String(), key}, origin: path})
	}
	return offers, nil
}

// examine judges and scores an offer anew.
func (o offer) examine(ctx context.Context, k kind.Kind) (d draft, err error) {
	handle := kind.HandleOf(k)
	if o.from != nil {
		if o.problem, o.key, err = o.from.Read(handle, o.entry); err != nil {
			return d, err
		}
		if grader := o.from.GradedBy(o.entry); grader != version.Current {
			o.entry.GradedBy = grader
		}
	}
	p, err := k.Read(o.problem)
	if err != nil {
		return d, err
	}
	if err := kind.Audit(ctx, handle, p, o.key); err != nil {
		return d, fmt.Errorf("%w: %w", ErrUnsound, err)
	}
	o.entry.Reason = ""
	d = describe(k, kind.Puzzle{Problem: p, Key: kind.Text(o.key), Recipe: o.entry.Recipe, Axes: o.entry.Axes}, o.entry)
	d.problem = o.problem // an id must outlive a change in how problems are written
	return d, nil
}
