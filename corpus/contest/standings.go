package contest

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/text"
)

// Standing is a team's row of the standings.
type Standing struct {
	// Place is shared by teams with the same score, to six decimals.
	Place    int     `json:"place"`
	Username string  `json:"username"`
	Name     string  `json:"display_name"`
	Score    float64 `json:"score"`
	// SetterPoints is the part of the score that its own problems have earned.
	SetterPoints float64 `json:"setter_points"`
	Exact        int     `json:"exact"`
	Partial      int     `json:"partial"`
}

// Standings has the best team first.
type Standings []Standing

// Standings returns the true ones, whatever the freeze, by all that was accepted before a time.
func (c *Contest) Standings(ctx context.Context, at time.Time) (Standings, error) {
	if c.db == nil {
		return nil, errNotOpen
	}
	until := min(instant(at.UnixMilli()), c.settings.End.instant())
	var l ledger
	if err := l.advance(ctx, c, until); err != nil {
		return nil, err
	}
	problems, err := c.published(ctx, c.settings.End)
	if err != nil {
		return nil, err
	}
	return c.standings(ctx, &l, problems, until, max(until, instant(at.UnixMilli())))
}

// entry is a team's best answer to a problem.
type entry struct {
	team        teamID
	resemblance millionths
	size        int
	answer      int64
}

// compareEntries puts the better first: the nearer, the smaller, the earlier.
func compareEntries(a, b entry) int {
	return cmp.Or(cmp.Compare(b.resemblance, a.resemblance), cmp.Compare(a.size, b.size), cmp.Compare(a.answer, b.answer))
}

// ledger has the best answers up to some time. It only moves forwards.
type ledger struct {
	best map[problemID]map[teamID]entry
	// last is the last answer that was read. Answers are numbered in the order of their times.
	last int64
}

func (l *ledger) advance(ctx context.Context, c *Contest, until instant) error {
	const query = `SELECT id, team, problem, resemblance, size FROM answers WHERE id > ? AND accepted < ? ORDER BY id`
	return c.each(ctx, query, l.scan, l.last, int64(until))
}

func (l *ledger) scan(rows *sql.Rows) error {
	var answer, team, id, resemblance, size int64 // plain types are scanned without reflection
	if err := rows.Scan(&answer, &team, &id, &resemblance, &size); err != nil {
		return err
	}
	if l.best == nil {
		l.best = map[problemID]map[teamID]entry{}
	}
	e, p := entry{teamID(team), millionths(resemblance), int(size), answer}, problemID(id)
	if l.best[p] == nil {
		l.best[p] = map[teamID]entry{}
	}
	if old, had := l.best[p][e.team]; !had || compareEntries(e, old) < 0 {
		l.best[p][e.team] = e
	}
	l.last = answer
	return nil
}

func (l *ledger) ranking(p problemID) []entry {
	return slices.SortedFunc(maps.Values(l.best[p]), compareEntries)
}

// The plain rule's points.
const plainExact, plainPartial = 100, 50

// points returns those of each entry of a ranking, and the setter's.
func (r Rule) points(p problem, ranking []entry) (solvers []float64, setter float64) {
	sharers, partial := 1.0, 0.0
	for _, e := range ranking {
		if e.resemblance == exact {
			sharers++
		} else {
			partial += float64(e.resemblance)
		}
	}
	forExact, forMillionth, setter := float64(plainExact), plainPartial/float64(exact), plainExact/sharers
	if r == Rule2016 {
		forExact, setter = float64(p.keySize)/sharers, float64(fold.SizeLimit-p.keySize)/sharers
		forMillionth = forExact / max(partial, 1)
	}
	for _, e := range ranking {
		if e.resemblance == exact {
			solvers = append(solvers, forExact)
		} else {
			solvers = append(solvers, forMillionth*float64(e.resemblance))
		}
	}
	return solvers, setter
}

// standings scores the problems that were published before a time, for the teams that had joined by another.
func (c *Contest) standings(ctx context.Context, l *ledger, problems []problem, at, joined instant) (Standings, error) {
	rows, places := Standings{}, map[teamID]int{}
	err := c.each(ctx, `SELECT id, name FROM teams WHERE joined <= ?`, func(row *sql.Rows) error {
		var id teamID
		var name string
		err := row.Scan(&id, &name)
		places[id], rows = len(rows), append(rows, Standing{Username: id.String(), Name: name})
		return err
	}, int64(joined))
	rowOf := func(team teamID) *Standing {
		if i, isListed := places[team]; isListed {
			return &rows[i]
		}
		return new(Standing) // the organiser's share is thrown away
	}
	for _, p := range problems {
		if p.publishTime.instant() >= at {
			continue
		}
		ranking := l.ranking(p.id)
		solvers, setter := c.settings.Rule.points(p, ranking)
		rowOf(p.owner).Score += setter
		rowOf(p.owner).SetterPoints += setter
		for i, e := range ranking {
			rowOf(e.team).count(e, solvers[i])
		}
	}
	rows.rank()
	return rows, err
}

func (s *Standing) count(e entry, points float64) {
	s.Score += points
	if e.resemblance == exact {
		s.Exact++
	} else if e.resemblance > 0 {
		s.Partial++
	}
}

// rank breaks a tie in the order by usernames as text, as the contest did.
func (s Standings) rank() {
	rounded := func(points float64) float64 { return math.Round(points*1e6) / 1e6 }
	for i := range s {
		s[i].Score, s[i].SetterPoints = rounded(s[i].Score), rounded(s[i].SetterPoints)
	}
	slices.SortFunc(s, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Username, b.Username))
	})
	for i := range s {
		s[i].Place = i + 1
		if i > 0 && s[i].Score == s[i-1].Score {
			s[i].Place = s[i-1].Place
		}
	}
}

func (s Standings) table(decimals int, name func(string) string) [][]string {
	rows := [][]string{{"place", "username", "team", "score", "as setter", "exact", "partial"}}
	for _, r := range s {
		rows = append(rows, []string{
			strconv.Itoa(r.Place), r.Username, name(r.Name), fmt.Sprintf("%.*f", decimals, r.Score),
			fmt.Sprintf("%.*f", decimals, r.SetterPoints), strconv.Itoa(r.Exact), strconv.Itoa(r.Partial),
		})
	}
	return rows
}

func (s Standings) String() string { return text.Table(s.table(2, text.Printable)) }

// WriteCSV starts a name with ' if a spreadsheet could take it for a formula.
func (s Standings) WriteCSV(w io.Writer) error {
	return csv.NewWriter(w).WriteAll(s.table(6, text.Cell))
}
