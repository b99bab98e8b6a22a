package contest

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// writer makes all of a server's changes, in order. Those that wait together share one
// commit, and so one wait for the disk.
type writer struct {
	*Contest
	// conn is its own, so that readers cannot keep it waiting.
	conn *sql.Conn

	mutex   sync.Mutex // guards waiting
	waiting []*change

	turn sync.Mutex // guards floor, and is held for a commit
	// earliest is the earliest time that a change may have, even if the clock is set back.
	earliest instant
}

// change may return a refusal, if it has written nothing. Any other error undoes the whole commit.
type change struct {
	write  func(tx *sql.Tx, now instant) error
	result error
}

func newWriter(ctx context.Context, c *Contest) (w *writer, err error) {
	w = &writer{Contest: c}
	const query = `SELECT max(coalesce((SELECT accepted FROM answers ORDER BY id DESC LIMIT 1), 0),
		coalesce((SELECT max(time) * 1000 + 1 FROM snapshots), 0))`
	if err := c.db.QueryRowContext(ctx, query).Scan(&w.earliest); err != nil {
		return nil, err
	}
	w.conn, err = c.db.Conn(ctx)
	return w, err
}

// do returns nil only once the change is on the disk.
func (w *writer) do(write func(tx *sql.Tx, now instant) error) error {
	own := &change{write: write}
	w.mutex.Lock()
	w.waiting = append(w.waiting, own)
	w.mutex.Unlock()

	// Whoever gets the turn commits all that wait. That may have been done for this one already.
	w.turn.Lock()
	defer w.turn.Unlock()
	w.mutex.Lock()
	batch := w.waiting
	w.waiting = nil
	w.mutex.Unlock()
	if len(batch) > 0 {
		w.commit(batch)
	}
	return own.result
}

func (w *writer) commit(batch []*change) {
	err := transact(context.Background(), w.conn, func(tx *sql.Tx) error {
		w.earliest = max(w.earliest, w.instant())
		for _, c := range batch {
			c.result = c.write(tx, w.earliest)
			if _, isRefusal := errors.AsType[refusal](c.result); c.result != nil && !isRefusal {
				return c.result
			}
		}
		return nil
	})
	for _, c := range batch {
		if err != nil {
			c.result = err
		}
	}
}

// advanceTo waits for any commit, and gives all later changes a time after the given one.
func (w *writer) advanceTo(at instant) {
	w.turn.Lock()
	defer w.turn.Unlock()
	w.earliest = max(w.earliest, at+1)
}
