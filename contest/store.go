package contest

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
)

// storeFormat is the version of the store that Stumper writes, and the newest that it reads.
const storeFormat = 1

// applicationID marks an SQLite file as Stumper's. It spells STMP.
const applicationID = 0x53544d50

// schema has times as instants, but for those of the API. Blobs are gzipped.
const schema = `
CREATE TABLE settings (json TEXT NOT NULL);
CREATE TABLE teams (
	id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, key_sha256 BLOB NOT NULL, joined INTEGER NOT NULL);
CREATE TABLE blobs (hash TEXT PRIMARY KEY, gzip BLOB NOT NULL);
CREATE TABLE senders (hash TEXT, team INTEGER, PRIMARY KEY (hash, team)) WITHOUT ROWID;
CREATE TABLE problems (
	id INTEGER PRIMARY KEY, owner INTEGER NOT NULL, publish_time INTEGER NOT NULL, replaced INTEGER NOT NULL DEFAULT 0,
	title TEXT NOT NULL, hash TEXT NOT NULL, size INTEGER NOT NULL,
	key_hash TEXT NOT NULL, key_size INTEGER NOT NULL, key_rank INTEGER NOT NULL);
CREATE INDEX problems_by_hash ON problems (hash);
CREATE INDEX problems_by_slot ON problems (owner, publish_time);
CREATE TABLE answers (
	id INTEGER PRIMARY KEY, team INTEGER NOT NULL, problem INTEGER NOT NULL, accepted INTEGER NOT NULL,
	resemblance INTEGER NOT NULL, size INTEGER NOT NULL, hash TEXT NOT NULL);
CREATE INDEX answers_by_problem ON answers (problem);
CREATE TABLE snapshots (time INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, standings TEXT NOT NULL);
`

// Contest is an open store. It is safe for concurrent use, also beside other processes.
type Contest struct {
	dir      string
	settings Settings
	kind     kind.Handle
	// kindErr says that the kind has not been registered. Only serving needs it.
	kindErr error
	// contested is nil unless the kind has contest rules of its own.
	contested kind.Contested
	db        *sql.DB
	// now is the clock.
	now func() time.Time
}

var errNotOpen = errors.New("the contest did not come from Open")

// connect waits for the disk at every commit, so that what is acknowledged is never lost. On
// macOS only fullfsync reaches the disk.
func connect(path, mode, journal string) (*sql.DB, error) {
	const mostConnections = 8
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	pragmas := []string{"busy_timeout(20000)", "synchronous(FULL)", "fullfsync(1)"}
	if journal != "" {
		pragmas = append(pragmas, "journal_mode("+journal+")")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(full), "/"), RawQuery: url.Values{
		"mode": {mode}, "_txlock": {"immediate"}, "_pragma": pragmas,
	}.Encode()}
	db, err := sql.Open("sqlite", address.String())
	if err == nil {
		db.SetMaxOpenConns(mostConnections)
		db.SetMaxIdleConns(mostConnections)
	}
	return db, err
}

// Open opens the contest in a folder.
func Open(ctx context.Context, dir string) (*Contest, error) {
	path := filepath.Join(dir, outputs.ContestStore)
	if !files.Exists(path) {
		return nil, fmt.Errorf("%s is not a contest: it has no %s", dir, outputs.ContestStore)
	}
	if err := checkHeader(path); err != nil {
		return nil, err
	}
	db, err := connect(path, "rw", "WAL")
	if err != nil {
		return nil, err
	}
	c := &Contest{dir: dir, db: db, now: time.Now}
	if err := c.load(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return c, nil
}

func (c *Contest) load(ctx context.Context) error {
	// The header lags behind a format that is only in the log.
	var format uint32
	if err := c.db.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&format); err != nil {
		return err
	}
	if err := checkFormat(format); err != nil {
		return err
	}
	var written []byte
	if err := c.db.QueryRowContext(ctx, `SELECT json FROM settings`).Scan(&written); err != nil {
		return err
	}
	if err := json.Unmarshal(written, &c.settings); err != nil {
		return err
	}
	c.kind, c.kindErr = kind.LookupJudging(c.settings.Kind, c.settings.Options)
	c.contested, _ = c.kind.Rules().(kind.Contested)
	return c.settings.Validate()
}

// Settings returns those that the contest was made with.
func (c *Contest) Settings() Settings { return c.settings }

// Close closes the store.
func (c *Contest) Close() error {
	if c.db == nil {
		return errNotOpen
	}
	return c.db.Close()
}

func (c *Contest) instant() instant { return instant(c.now().UnixMilli()) }

// txStarter is a database, or one connection to it.
type txStarter interface {
	BeginTx(context.Context, *sql.TxOptions) (*sql.Tx, error)
}

// transact commits what a function writes, or nothing.
func transact(ctx context.Context, db txStarter, write func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := write(tx); err != nil {
		_ = tx.Rollback() // a full disk has done so already
		return err
	}
	return tx.Commit()
}

// each calls scan for every row of a query whose parameters are whole numbers.
func (c *Contest) each(ctx context.Context, query string, scan func(*sql.Rows) error, numbers ...int64) error {
	parameters := make([]any, len(numbers))
	for i, n := range numbers {
		parameters[i] = n
	}
	rows, err := c.db.QueryContext(ctx, query, parameters...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// checkHeader reads the marks of a store without locking or changing it, as it may be a database of someone else's.
// SQLite alone may open the file: closing it here would drop every lock that this process has on it.
func checkHeader(path string) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	whole := url.URL{Scheme: "file", RawQuery: "mode=ro&immutable=1"}
	whole.Path = "/" + strings.TrimPrefix(filepath.ToSlash(files.Resolve(path)), "/")
	db, err := sql.Open("sqlite", whole.String())
	if err != nil {
		return err
	}
	defer db.Close()
	var application, format uint32
	err = db.QueryRow(`SELECT * FROM pragma_application_id, pragma_user_version`).Scan(&application, &format)
	if err != nil || application != applicationID {
		return fmt.Errorf("%s: this is not the store of a contest, or it is damaged", path)
	}
	if err := checkFormat(format); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func checkFormat(format uint32) error {
	if format > storeFormat {
		return fmt.Errorf("it has format %d, and this version of Stumper reads up to format %d: upgrade it",
			format, storeFormat)
	}
	return nil
}

// checkLocal refuses a folder in which SQLite's log would not be safe.
func checkLocal(dir string) error {
	if files.IsOnNetwork(dir) {
		return fmt.Errorf("%s is on a network file system, where a contest's store can be damaged: use a local disk", dir)
	}
	return nil
}
