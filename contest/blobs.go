package contest

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"io"
	"sync"

	"github.com/stumper/stumper/contest/internal/wire"
)

// blob is a text, ready to be stored and served.
type blob struct {
	hash wire.Hash
	gzip []byte
}

// gzipWriters are kept, as each takes a megabyte to make.
var gzipWriters = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return w
}}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(w)
	w.Reset(&out)
	_, _ = w.Write(data) // a buffer takes every write
	_ = w.Close()
	return out.Bytes()
}

func blobOf(data []byte) blob { return blob{wire.HashOf(data), gzipped(data)} }

func (b blob) text() (string, error) {
	r, err := gzip.NewReader(bytes.NewReader(b.gzip))
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(r)
	return string(data), err
}

func (b blob) insert(tx *sql.Tx) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO blobs VALUES (?, ?)`, b.hash, b.gzip)
	return err
}

// insertFrom also lets the team that sent the blob fetch it.
func (b blob) insertFrom(tx *sql.Tx, team teamID) error {
	if err := b.insert(tx); err != nil {
		return err
	}
	_, err := tx.Exec(`INSERT OR IGNORE INTO senders VALUES (?, ?)`, b.hash, team)
	return err
}

// blobFor returns a snapshot, a published problem, or what the team itself has sent. Otherwise
// the error is sql.ErrNoRows.
func (c *Contest) blobFor(ctx context.Context, team teamID, hash wire.Hash) (blob, error) {
	const query = `SELECT gzip FROM blobs WHERE hash = ?1 AND (
		EXISTS (SELECT 1 FROM snapshots WHERE hash = ?1) OR
		EXISTS (SELECT 1 FROM problems WHERE hash = ?1 AND NOT replaced AND publish_time <= ?2) OR
		EXISTS (SELECT 1 FROM senders WHERE hash = ?1 AND team = ?3))`
	b := blob{hash: hash}
	err := c.db.QueryRowContext(ctx, query, hash, c.now().Unix(), team).Scan(&b.gzip)
	return b, err
}
