package tangram

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// object is a JSON object whose fields have not been read.
type object map[string]json.RawMessage

// unknownProblemFields refuses a list under a name like that of a field which is missing, and notes other
// unknown fields.
func unknownProblemFields(content string) (notes []string, err error) {
	var fields object
	_ = json.Unmarshal([]byte(content), &fields) // it has been read as an object already
	for _, name := range fields.unknown("shape", "holes", "pieces") {
		meant := nearestField(name, fields.missing("shape", "holes", "pieces")...)
		if meant != "" && strings.HasPrefix(string(fields[name]), "[") {
			return nil, fmt.Errorf("there is no field %s: write %q", text.Quote(name), meant)
		}
		notes = append(notes, fmt.Sprintf("the unknown field %s is ignored", text.Quote(name)))
	}
	return notes, nil
}

// unknownAnswerFields refuses a field that seems meant to move a piece, and returns the other unknown ones.
func unknownAnswerFields(answer string) (ignored []string, err error) {
	var entries []object
	_ = json.Unmarshal([]byte(answer), &entries) // it has been read as a list of objects already
	for i, fields := range entries {
		for _, name := range fields.unknown("flip", "rotate", "translate") {
			if meant := nearestField(name, "flip", "rotate", "translate"); meant != "" {
				return nil, fmt.Errorf("piece %d has the unknown field %s: only flip, rotate and translate move a piece",
					i, text.Quote(name))
			}
			ignored = append(ignored, text.Quote(name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(ignored))), nil
}

// unknown and missing ignore case, as the reader of JSON does.
func (o object) unknown(known ...string) []string {
	isKnown := func(name string) bool { return slices.Contains(known, strings.ToLower(name)) }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o)), isKnown)
}

func (o object) missing(known ...string) []string {
	for name := range o {
		known = slices.DeleteFunc(known, func(field string) bool { return strings.EqualFold(field, name) })
	}
	return known
}

// nearestField returns the field that a name has the stem of, or is one slip of the keys from.
func nearestField(name string, fields ...string) string {
	const stem = 4
	name = strings.ToLower(strings.TrimSpace(name))
	for _, field := range fields {
		if strings.Contains(name, field[:stem]) || isOneTypo(name, field) {
			return field
		}
	}
	return ""
}

// isOneTypo reports whether two words differ by one letter more, less or other, or by two that are swapped.
func isOneTypo(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	isSwap := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return isSwap || max(len(a), len(b)) <= 1
}
