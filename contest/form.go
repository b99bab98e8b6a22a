package contest

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/serve"
	"github.com/stumper/stumper/internal/text"
)

const (
	maxBody = 8 << 20
	// maxParts is far more than the fields of any request.
	maxParts = 100
)

// form has the last value of each name. Parameters come from the body alone.
type form struct{ fields, files map[string]string }

func readForm(w http.ResponseWriter, r *http.Request) (form, error) {
	f, body := form{map[string]string{}, map[string]string{}}, http.MaxBytesReader(w, r.Body, maxBody)
	var err error
	if sort, options, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); strings.HasPrefix(sort, "multipart/") {
		err = f.readParts(multipart.NewReader(body, options["boundary"]))
	} else {
		err = f.readEncoded(body)
	}
	switch {
	case err == nil:
		return f, nil
	case serve.IsTooLarge(err):
		return f, errTooLarge
	case errors.Is(err, os.ErrDeadlineExceeded):
		return f, refusal{http.StatusRequestTimeout, "The request came too slowly."}
	}
	return f, refusal{http.StatusBadRequest, "The form is malformed: " + text.Clip(err.Error(), 100)}
}

func (f form) readEncoded(body io.Reader) error {
	var content strings.Builder
	if _, err := io.Copy(&content, body); err != nil {
		return err
	}
	values, _ := url.ParseQuery(content.String()) // a pair that cannot be read counts as not set
	for name, all := range values {
		f.fields[name] = all[len(all)-1]
	}
	return nil
}

func (f form) readParts(parts *multipart.Reader) error {
	for read := 0; ; read++ {
		part, err := parts.NextPart()
		switch {
		case err == io.EOF: // a form that is cut short has an error that wraps it
			return nil
		case err != nil:
			return err
		case read == maxParts:
			return errors.New("it has too many parts")
		}
		var content strings.Builder
		if _, err := io.Copy(&content, part); err != nil {
			return err
		}
		if part.FileName() == "" {
			f.fields[part.FormName()] = content.String()
		} else {
			f.files[part.FormName()] = content.String()
		}
	}
}

// text takes a field, or else a file.
func (f form) text(name string) (string, error) {
	for _, values := range []map[string]string{f.fields, f.files} {
		if value, isSet := values[name]; isSet {
			return value, nil
		}
	}
	return "", refusal{http.StatusBadRequest, name + " is not set."}
}

// integer takes one too large for any id or time as the largest there is.
func integer(typed string) (int64, bool) {
	n, err := strconv.ParseInt(strings.TrimSpace(typed), 10, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}
