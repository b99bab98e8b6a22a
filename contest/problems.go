package contest

import (
	"context"
	"database/sql"
	"errors"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/kind"
)

type problemID int64

// problem is a row of the store.
type problem struct {
	id            problemID
	owner         teamID
	publishTime   Unix
	title         string
	hash          wire.Hash
	size, keySize int
	// keyRank is the kind.Verdict.Rank of an exact answer.
	keyRank int
}

const problemColumns = `id, owner, publish_time, title, hash, size, key_size, key_rank`

func (p *problem) scan(row interface{ Scan(...any) error }) error {
	return row.Scan(&p.id, &p.owner, &p.publishTime, &p.title, &p.hash, &p.size, &p.keySize, &p.keyRank)
}

// published lists the problems that are public at a time, by their ids.
func (c *Contest) published(ctx context.Context, at Unix) (problems []problem, err error) {
	const query = `SELECT ` + problemColumns + ` FROM problems WHERE NOT replaced AND publish_time <= ? ORDER BY id`
	err = c.each(ctx, query, func(rows *sql.Rows) error {
		problems = append(problems, problem{})
		return problems[len(problems)-1].scan(rows)
	}, int64(at))
	return problems, err
}

// publicProblem returns errNoProblem for one that is not public now.
func (c *Contest) publicProblem(ctx context.Context, id problemID) (p problem, err error) {
	const query = `SELECT ` + problemColumns + ` FROM problems WHERE id = ? AND NOT replaced AND publish_time <= ?`
	if err = p.scan(c.db.QueryRowContext(ctx, query, id, c.now().Unix())); errors.Is(err, sql.ErrNoRows) {
		err = errNoProblem
	}
	return p, err
}

func (c *Contest) textOf(ctx context.Context, p problem) (string, error) {
	b, err := c.blobFor(ctx, p.owner, p.hash)
	if err != nil {
		return "", err
	}
	return b.text()
}

// keyOf is for the judge alone.
func (c *Contest) keyOf(ctx context.Context, p problem) (string, error) {
	const query = `SELECT gzip FROM blobs JOIN problems ON blobs.hash = key_hash WHERE id = ?`
	var b blob
	if err := c.db.QueryRowContext(ctx, query, p.id).Scan(&b.gzip); err != nil {
		return "", err
	}
	return b.text()
}

// newProblem is a problem on its way into the store.
type newProblem struct {
	problem
	// key is empty for the organiser's, which stay in their corpus unless the judge needs them.
	spec, key blob
	// isRepeat says that it was in the store already.
	isRepeat bool
}

// newProblemOf returns an error unless the verdict on the key is exact.
func newProblemOf(p kind.Problem, key string, verdict kind.Verdict) (newProblem, error) {
	spec := p.String()
	posed := newProblem{spec: blobOf([]byte(spec)), key: blobOf([]byte(key))}
	posed.hash = posed.spec.hash
	posed.size = kind.KeySize(spec)
	posed.keySize = kind.KeySize(key)
	posed.keyRank = verdict.Rank
	return posed, verdict.Flaw()
}

// insert gives the problem its id. A team's takes the place of its earlier one for that time.
func (p *newProblem) insert(tx *sql.Tx) error {
	if err := p.insertBlobs(tx); err != nil {
		return err
	}
	const replace = `UPDATE problems SET replaced = 1 WHERE owner = ? AND publish_time = ?`
	if p.owner != organiser {
		if _, err := tx.Exec(replace, p.owner, p.publishTime); err != nil {
			return err
		}
	}
	const statement = `INSERT INTO problems (owner, publish_time, title, hash, size, key_hash, key_size, key_rank)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`
	return tx.QueryRow(statement, p.owner, p.publishTime, p.title, p.spec.hash, p.size, p.key.hash, p.keySize, p.keyRank).
		Scan(&p.id)
}

func (p *newProblem) insertBlobs(tx *sql.Tx) error {
	if p.owner == organiser && p.key.hash == "" {
		return p.spec.insert(tx)
	} else if p.owner == organiser {
		return errors.Join(p.spec.insert(tx), p.key.insert(tx))
	}
	if err := p.spec.insertFrom(tx, p.owner); err != nil {
		return err
	}
	return p.key.insertFrom(tx, p.owner)
}
