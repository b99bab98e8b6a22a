package contest

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
	"net/http"
	"slices"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/kind/view"
)

// teamRecord is what a team has sent, up to this moment. It tells nothing of any other team.
type teamRecord struct {
	Name string `json:"name"`
	// Best has the best answer to each problem, and Points their sum, under a rule by which that is known.
	Best   []listedAnswer `json:"best"`
	Points *float64       `json:"points"`
	// Standing is the team's in the latest public standings, which are those of the time At. It is nil before any.
	Standing *Standing `json:"standing"`
	At       Unix      `json:"at"`
	// Answers has the latest first. If HasMore, the rest are asked for by the id of the last.
	Answers  []listedAnswer     `json:"answers"`
	HasMore  bool               `json:"hasMore"`
	Problems []wire.TeamProblem `json:"problems"`
}

type listedAnswer struct {
	ID      int64     `json:"id"`
	Problem problemID `json:"problem"`
	Time    Unix      `json:"time"`
	Class   cellClass `json:"class"`
	Verdict string    `json:"verdict"`

	resemblance millionths
}

// teamRecord lists the answers before the id "before", and to the one "problem", if the address gives those.
func (t *site) teamRecord(c call) (record teamRecord, err error) {
	const listed = 50
	before, _ := integer(c.r.URL.Query().Get("before"))
	only, _ := integer(c.r.URL.Query().Get("problem"))
	err = t.renderInTurn(c, func(ctx context.Context) error {
		const from = `a.id, a.problem, a.accepted / 1000, p.key_size FROM answers a JOIN problems p ON p.id = a.problem
			WHERE a.team = ?1 AND a.problem BETWEEN ?2 AND ?3 `
		chosen := []int64{int64(c.team), only, cmp.Or(only, math.MaxInt64), cmp.Or(before, math.MaxInt64), listed + 1}
		var bestErr, answersErr, problemsErr error
		// SQLite takes the other columns from the row that has the maximum.
		record.Best, bestErr = t.listAnswers(ctx, `SELECT max(a.resemblance), `+from+`GROUP BY a.problem`, chosen[:3])
		record.Answers, answersErr = t.listAnswers(ctx,
			`SELECT a.resemblance, `+from+`AND a.id < ?4 ORDER BY a.id DESC LIMIT ?5`, chosen)
		record.Problems, problemsErr = t.problemsOf(ctx, c.team)
		name, nameErr := t.nameOf(ctx, c.team)
		record.Name, record.At = name, t.shownAt(t.latest())
		standings, standingsErr := t.standingsOf(ctx, record.At)
		if i := slices.IndexFunc(standings, func(s Standing) bool { return s.Username == c.team.String() }); i >= 0 {
			record.Standing = &standings[i]
		}
		return errors.Join(bestErr, answersErr, problemsErr, nameErr, standingsErr)
	})
	if record.HasMore = len(record.Answers) > listed; record.HasMore {
		record.Answers = record.Answers[:listed]
	}
	if t.settings.Rule == Plain {
		record.Points = new(0.0)
		for _, a := range record.Best {
			points, _ := Plain.points(problem{}, []entry{{resemblance: a.resemblance}})
			*record.Points += points[0]
		}
	}
	return record, err
}

func (t *site) listAnswers(ctx context.Context, query string, numbers []int64) ([]listedAnswer, error) {
	answers := []listedAnswer{}
	err := t.each(ctx, query, func(rows *sql.Rows) error {
		var a listedAnswer
		var p problem
		err := rows.Scan(&a.resemblance, &a.ID, &a.Problem, &a.Time, &p.keySize)
		a.Class = classOf(a.resemblance)
		a.Verdict = a.resemblance.String() + ", " + t.settings.Rule.pointsWords(p, a.resemblance)
		answers = append(answers, a)
		return err
	}, numbers...)
	return answers, err
}

// sentText is an answer, or the solution of a team's own problem.
type sentText struct {
	Text    string     `json:"text"`
	Picture *view.View `json:"picture"`
}

func (t *site) sentAnswer(c call) (sentText, error) {
	return t.sent(c, `SELECT problem, hash FROM answers WHERE id = ? AND team = ?`)
}

func (t *site) sentProblem(c call) (sentText, error) {
	return t.sent(c, `SELECT id, key_hash FROM problems WHERE id = ? AND owner = ?`)
}

// sent takes a query for a problem and a text, by the id in the address and by the team.
func (t *site) sent(c call, query string) (sentText, error) {
	ctx := c.r.Context()
	id, _ := integer(c.r.PathValue("id")) // nothing has the id 0
	var p problem
	var hash wire.Hash
	err := t.db.QueryRowContext(ctx, query, id, c.team).Scan(&p.id, &hash)
	if errors.Is(err, sql.ErrNoRows) {
		return sentText{}, refusal{http.StatusNotFound, "Your team has not sent that."}
	} else if err != nil {
		return sentText{}, err
	}
	if err := p.scan(t.db.QueryRowContext(ctx, `SELECT `+problemColumns+` FROM problems WHERE id = ?`, p.id)); err != nil {
		return sentText{}, err
	}
	return t.sentTo(c, p, hash)
}

// sentTo returns a text that the team has sent for a problem.
func (t *site) sentTo(c call, row problem, hash wire.Hash) (sent sentText, err error) {
	err = t.renderInTurn(c, func(ctx context.Context) error {
		b, blobErr := t.blobFor(ctx, c.team, hash)
		p, problemErr := t.parsed(ctx, row)
		if err := errors.Join(blobErr, problemErr); err != nil {
			return err
		}
		sent.Text, err = b.text()
		sent.Picture = pictureOf(p, sent.Text, true)
		return err
	})
	return sent, err
}
