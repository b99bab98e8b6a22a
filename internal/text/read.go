// Package text reads the text files that users hand in, and words the errors in them.
package text

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLarge is returned for a text past its limit.
var ErrTooLarge = errors.New("the file is too large")

// Read returns the text of r, which may be UTF-8 or, after a byte-order mark,
// UTF-16. Lines come back ending in \n. It reads no further than limit bytes of text.
func Read(r io.Reader, limit int) (string, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(data) > limit {
		return "", fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, limit>>20)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// ReadFile is Read for a file. Its errors name the file.
func ReadFile(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := Read(file, limit)
	if errors.Is(err, ErrTooLarge) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return content, err
}

// ReadProse is ReadFile for words that people will see. It refuses what would show as rubbish.
func ReadProse(path string, limit int) (string, error) {
	content, err := ReadFile(path, limit)
	if err == nil && (!utf8.ValidString(content) || strings.ContainsRune(content, 0)) {
		return "", fmt.Errorf("%s is not plain text in UTF-8: save it as that", path)
	}
	return content, err
}
