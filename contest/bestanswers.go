package contest

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
)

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

// bestAnswers has the best answers up to some time. It only moves forwards.
type bestAnswers struct {
	best map[problemID]map[teamID]entry
	// last is the last answer that was read. Answers are numbered in the order of their times.
	last int64
}

func (l *bestAnswers) advance(ctx context.Context, c *Contest, until instant) error {
	const query = `SELECT id, team, problem, resemblance, size FROM answers WHERE id > ? AND accepted < ? ORDER BY id`
	return c.each(ctx, query, l.scan, l.last, int64(until))
}

func (l *bestAnswers) scan(rows *sql.Rows) error {
	var answer, team, id, resemblance, size int64 // plain types are scanned without reflection
	if err := rows.Scan(&answer, &team, &id, &resemblance, &size); err != nil {
		return err
	}
	if l.best == nil {
		l.best = map[problemID]map[teamID]entry{}
	}
	e := entry{teamID(team), millionths(resemblance), int(size), answer}
	p := problemID(id)
	if l.best[p] == nil {
		l.best[p] = map[teamID]entry{}
	}
	if old, had := l.best[p][e.team]; !had || compareEntries(e, old) < 0 {
		l.best[p][e.team] = e
	}
	l.last = answer
	return nil
}

func (l *bestAnswers) ranking(p problemID) []entry {
	return slices.SortedFunc(maps.Values(l.best[p]), compareEntries)
}

// bestAnswersOf has the answers to some problems, which are in the order of their ids, before a time.
func (c *Contest) bestAnswersOf(ctx context.Context, problems []problem, at Unix) (l bestAnswers, err error) {
	const query = `SELECT id, team, problem, resemblance, size FROM answers WHERE problem BETWEEN ? AND ? AND accepted < ?`
	if len(problems) > 0 {
		err = c.each(ctx, query, l.scan, int64(problems[0].id), int64(problems[len(problems)-1].id), int64(at.instant()))
	}
	return l, err
}
