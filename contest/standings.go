package contest

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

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
	var l bestAnswers
	if err := l.advance(ctx, c, until); err != nil {
		return nil, err
	}
	problems, err := c.published(ctx, c.settings.End)
	if err != nil {
		return nil, err
	}
	return c.standings(ctx, &l, problems, until, max(until, instant(at.UnixMilli())))
}

// standings scores the problems that were published before a time, for the teams that had joined by another.
func (c *Contest) standings(ctx context.Context, l *bestAnswers, problems []problem, at, joined instant,
) (Standings, error) {
	rows, places := Standings{}, map[teamID]int{}
	err := c.each(ctx, `SELECT id, name FROM teams WHERE joined <= ?`, func(row *sql.Rows) error {
		var id teamID
		var name string
		err := row.Scan(&id, &name)
		places[id] = len(rows)
		rows = append(rows, Standing{Username: id.String(), Name: name})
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

// Finality says whether standings can still change.
type Finality string

// The finalities.
const (
	Provisional Finality = "provisional"
	// Frozen standings leave out what was handed in after the freeze.
	Frozen Finality = "frozen"
	Final  Finality = "final"
)

// FinalityAt returns that of the true standings of a time.
func (s Settings) FinalityAt(at Unix) Finality {
	if at >= s.End {
		return Final
	}
	return Provisional
}

// WriteCSV ends each row with the time of the standings and their finality. It starts a name with ' if a
// spreadsheet could take it for a formula.
func (s Standings) WriteCSV(w io.Writer, at Unix, f Finality) error {
	rows := s.table(6, text.Cell)
	rows[0] = append(rows[0], "as at", "status")
	for i := 1; i < len(rows); i++ {
		rows[i] = append(rows[i], at.String(), string(f))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
