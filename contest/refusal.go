package contest

import (
	"errors"
	"fmt"
	"html"
	"net/http"

	"github.com/stumper/stumper/contest/internal/wire"
)

// refusal is an answer of no, with its status.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

var (
	errNoKey     = refusal{http.StatusForbidden, "Invalid API key."}
	errNoGzip    = refusal{http.StatusBadRequest, "Accept-Encoding: gzip is required for API requests"}
	errOver      = refusal{http.StatusForbidden, wire.Over}
	errTooFast   = refusal{http.StatusTooManyRequests, wire.TooFast}
	errTooMany   = refusal{http.StatusTooManyRequests, wire.TooMany}
	errTooLarge  = refusal{http.StatusRequestEntityTooLarge, "Request Entity Too Large"}
	errNoProblem = refusal{http.StatusNotFound, "Problem not found."}
	errMissed    = refusal{http.StatusForbidden, wire.MissedTime}

	errProblemID   = refusal{http.StatusBadRequest, "Invalid problem_id."}
	errOwnProblem  = refusal{http.StatusForbidden, "Can not submit a solution to an own problem."}
	errPublishTime = refusal{http.StatusForbidden, wire.InvalidTime}
	errTimeTaken   = refusal{http.StatusConflict, "Nothing was changed: what your team has set for that time is not " +
		"what this page showed. The times are now up to date, so choose again."}
)

// How the refusal of a text starts.
const invalidSolution, invalidProblem = "Invalid solution spec: ", "Invalid problem spec: "

func invalidSpec(why error) error {
	return refusal{http.StatusBadRequest, invalidSolution + why.Error()}
}

// refusalOf tells the organiser of a failure, and the team only that there was one.
func (s *server) refusalOf(r *http.Request, err error) refusal {
	if known, ok := errors.AsType[refusal](err); ok {
		return known
	}
	if r.Context().Err() == nil {
		s.warn(fmt.Errorf("%s %q: %w", r.Method, r.URL.Path, err))
	}
	return refusal{http.StatusInternalServerError, "Internal Server Error"}
}

func (s *server) failInJSON(c call, err error) {
	no := s.refusalOf(c.r, err)
	data, _ := wire.Encode(wire.Status{Error: no.message}) // strings always encode
	c.w.Header().Set("Content-Type", "application/json")
	c.w.WriteHeader(no.status)
	_, _ = c.w.Write(data) // the client has gone
}

func (s *server) failInHTML(w http.ResponseWriter, r *http.Request, err error) {
	no := s.refusalOf(r, err)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(no.status)
	fmt.Fprintf(w, "<!DOCTYPE html>\n<title>Error: %d</title>\n<pre>%s</pre>\n", no.status, html.EscapeString(no.message))
}
