package studio

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/serve"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// Limits on a request. The largest design takes a tenth of the bytes.
const (
	maxRequest = 256 << 10
	maxPoints  = 2000
	maxTitle   = 200
	// maxCoordinate is past that of any board.
	maxCoordinate = 1e9
)

// request has the fields of all actions.
type request struct {
	Kind   kind.Name   `json:"kind"`
	Design kind.Design `json:"design"`

	Tool   kind.ToolName `json:"tool"`
	Points [][2]float64  `json:"points"`
	Reach  float64       `json:"reach"`
	// IsPreview asks for the gesture to be shown only.
	IsPreview bool `json:"preview"`

	Title string    `json:"title"`
	ID    corpus.ID `json:"id,omitempty"`
	// SaveID tells a save that is asked for again, after a reload, from a new one.
	SaveID string `json:"saveID,omitempty"`
}

// reply is one line of JSON. Only a search sends several.
type reply struct {
	// Error is a plain message. The page then keeps the design that it has.
	Error   string       `json:"error,omitempty"`
	Design  *kind.Design `json:"design,omitempty"`
	View    *view        `json:"view,omitempty"`
	Overlay []shape      `json:"overlay,omitempty"`
	Next    string       `json:"next,omitempty"`
	Verdict *verdict     `json:"verdict,omitempty"`
	Message string       `json:"message,omitempty"`
	Shelf   *puzzleList  `json:"shelf,omitempty"`
	// Title is that of a puzzle that was opened.
	Title *string `json:"title,omitempty"`
}

// call is a request, with its kind and a way to answer it.
type call struct {
	request
	kind keepsOpened
	send func(reply)
}

type action func(context.Context, call) error

func (s *studio) handler(act action) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		send := func(line reply) {
			if err := json.NewEncoder(w).Encode(line); err == nil {
				_ = http.NewResponseController(w).Flush() // the browser has gone
			}
		}
		c, status, err := s.read(w, r)
		if err == nil {
			c.send = send
			err = act(r.Context(), c) // its refusal is a reply like any other, as a browser logs a bad status
		} else {
			w.WriteHeader(status)
		}
		if err != nil {
			send(reply{Error: setting.WithoutOut(err, "folder for the studio").Error()})
		}
	})
}

func (s *studio) read(w http.ResponseWriter, r *http.Request) (c call, status int, err error) {
	err = json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&c.request)
	i := slices.IndexFunc(s.kinds, func(k keepsOpened) bool { return k.Describe().Name == c.Kind })
	isFar := func(p [2]float64) bool { return max(math.Abs(p[0]), math.Abs(p[1])) > maxCoordinate }
	switch {
	case serve.IsTooLarge(err):
		return c, http.StatusRequestEntityTooLarge, fmt.Errorf("a request may have %d bytes", maxRequest)
	case err != nil:
		err = fmt.Errorf("the request is not the JSON that the page sends: %w", err)
	case i < 0:
		err = fmt.Errorf("there is no kind %s", text.Quote(string(c.Kind)))
	case len(c.Points) > maxPoints || slices.ContainsFunc(c.Points, isFar) || c.Reach < 0 || c.Reach > maxCoordinate:
		err = fmt.Errorf("a gesture may have %d points, near the board", maxPoints)
	case len([]rune(c.Title)) > maxTitle:
		err = fmt.Errorf("a title may have %d characters", maxTitle)
	default:
		c.kind = s.kinds[i]
	}
	return c, http.StatusBadRequest, err
}

func (r request) gesture() kind.Gesture {
	g := kind.Gesture{Tool: r.Tool, Reach: r.Reach}
	for _, p := range r.Points {
		g.Points = append(g.Points, complex(p[0], p[1]))
	}
	return g
}
