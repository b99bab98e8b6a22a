package contest

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/view"
)

// outcome is what a page shows under its form.
type outcome struct {
	Class cellClass `json:"class,omitempty"`
	// Words follow those of a refusal, if there is one.
	Words   string     `json:"words"`
	Picture *view.View `json:"picture"`
}

// submitFromPage is a submission like any other, but for its reply.
func (t *site) submitFromPage(c call) (o outcome, err error) {
	if !t.settings.isRunning(c.now) {
		return o, errOver
	}
	var j judged
	refused := t.receive(c, func(sub submission) (err error) {
		if err := requireText(sub, "solution_spec", "answer"); err != nil {
			return err
		}
		j, err = t.answer(sub)
		return err
	})
	if isJudged := j.verdict.Valid || j.verdict.Reason != ""; !isJudged || j.verdict.Valid && refused != nil {
		return o, refused
	}
	var best millionths
	_ = t.renderInTurn(c, func(ctx context.Context) error { // the verdict stands without these
		o.Picture = pictureOf(j.problem, j.text, j.verdict.Valid)
		const query = `SELECT coalesce(max(resemblance), 0) FROM answers WHERE problem = ? AND team = ?`
		return t.db.QueryRowContext(ctx, query, j.row.id, c.team).Scan(&best)
	})
	var own millionths
	if j.verdict.Valid {
		own = j.row.resemblanceOf(j.verdict)
		o.Class, o.Words = classOf(own), t.settings.Rule.verdictWords(j, own)
	}
	if best > own {
		o.Words = strings.TrimSpace(o.Words + " Your best answer to this problem still counts: " + best.String() + ".")
	}
	return o, refused
}

func requireText(sub submission, field, noun string) error {
	content, err := sub.text(field)
	if err == nil && strings.TrimSpace(content) == "" {
		return refusal{http.StatusBadRequest, "The " + noun + " is empty: paste it, or choose its file."}
	}
	return err
}

func classOf(resemblance millionths) cellClass {
	if resemblance == exact {
		return exactCell
	}
	return partialCell
}

func (r Rule) verdictWords(j judged, resemblance millionths) string {
	words := fmt.Sprintf("Your answer to problem %d is exact.", j.row.id)
	if resemblance < exact {
		words = fmt.Sprintf("Your answer to problem %d is valid, but not exact: %s.", j.row.id, j.verdict.Summary)
	}
	return words + " It earns " + r.pointsWords(j.row, resemblance) + "."
}

// pointsWords tells nothing of other teams' answers, which only a snapshot may.
func (r Rule) pointsWords(p problem, resemblance millionths) string {
	alone, _ := r.points(p, []entry{{resemblance: resemblance}})
	switch {
	case alone[0] == 0:
		return "no points"
	case r == Rule2016:
		return fmt.Sprintf("up to %.2f points, shared with other teams", alone[0])
	case resemblance == exact:
		return fmt.Sprintf("%d points", kind.ExactPoints)
	}
	return fmt.Sprintf("%.2f of %d points", alone[0], kind.ExactPoints)
}

func (t *site) setFromPage(c call) (o outcome, err error) {
	if c.now >= t.settings.End.instant() {
		return o, errOver
	}
	var p newProblem
	err = t.receive(c, func(sub submission) (err error) {
		if err := requireText(sub, "solution_spec", "solution"); err != nil {
			return err
		}
		p, err = t.setProblem(sub)
		return err
	})
	if err != nil {
		return o, err
	}
	sent, _ := t.sentTo(c, p.problem, p.key.hash) // it is set, even without a picture
	words := fmt.Sprintf("It will be published as problem %d at %v. Until then you may replace it.", p.id, p.publishTime)
	if p.isRepeat {
		words = fmt.Sprintf("Your team has set this already, as problem %d at %v, so nothing was changed.", p.id,
			p.publishTime)
	}
	return outcome{exactCell, words, sent.Picture}, nil
}
