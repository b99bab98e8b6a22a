package contest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stumper/stumper/kind"
)

func FuzzSubmit(f *testing.F) {
	f.Add("", "problem_id=1&publish_time=1470366000&solution_spec="+url.QueryEscape(strip(40)), true)
	f.Add(`multipart/form-data; boundary="b=1"`,
		parts("name=problem_id", "1", "name=solution_spec; filename=a", flat), false)
	h := newHost(f, easyCorpus(f, "origami", 1), unlimited())
	key := h.team("Ada")
	f.Fuzz(func(t *testing.T, contentType, body string, poses bool) {
		path := map[bool]string{false: "/api/solution/submit", true: "/api/problem/submit"}[poses]
		r, w := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
		r.Header = http.Header{"X-Api-Key": {key}, "Accept-Encoding": {"gzip"}, "Content-Type": {contentType}}
		if h.ServeHTTP(w, r); w.Code >= 500 {
			t.Errorf("got %d", w.Code)
		}
	})
}

// FuzzRoutes asks for any address, of a contest of each kind that is under way. Each may refuse, but none may fail.
func FuzzRoutes(f *testing.F) {
	type entrant struct {
		*host
		key string
	}
	var entrants []entrant
	for i, name := range []kind.Name{"origami", "box", "tetromino", "tangram"} {
		problems := easyCorpus(f, name, 1)
		problem, answer, _ := problems.Read(kindOf(problems), problems.Entries[0])
		h := newHost(f, problems, unlimited())
		key := h.team("Ada")
		h.answer(key, 1, answer)
		h.goTo((start + 2*hour).instant())
		entrants = append(entrants, entrant{h, key})

		form := url.Values{
			"problem_id": {"1"}, "publish_time": {fmt.Sprint(int64(start + 4*hour))},
			"problem_spec": {problem}, "solution_spec": {answer},
		}
		for _, address := range []string{"/submit", "/set", "/api/solution/submit", "/api/problem/submit"} {
			f.Add(uint8(i), address, form.Encode())
		}
	}
	for _, address := range []string{
		"/?page=1", "/standings?at=1470358800&page=2", "/standings.csv?at=0", "/pictures/1", "/problems/1",
		"/problem?id=1", "/team.json?problem=1&before=9", "/team/answers/1", "/team/problems/1", "/clock", "/team/",
		"/rules.txt", "/contest.json", "/api/hello", "/api/snapshot/list", "/api/blob/" + strings.Repeat("0", 40),
	} {
		f.Add(uint8(0), address, "")
	}
	f.Fuzz(func(t *testing.T, which uint8, address, body string) {
		e := entrants[int(which)%len(entrants)]
		method := http.MethodGet
		if body != "" {
			method = http.MethodPost
		}
		r, err := http.NewRequestWithContext(t.Context(), method, "http://contest"+address, strings.NewReader(body))
		if err != nil {
			return
		}
		r.Header = http.Header{"X-Api-Key": {e.key}, "Accept-Encoding": {"gzip"}}
		w := httptest.NewRecorder()
		e.ServeHTTP(w, r)
		if w.Code >= http.StatusInternalServerError {
			t.Errorf("got %d: %s", w.Code, w.Body)
		}
	})
}
