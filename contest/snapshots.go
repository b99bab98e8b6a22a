package contest

import (
	"context"
	"database/sql"
	"encoding/json"
	"math"
	"sync"

	"github.com/stumper/stumper/contest/internal/wire"
)

// snapshotBuilder builds the snapshots, each as things stood at its time, however late that is done.
//
// It reads each answer once, so a snapshot costs the new answers and one pass over the rankings.
type snapshotBuilder struct {
	*Contest
	writer *writer

	building sync.Mutex // guards answers
	answers  bestAnswers

	mutex  sync.Mutex // guards listed, which only grows
	listed []wire.ListedSnapshot
}

func (c *snapshotBuilder) load(ctx context.Context) error {
	return c.each(ctx, `SELECT time, hash FROM snapshots ORDER BY time`, func(rows *sql.Rows) error {
		var s wire.ListedSnapshot
		err := rows.Scan(&s.Time, &s.Hash)
		c.listed = append(c.listed, s)
		return err
	})
}

func (c *snapshotBuilder) list() []wire.ListedSnapshot {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.listed
}

// next returns the time of the next snapshot. One that is served before its start gets an
// empty one first, as clients expect the list to have some.
func (c *snapshotBuilder) next() Unix {
	s, listed := c.settings, c.list()
	if len(listed) > 0 {
		last := Unix(listed[len(listed)-1].Time)
		return max(last.Add(s.Interval), s.Start)
	}
	now := min(Unix(c.now().Unix()), s.Start)
	first := s.tick(s.intervalsTo(now))
	if first > now { // intervals before the start are rounded towards it
		first = first.Add(-s.Interval)
	}
	return first
}

func (c *snapshotBuilder) isDue() bool { return c.next() <= min(c.settings.End, Unix(c.now().Unix())) }

// catchUp builds those that are due.
func (c *snapshotBuilder) catchUp(ctx context.Context) error {
	if !c.isDue() {
		return nil
	}
	c.building.Lock()
	defer c.building.Unlock()
	for c.isDue() {
		if err := c.build(ctx, c.next()); err != nil {
			return err
		}
	}
	return nil
}

func (c *snapshotBuilder) build(ctx context.Context, at Unix) error {
	c.writer.advanceTo(at.instant())
	if err := c.answers.advance(ctx, c.Contest, at.instant()); err != nil {
		return err
	}
	problems, err := c.published(ctx, at)
	if err != nil {
		return err
	}
	joined := at.instant()
	if at <= c.settings.Start { // it has no scores yet, and may as well list all who have joined since
		joined = math.MaxInt64
	}
	standings, err := c.standings(ctx, &c.answers, problems, at.instant(), joined)
	if err != nil {
		return err
	}
	shown, ranked := standings, c.answers
	if frozen := c.settings.shownAt(at); frozen < at {
		if shown, err = c.standingsOf(ctx, frozen); err != nil {
			return err
		}
		// Under the rule of 2016 a problem's worth depends on its ranking, so teams must go on seeing that.
		if c.settings.Rule != Rule2016 {
			if ranked, err = c.bestAnswersOf(ctx, problems, frozen); err != nil {
				return err
			}
		}
	}
	data, err := wire.Encode(snapshotOf(at, problems, ranked, shown))
	if err != nil {
		return err
	}
	return c.keep(at, blobOf(data), standings)
}

func snapshotOf(at Unix, problems []problem, ranked bestAnswers, shown Standings) wire.Snapshot {
	s := wire.Snapshot{Time: int64(at), Problems: []wire.Problem{}, Leaderboard: []wire.Score{}, Users: []wire.User{}}
	for _, p := range problems {
		ranking := make([]wire.Entry, 0, len(ranked.best[p.id]))
		for _, e := range ranked.ranking(p.id) {
			ranking = append(ranking, wire.Entry{Resemblance: e.resemblance.fraction(), Size: e.size})
		}
		s.Problems = append(s.Problems, wire.Problem{
			ID: int64(p.id), Owner: p.owner.String(), PublishTime: int64(p.publishTime), Hash: p.hash, Size: p.size,
			SolutionSize: p.keySize, Ranking: ranking,
		})
	}
	for _, row := range shown {
		s.Leaderboard = append(s.Leaderboard, wire.Score{Username: row.Username, Score: wire.Fraction(row.Score)})
		s.Users = append(s.Users, wire.User{Username: row.Username, DisplayName: row.Name})
	}
	return s
}

func (c *snapshotBuilder) keep(at Unix, b blob, standings Standings) error {
	written, err := json.Marshal(standings)
	if err != nil {
		return err
	}
	err = c.writer.do(func(tx *sql.Tx, _ instant) error {
		if err := b.insert(tx); err != nil {
			return err
		}
		_, err := tx.Exec(`INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)`, at, b.hash, string(written))
		return err
	})
	if err == nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.listed = append(c.listed, wire.ListedSnapshot{Time: int64(at), Hash: b.hash})
	}
	return err
}

// standingsOf returns the true standings of a snapshot.
func (c *Contest) standingsOf(ctx context.Context, at Unix) (s Standings, err error) {
	var written []byte
	if err := c.db.QueryRowContext(ctx, `SELECT standings FROM snapshots WHERE time = ?`, at).Scan(&written); err != nil {
		return nil, err
	}
	err = json.Unmarshal(written, &s)
	return s, err
}
