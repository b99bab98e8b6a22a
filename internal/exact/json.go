package exact

import (
	"encoding/json"
	"fmt"
)

// MarshalText writes a as String does, so that JSON carries it as a string.
func (a Rat) MarshalText() ([]byte, error) { return Append(nil, a), nil }

// UnmarshalText reads what Parse does.
func (a *Rat) UnmarshalText(text []byte) error {
	value, err := Parse(string(text))
	if err != nil {
		return fmt.Errorf("%.40q: %w", text, err)
	}
	*a = value
	return nil
}

// UnmarshalJSON reads a string, or a number without an exponent, exactly as it is written.
func (a *Rat) UnmarshalJSON(data []byte) error {
	var text *string
	switch err := json.Unmarshal(data, &text); {
	case err != nil:
		return a.UnmarshalText(data)
	case text == nil: // null changes nothing, as for every type
		return nil
	}
	return a.UnmarshalText([]byte(*text))
}
