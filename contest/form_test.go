package contest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAFormIsTakenUpToItsLimits(t *testing.T) {
	const encoded, multipart = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
	parts := func(n int) string {
		return strings.Repeat("--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n", n) + "--b--\r\n"
	}
	for name, c := range map[string]struct {
		sort, body string
		isTaken    bool
	}{
		"the most parts": {multipart, parts(maxParts), true},
		"one part more":  {multipart, parts(maxParts + 1), false},
		"the most bytes": {encoded, strings.Repeat("a", maxBody), true},
		"one byte more":  {encoded, strings.Repeat("a", maxBody+1), false},
	} {
		r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(c.body))
		r.Header.Set("Content-Type", c.sort)
		if _, err := readForm(httptest.NewRecorder(), r); (err == nil) != c.isTaken {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
