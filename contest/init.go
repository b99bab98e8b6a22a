package contest

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
	_ "github.com/stumper/stumper/kind/all" // so that a contest of a bundled kind opens
)

// Init makes a contest on the problems of a corpus, numbered from 1 in its order. It takes the kind
// and its options from there, and fills in a title and a rule that are empty. It copies the keys only if
// the judge needs them.
func Init(ctx context.Context, dir string, problems *corpus.Corpus, s Settings) error {
	if problems == nil {
		return corpus.ErrNotCorpus
	}
	k, err := kind.LookupJudging(problems.KindAndOptions())
	if err != nil {
		return err
	}
	d := k.Describe()
	s.Kind, s.Digest = d.Name, d.Digest
	s.Options = d.For(kind.Judging, d.Values)
	s.Title = cmp.Or(s.Title, "Stumper contest")
	s.Rule = cmp.Or(s.Rule, Plain)
	if s.Rule == Rule2016 && !d.CountsKeySize {
		return fmt.Errorf("the rule %s counts the bytes of origami keys: the kind %s has the rule %s", Rule2016, k, Plain)
	}
	if dir == "" || len(problems.Entries) == 0 {
		return errors.New("a contest needs a folder, and a corpus with puzzles")
	}
	err = errors.Join(s.Validate(), problems.CheckIndex(), checkVacant(dir, problems.Dir), checkLocal(dir))
	if err != nil {
		return err
	}
	posed, err := problemsOf(ctx, problems, k, s.Start)
	if err != nil {
		return err
	}
	lock, err := files.Lock(dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := checkVacant(dir); err != nil { // another may have been quicker
		return err
	}
	store := filepath.Join(dir, outputs.ContestStore)
	return files.BuildSync(store, func(path string) error { return create(ctx, path, s, posed) })
}

func checkVacant(dir string, inputs ...string) error {
	if outputs.Contest.Holds(dir) {
		return fmt.Errorf("%s holds a contest already: choose a new folder", dir)
	}
	return outputs.Contest.Check(dir, inputs...)
}

func problemsOf(ctx context.Context, c *corpus.Corpus, k kind.Handle, start Unix) (posed []newProblem, err error) {
	for _, e := range c.Entries {
		content, key, err := c.Read(k, e)
		if err != nil {
			return nil, err
		}
		p, err := k.Read(content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.ID, err)
		}
		verdict, err := kind.WithKey(p, key).Check(ctx, key)
		if err != nil {
			return nil, err
		}
		next, err := newProblemOf(p, key, verdict)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.ID, err)
		}
		next.owner = organiser
		next.publishTime = start
		next.title = e.Title
		if _, isKeyed := p.(kind.Keyed); !isKeyed {
			next.key = blob{}
		}
		posed = append(posed, next)
	}
	return posed, nil
}

func create(ctx context.Context, path string, s Settings, posed []newProblem) error {
	written, err := json.Marshal(s)
	if err != nil {
		return err
	}
	db, err := connect(path, "rwc", "OFF")
	if err != nil {
		return err
	}
	marks := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, storeFormat)
	err = transact(ctx, db, func(tx *sql.Tx) error {
		if _, err := tx.Exec(marks + schema); err != nil {
			return err
		}
		for i := range posed {
			if err := posed[i].insert(tx); err != nil {
				return err
			}
		}
		_, err := tx.Exec(`INSERT INTO settings VALUES (?)`, string(written))
		return err
	})
	return errors.Join(err, db.Close())
}
