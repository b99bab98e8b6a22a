package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

const jsonLimit = 1 << 30

// ErrDamaged is returned for a file that is not the JSON it should be.
var ErrDamaged = errors.New("damaged")

// ReadVersioned reads a JSON object whose "format" is at most the given one.
func ReadVersioned[T any](path string, format int) (value T, err error) {
	content, err := text.ReadFile(path, jsonLimit)
	if err != nil {
		return value, err
	}
	var head struct{ Format int }
	switch err := json.Unmarshal([]byte(content), &head); {
	case err != nil:
		return value, fmt.Errorf("%s is %w: %w", path, ErrDamaged, err)
	case head.Format > format:
		return value, fmt.Errorf("%s has format %d, and this version of Stumper reads up to format %d: upgrade it",
			path, head.Format, format)
	case head.Format < 1:
		return value, fmt.Errorf("%s is %w: it names no format", path, ErrDamaged)
	}
	if err := json.Unmarshal([]byte(content), &value); err != nil {
		return value, fmt.Errorf("%s is %w: %w", path, ErrDamaged, err)
	}
	return value, nil
}

// WriteJSON writes a value for people and diff to read.
func WriteJSON[T any](path string, value T) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return WriteSync(path, append(data, '\n'))
}

// ReadLines reads a file of one JSON value a line. A missing file has none. A last
// line that was cut short is left out, as it was never committed.
func ReadLines[T any](path string) ([]T, error) {
	content, err := text.ReadFile(path, jsonLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var values []T
	number := 0
	for line := range strings.Lines(content) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		var value T
		if err := json.Unmarshal([]byte(line), &value); err == nil {
			values = append(values, value)
		} else if strings.HasSuffix(line, "\n") {
			return nil, fmt.Errorf("%s: line %d is %w: %w", path, number, ErrDamaged, err)
		}
	}
	return values, nil
}

// Log is a file of one JSON value a line that only grows.
type Log[T any] struct{ file *os.File }

// WriteLines makes a file hold just the given values, one a line. It leaves one alone that does.
func WriteLines[T any](path string, values []T) error {
	var want bytes.Buffer
	for _, value := range values {
		if err := json.NewEncoder(&want).Encode(value); err != nil {
			return err
		}
	}
	if have, err := os.ReadFile(path); err == nil && bytes.Equal(have, want.Bytes()) {
		return nil
	}
	return WriteSync(path, want.Bytes())
}

// OpenLog makes the file hold just the given values, and opens it for more.
func OpenLog[T any](path string, values []T) (*Log[T], error) {
	if err := WriteLines(path, values); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	return &Log[T]{file}, nil
}

// AppendSync returns once the line is on the disk.
func (l *Log[T]) AppendSync(value T) error {
	if err := l.Append(value); err != nil {
		return err
	}
	return l.file.Sync()
}

// Append adds a line, and does not wait for the disk.
func (l *Log[T]) Append(value T) error { return json.NewEncoder(l.file).Encode(value) }

// Close closes the file.
func (l *Log[T]) Close() error { return l.file.Close() }

// WithFields returns the JSON of a struct that has some field, with more fields after its own.
func WithFields[T any](value T, more map[string]json.RawMessage) ([]byte, error) {
	object, err := json.Marshal(value)
	if err != nil || len(more) == 0 {
		return object, err
	}
	rest, err := json.Marshal(more)
	if err != nil {
		return nil, err
	}
	return slices.Concat(object[:len(object)-1], []byte(","), rest[1:]), nil
}
