package contest

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/stumper/stumper/contest/internal/wire"
)

func (s *server) teamState(c call) error {
	if err := s.limiter.admit(c.team, states, c.now); err != nil {
		return err
	}
	state, err := s.stateOf(c.r.Context(), c.team)
	if err != nil {
		return err
	}
	return reply(c, state)
}

func (c *Contest) stateOf(ctx context.Context, team teamID) (wire.TeamState, error) {
	state := wire.TeamState{Status: success, Answers: []wire.TeamAnswer{}, Problems: []wire.TeamProblem{}}
	state.Username = team.String()
	nameErr := c.db.QueryRowContext(ctx, `SELECT name FROM teams WHERE id = ?`, team).Scan(&state.DisplayName)
	// SQLite takes the other columns from the row that has the maximum.
	const answers = `SELECT problem, max(resemblance), size, accepted / 1000, hash
		FROM answers WHERE team = ? GROUP BY problem`
	answersErr := c.each(ctx, answers, func(rows *sql.Rows) error {
		var a wire.TeamAnswer
		var resemblance millionths
		err := rows.Scan(&a.ProblemID, &resemblance, &a.Size, &a.Time, &a.Hash)
		a.Resemblance = resemblance.fraction()
		state.Answers = append(state.Answers, a)
		return err
	}, int64(team))
	const problems = `SELECT id, publish_time, hash FROM problems WHERE owner = ? AND NOT replaced ORDER BY publish_time`
	problemsErr := c.each(ctx, problems, func(rows *sql.Rows) error {
		var p wire.TeamProblem
		err := rows.Scan(&p.ID, &p.PublishTime, &p.Hash)
		state.Problems = append(state.Problems, p)
		return err
	}, int64(team))
	return state, cmp.Or(nameErr, answersErr, problemsErr)
}
