package contest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/view"
)

// pageReply is what a page's script gets for a call. With a refusal there may be a result too.
type pageReply[Result any] struct {
	Error string `json:"error,omitempty"`
	// Wait is how many milliseconds later the call is to be made again.
	Wait   tooEarly `json:"wait,omitempty"`
	Result Result   `json:"result,omitzero"`
}

// routeCall serves a call that needs a team's key. A refusal has the status 200, as a browser logs any other
// as a fault of the page.
func routeCall[Result any](t *site, pattern string, answer func(call) (Result, error)) {
	t.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		var reply pageReply[Result]
		c, err := t.callOf(w, r)
		if c.isFromPage = true; err == nil {
			reply.Result, err = answer(c)
		}
		status := http.StatusOK
		if err != nil && !errors.As(err, &reply.Wait) {
			no := t.refusalOf(r, err)
			reply.Error = t.plainWords(no, c.now)
			if no.status >= http.StatusInternalServerError {
				status = no.status
			}
		}
		sendJSON(w, status, reply)
	})
}

// plainWords says to a person what a refusal of the API says to a program.
func (t *site) plainWords(no refusal, now instant) string {
	s := t.settings
	switch no {
	case errNoKey:
		return "No team has this key. Copy it again, or ask the organiser for a new one."
	case errOver:
		if now < s.Start.instant() {
			return fmt.Sprintf("The contest starts at %v.", s.Start)
		}
		return fmt.Sprintf("The contest ended at %v, so nothing more is taken.", s.End)
	case errTooFast:
		return "Too many of your team's requests are waiting. Try again in a moment."
	case errTooMany:
		windows := int64(now-s.Start.instant())/s.Window.Duration().Milliseconds() + 1
		return fmt.Sprintf("Your team has used its %d submissions. It gets more at %v.",
			s.Quota, s.Start.Add(Seconds(windows)*s.Window))
	case errTooLarge:
		return fmt.Sprintf("That is too long: a request may have %d MiB.", maxBody>>20)
	case errNoProblem, errProblemID:
		return "No problem has that number. The page Problems lists those that are published."
	case errOwnProblem:
		return "This is your team's own problem, which only other teams may answer."
	case errPublishTime, errMissed:
		return "A problem can no longer be published at that time. Choose a later one."
	}
	if no.status >= http.StatusInternalServerError {
		return "The server has failed, and has told the organiser. Try again later."
	}
	if why, isInvalid := strings.CutPrefix(no.message, invalidSolution); isInvalid {
		return "Not valid: " + why + "."
	}
	if why, isInvalid := strings.CutPrefix(no.message, invalidProblem); isInvalid {
		return "The problem is not valid: " + why + "."
	}
	return no.message
}

// renderInTurn does a team's own work for a page. A team has one such job at a time, so it cannot hold up the others.
func (t *site) renderInTurn(c call, job func(context.Context) error) error {
	turn, leave, err := t.limiter.enter(c.team)
	if err != nil {
		return err
	}
	defer leave()
	if err := turn.Acquire(c.r.Context(), 1); err != nil {
		return err
	}
	defer turn.Release(1)
	return t.renderLimit.run(c.r.Context(), job)
}

// pictureOf returns nil if there is nothing to draw.
func pictureOf(p kind.Problem, answer string, isValid bool) *view.View {
	if v, isDrawn := view.OfAnswer(p, answer, isValid); isDrawn {
		return &v
	}
	return nil
}
