package generate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

// ErrUnsound is returned by Pick for a solution that cannot be a key.
var ErrUnsound = errors.New("cannot be a key")

// candidate is a puzzle that could be picked.
type candidate struct {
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
	// It has either candidates from its corpus, or loose files.
	candidates []candidate
	loose      []*looseFile
}

func gather(ctx context.Context, s Selection) (kind.Handle, []candidate, error) {
	sources := make([]source, len(s.Sources))
	for i, path := range s.Sources {
		c, err := corpus.Around(path)
		round, roundErr := corpus.RoundAround(path)
		if err := errors.Join(err, roundErr); err != nil {
			return kind.Handle{}, nil, err
		}
		sources[i] = source{path: path, corpus: c, round: round}
	}
	k, err := commonKind(s, sources)
	if err != nil {
		return k, nil, err
	}
	candidates, err := candidatesOf(ctx, k, sources)
	return k, candidates, err
}

func candidatesOf(ctx context.Context, k kind.Handle, sources []source) ([]candidate, error) {
	var loose []*looseFile
	for i := range sources {
		if err := sources[i].read(k); err != nil {
			return nil, err
		}
		loose = append(loose, sources[i].loose...)
	}
	pair := pairByJudge
	if k.Describe().IsExternal() {
		pair = pairByName
	}
	if err := pair(ctx, k, loose); err != nil {
		return nil, err
	}
	var candidates []candidate
	for _, s := range sources {
		candidates = append(candidates, s.candidates...)
		for _, f := range s.loose {
			if f.isKey {
				continue
			}
			o, err := f.candidate(k)
			if err != nil {
				return nil, err
			}
			o.entry.Title = s.titleOf(f.path)
			candidates = append(candidates, o)
		}
	}
	return candidates, nil
}

// commonKind returns the one kind, under the one set of rules, that the selection and its corpora ask for.
func commonKind(s Selection, sources []source) (none kind.Handle, _ error) {
	name, options := s.Kind, kind.Values{}
	maps.Copy(options, s.Options)
	for _, source := range sources {
		own, recorded := source.kindAndOptions()
		if own == "" {
			continue
		}
		if name != "" && name != own {
			return none, fmt.Errorf("%s is of the kind %s, not %s: a corpus has one kind", source.path, own, name)
		}
		name = own
		if s.Custom != nil {
			continue
		}
		k, err := kind.LookupJudging(own, recorded)
		if err != nil {
			return none, err
		}
		d := k.Describe()
		for option, value := range d.For(kind.Judging, d.Values) {
			if other, set := options[option]; set && other != value {
				return none, setting.Errorf("%s has {%s} %s, not %s: a corpus has one set of rules", source.path, option, value,
					other)
			}
			options[option] = value
		}
	}
	return chooseKind(s.Custom, name, options)
}

// kindAndOptions returns no name for a source that does not know its kind.
func (s *source) kindAndOptions() (kind.Name, kind.Values) {
	switch {
	case s.corpus != nil:
		return s.corpus.KindAndOptions()
	case s.round != nil:
		return s.round.KindAndOptions()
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

func (s *source) read(k kind.Handle) (err error) {
	if s.corpus == nil {
		s.loose, err = looseFiles(k, s.path)
		return err
	}
	for _, e := range s.corpus.Under(k, s.path) {
		s.candidates = append(s.candidates, candidate{draft{entry: e}, string(e.ID), s.corpus, false})
	}
	switch isWhole := filepath.Clean(s.path) == filepath.Clean(s.corpus.Dir); {
	case isWhole:
		for _, e := range s.corpus.Rejected {
			s.candidates = append(s.candidates, candidate{draft{entry: e}, string(e.ID), s.corpus, true})
		}
	case s.candidates == nil:
		s.loose, err = looseFiles(k, s.path)
	}
	return err
}

// rescore judges and scores a candidate anew.
func (o candidate) rescore(ctx context.Context, k kind.Handle) (d draft, err error) {
	if o.from != nil {
		if o.problem, o.key, err = o.from.Read(k, o.entry); err != nil {
			return d, err
		}
		o.entry.GuessableSeed = o.from.HasGuessableSeed(o.entry)
		if grader := o.from.GradedBy(o.entry); grader != version.Current {
			o.entry.GradedBy = grader
		}
	}
	p, err := k.Read(o.problem)
	if err != nil {
		return d, err
	}
	if err := kind.Audit(ctx, k, p, o.key); err != nil {
		return d, fmt.Errorf("%w: %w", ErrUnsound, err)
	}
	o.entry.Reason, o.entry.Aim, o.entry.Value, o.entry.Limit = "", "", nil, 0
	d = describe(k, kind.Puzzle{Problem: p, Key: kind.Text(o.key), Recipe: o.entry.Recipe, Axes: o.entry.Axes}, o.entry)
	d.problem = o.problem // an id must outlive a change in how problems are written
	return d, nil
}
