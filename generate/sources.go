package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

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

// source is a path, and the corpus or round that it is in, if any.
type source struct {
	path   string
	corpus *corpus.Corpus
	round  *corpus.Round
	// It has either offers from its corpus, or loose files.
	offers []offer
	loose  []*looseFile
}

func gather(ctx context.Context, s Selection) (kind.Kind, []offer, error) {
	sources := make([]source, len(s.Sources))
	for i, path := range s.Sources {
		c, err := corpus.Around(path)
		round, roundErr := corpus.RoundAround(path)
		if err := cmp.Or(err, roundErr); err != nil {
			return nil, nil, err
		}
		sources[i] = source{path: path, corpus: c, round: round}
	}
	k, err := commonKind(s, sources)
	if err != nil {
		return nil, nil, err
	}
	offers, err := offersOf(ctx, kind.HandleOf(k), sources)
	return k, offers, err
}

func offersOf(ctx context.Context, k corpus.Kind, sources []source) ([]offer, error) {
	var loose []*looseFile
	for i := range sources {
		if err := sources[i].read(k); err != nil {
			return nil, err
		}
		loose = append(loose, sources[i].loose...)
	}
	if err := pair(ctx, k, loose); err != nil {
		return nil, err
	}
	var offers []offer
	for _, s := range sources {
		offers = append(offers, s.offers...)
		for _, f := range s.loose {
			if f.isKey {
				continue
			}
			o, err := f.offer(k)
			if err != nil {
				return nil, err
			}
			o.entry.Title = s.titleOf(f.path)
			offers = append(offers, o)
		}
	}
	return offers, nil
}

// commonKind returns the one kind, under the one set of rules, that the selection and its corpora ask for.
func commonKind(s Selection, sources []source) (kind.Kind, error) {
	name, options := s.Kind, corpus.Options{}
	maps.Copy(options, s.Options)
	for _, source := range sources {
		own, ownKind := source.kind()
		if own == "" {
			continue
		}
		if name != "" && name != own {
			return nil, fmt.Errorf("%s is of the kind %s, not %s: a corpus has one kind", source.path, own, name)
		}
		name = own
		if s.Custom != nil {
			continue
		}
		k, err := ownKind()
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

// kind returns no name for a source that does not know its kind.
func (s *source) kind() (corpus.KindName, func() (corpus.Kind, error)) {
	switch {
	case s.corpus != nil:
		return s.corpus.Manifest.Kind, s.corpus.Kind
	case s.round != nil:
		return s.round.KindName, s.round.Kind
	}
	return "", nil
}

// titleOf takes a loose puzzle's title from its round, or else from the name of its file.
func (s *source) titleOf(path string) string {
	if s.round != nil {
		published, _ := s.round.Find(path)
		return published.Title
	}
	stem := strings.TrimSpace(text.Printable(files.Stem(path)))
	// A number or an id would only be mistaken for the one that the puzzle gets.
	if isLabel, _ := regexp.MatchString(`^(\d+|[0-9a-f]{12})$`, stem); isLabel {
		return ""
	}
	return stem
}

func (s *source) read(k corpus.Kind) (err error) {
	for _, e := range s.corpus.Under(k, s.path) {
		s.offers = append(s.offers, offer{draft{entry: e}, string(e.ID), s.corpus, false})
	}
	switch isWhole := s.corpus != nil && filepath.Clean(s.path) == filepath.Clean(s.corpus.Dir); {
	case isWhole:
		for _, e := range s.corpus.Rejected {
			s.offers = append(s.offers, offer{draft{entry: e}, string(e.ID), s.corpus, true})
		}
	case s.offers == nil:
		s.loose, err = looseFiles(k, s.path)
	}
	return err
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
	o.entry.Reason, o.entry.Aim, o.entry.Limit = "", "", 0
	d = describe(k, kind.Puzzle{Problem: p, Key: kind.Text(o.key), Recipe: o.entry.Recipe, Axes: o.entry.Axes}, o.entry)
	d.problem = o.problem // an id must outlive a change in how problems are written
	return d, nil
}
