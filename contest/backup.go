package contest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
)

// Backup writes a whole copy of the store to a file, also while the contest is served.
func (c *Contest) Backup(ctx context.Context, path string) error {
	if c.db == nil {
		return errNotOpen
	}
	if err := outputs.Named(path); err != nil {
		return err
	}
	return files.BuildSync(path, func(partial string) error {
		_, err := c.db.ExecContext(ctx, `VACUUM INTO ?`, partial)
		return err
	})
}

// Restore makes a backup the store of the contest in a folder, which may be new. Any store that was
// there is moved, with its log, into a folder within it, which Restore returns. It refuses a contest that is
// being served.
func Restore(ctx context.Context, dir, backup string) (earlier string, err error) {
	if err := errors.Join(checkHeader(backup), outputs.Contest.Check(dir, backup), checkLocal(dir)); err != nil {
		return "", err
	}
	lock, err := files.Lock(dir)
	if err != nil {
		return "", fmt.Errorf("%s is being served, or cannot be locked: stop its server first", dir)
	}
	defer lock.Close()
	store := filepath.Join(dir, outputs.ContestStore)
	err = files.BuildSync(store, func(partial string) error {
		if err := copyStore(ctx, backup, partial); err != nil {
			return fmt.Errorf("%s is damaged, and nothing was changed: %w", backup, err)
		}
		earlier, err = moveAside(store)
		return err
	})
	return earlier, err
}

func copyStore(ctx context.Context, from, to string) error {
	db, err := connect(from, "ro", "")
	if err != nil {
		return err
	}
	defer db.Close()
	var finding string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&finding); err != nil {
		return err
	}
	if finding != "ok" {
		return errors.New(finding)
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	return err
}

// moveAside takes a store's log with it, as SQLite would apply that to whatever took its place.
func moveAside(store string) (dir string, err error) {
	for _, path := range []string{store + "-wal", store + "-shm", store} {
		if !files.Exists(path) {
			continue
		}
		if dir == "" {
			if dir, err = os.MkdirTemp(filepath.Dir(store),
				"before-"+time.Now().UTC().Format("20060102-150405")+"-"); err != nil {
				return "", err
			}
		}
		if err := os.Rename(path, filepath.Join(dir, filepath.Base(path))); err != nil {
			return dir, err
		}
	}
	return dir, nil
}
