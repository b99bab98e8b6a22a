package contest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// teamID is a team's username, as a number.
type teamID int64

const (
	organiser teamID = 1
	// firstTeam follows the ten organisers of 2016.
	firstTeam teamID = 11

	longestName = 32
)

func (id teamID) String() string { return strconv.FormatInt(int64(id), 10) }

// AddTeam returns the new team's key, of which the store keeps only a hash.
func (c *Contest) AddTeam(ctx context.Context, name string) (key string, err error) {
	return c.issueKey(ctx, name, false)
}

// ReplaceKey returns a new key for a team. Its old one stops working at once.
func (c *Contest) ReplaceKey(ctx context.Context, name string) (key string, err error) {
	return c.issueKey(ctx, name, true)
}

func (c *Contest) issueKey(ctx context.Context, name string, replaces bool) (key string, err error) {
	name = norm.NFC.String(strings.TrimSpace(name))
	switch {
	case c.db == nil:
		return "", errNotOpen
	case text.NameKey(name) == "" || utf8.RuneCountInString(name) > longestName || text.Printable(name) != name:
		return "", fmt.Errorf("a team's name must have 1 to %d characters, some of them visible, and none that reverses "+
			"the direction of the text",
			longestName)
	}
	err = transact(ctx, c.db, func(tx *sql.Tx) error {
		id, next, err := findTeam(tx, name)
		switch {
		case err != nil:
			return err
		case id == 0 && replaces:
			return fmt.Errorf("there is no team %s", text.Quote(name))
		case id != 0 && !replaces:
			return setting.Errorf("there is a team %s already. {new-key} replaces its key", text.Quote(name))
		case id == 0:
			id = next
		}
		var secret [16]byte
		_, _ = rand.Read(secret[:]) // it never fails
		key = fmt.Sprintf("%d-%x", id, secret)
		sum := sha256.Sum256([]byte(key))
		_, err = tx.Exec(`INSERT INTO teams VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET key_sha256 = ?3`,
			id, name, sum[:], c.instant())
		return err
	})
	if err != nil {
		return "", err
	}
	return key, nil
}

// findTeam returns the team of that very name, or else one whose name looks the same, or zero. It also
// returns the id for a new team.
func findTeam(tx *sql.Tx, name string) (found, next teamID, err error) {
	rows, err := tx.Query(`SELECT id, name FROM teams ORDER BY id`)
	if err != nil {
		return 0, 0, err
	}
	defer rows.Close()
	next, key := firstTeam, text.NameKey(name)
	for rows.Next() {
		var id teamID
		var other string
		if err := rows.Scan(&id, &other); err != nil {
			return 0, 0, err
		}
		if next = id + 1; other == name || found == 0 && text.NameKey(other) == key {
			found = id
		}
	}
	return found, next, rows.Err()
}

// teamOf returns errNoKey for a key that no team has.
func (c *Contest) teamOf(ctx context.Context, key string) (teamID, error) {
	username, _, _ := strings.Cut(key, "-")
	id, _ := strconv.ParseInt(username, 10, 64) // no team has the id 0
	var want []byte
	err := c.db.QueryRowContext(ctx, `SELECT key_sha256 FROM teams WHERE id = ?`, id).Scan(&want)
	sum := sha256.Sum256([]byte(key))
	if errors.Is(err, sql.ErrNoRows) || err == nil && subtle.ConstantTimeCompare(sum[:], want) != 1 {
		return 0, errNoKey
	}
	return teamID(id), err
}
