package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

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

// Log is a file of one JSON value a line that only grows. A nil Log keeps nothing, for work that has no folder.
type Log[T any] struct{ file *os.File }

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
	if err := l.Append(value); err != nil || l == nil {
		return err
	}
	return l.file.Sync()
}

// Append adds a line, and does not wait for the disk.
func (l *Log[T]) Append(value T) error {
	if l == nil {
		return nil
	}
	return json.NewEncoder(l.file).Encode(value)
}

// Close closes the file.
func (l *Log[T]) Close() error {
	if l == nil {
		return nil
	}
	return l.file.Close()
}
