package contest

import (
	"context"
	"database/sql"
	"errors"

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
	name, nameErr := c.nameOf(ctx, team)
	problems, problemsErr := c.problemsOf(ctx, team)
	state := wire.TeamState{
		Status: success, User: wire.User{Username: team.String(), DisplayName: name},
		Answers: []wire.TeamAnswer{}, Problems: problems,
	}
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
	return state, errors.Join(nameErr, answersErr, problemsErr)
}

func (c *Contest) nameOf(ctx context.Context, team teamID) (name string, err error) {
	err = c.db.QueryRowContext(ctx, `SELECT name FROM teams WHERE id = ?`, team).Scan(&name)
	return name, err
}

// problemsOf lists those that a team has set, also the ones that are yet to be published.
func (c *Contest) problemsOf(ctx context.Context, team teamID) ([]wire.TeamProblem, error) {
	const query = `SELECT id, publish_time, hash FROM problems WHERE owner = ? AND NOT replaced ORDER BY publish_time`
	problems := []wire.TeamProblem{}
	err := c.each(ctx, query, func(rows *sql.Rows) error {
		var p wire.TeamProblem
		err := rows.Scan(&p.ID, &p.PublishTime, &p.Hash)
		problems = append(problems, p)
		return err
	}, int64(team))
	return problems, err
}
