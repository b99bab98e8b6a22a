package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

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
