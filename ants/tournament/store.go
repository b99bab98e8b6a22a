package tournament

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
)

// storeFormat is the version of the folder that Stumper writes, and the newest that it reads.
const storeFormat = 1

const planName, logName, tableName, reportName = "tournament.json", "matches.jsonl", "matches.csv", "report.html"

var layout = outputs.Layout{
	Noun: "tournament", Holds: outputs.HasManifest(planName, "brains"),
	Parts: []string{planName, logName, tableName, reportName, replayFolder},
}

var journal = files.Journal[plan, line]{ManifestName: planName, LogName: logName, Format: storeFormat}

type key struct {
	World corpus.ID `json:"world"`
	Red   corpus.ID `json:"red"`
	Black corpus.ID `json:"black"`
}

type line struct {
	key
	ants.Result
}

// store has the results. Without a folder, it writes nothing.
type store struct {
	plan    plan
	texts   texts
	results map[key]ants.Result
	reused  int
	folder  *outputs.Folder
	log     *files.Log[line]
}

func readStore(dir string) (plan, []line, error) {
	p, lines, err := journal.Read(dir)
	if n := len(p.Brains); n > maxMatches || n*(n-1)*len(p.Worlds) > maxMatches {
		return p, nil, fmt.Errorf("%s is %w: it has too many matches", dir, files.ErrDamaged)
	}
	return p, lines, err
}

func openStore(dir string, p plan, t texts, inputs []string) (s *store, err error) {
	s = &store{plan: p, texts: t, results: map[key]ants.Result{}}
	if dir == "" {
		return s, nil
	}
	if err := layout.Check(dir, inputs...); err != nil {
		return nil, err
	}
	if s.folder, err = layout.Open(dir); err != nil {
		return nil, err
	}
	if err := s.begin(); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *store) begin() error {
	if err := s.folder.Lock(); err != nil {
		return err
	}
	old, lines, err := readStore(s.folder.Dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.Seed != s.plan.Seed || old.Rounds != s.plan.Rounds:
		return setting.Errorf("%s was played with {seed} %d {rounds} %d: repeat those, or choose another {out}",
			s.folder.Dir, old.Seed, old.Rounds)
	}
	if err := s.folder.Claim(append(s.copyNames(), tableName, reportName)...); err != nil {
		return err
	}
	if err := s.folder.Begin(); err != nil {
		return err
	}
	if s.log, err = journal.Open(s.folder.Dir, s.plan, lines); err != nil {
		return err
	}
	for _, l := range lines {
		s.results[l.key] = l.Result
	}
	return s.writeCopies()
}

// add does not wait for the disk, as a match is soon played again.
func (s *store) add(l line) error {
	_, isKnown := s.results[l.key]
	s.results[l.key] = l.Result
	if isKnown {
		return nil
	}
	return s.log.Append(l)
}

func (s *store) close() error {
	if s.folder == nil {
		return nil
	}
	return errors.Join(s.log.Close(), s.folder.Close())
}
