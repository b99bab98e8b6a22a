package contest

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/internal/web/view"
)

// submitFromPage is a submission like any other, whose reply has a picture.
func (t *site) submitFromPage(w http.ResponseWriter, r *http.Request) {
	var drawn struct {
		wire.SolutionAccepted
		Summary string     `json:"summary"`
		Picture *view.View `json:"picture"`
	}
	c, err := t.callOf(w, r)
	if err == nil && !t.settings.isRunning(c.now) {
		err = refusal{http.StatusForbidden, t.settings.phase(t.latest())}
	}
	if err == nil {
		err = t.receive(c, func(sub submission) error {
			j, err := t.answer(sub)
			drawn.SolutionAccepted = j.SolutionAccepted
			drawn.Summary = j.verdict.Summary
			drawn.Picture = t.pictureOf(sub, j)
			return err
		})
	}
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		no := t.refusalOf(r, err)
		drawn.Error = no.message
		w.WriteHeader(no.status)
	}
	_ = json.NewEncoder(w).Encode(drawn) // the client has gone
}

// pictureOf returns nil if there is nothing to draw. It draws in the team's turn.
func (t *site) pictureOf(sub submission, j judged) (picture *view.View) {
	isJudged := j.verdict.Valid || j.verdict.Reason != ""
	if !isJudged || sub.turn.Acquire(sub.r.Context(), 1) != nil {
		return nil
	}
	defer sub.turn.Release(1)
	_ = t.renderLimit.run(sub.r.Context(), func(context.Context) error { // the verdict stands without a picture
		if v, isDrawn := view.OfAnswer(j.problem, j.text, j.verdict.Valid); isDrawn {
			picture = &v
		}
		return nil
	})
	return picture
}
