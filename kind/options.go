package kind

import (
	"maps"
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// OptionName is the name of a flag, without its dashes.
type OptionName string

// Values holds options as they were typed. A switch that is on has the value "true".
type Values map[OptionName]string

// HashPrefix starts the recorded value of an option that names a file: a corpus
// keeps the hash of the content, not the path.
const HashPrefix = "sha256:"

// Use is a set of the jobs that an option bears on.
type Use uint8

// The jobs. An option for Judging is part of the rules, and stays with a corpus.
const (
	Designing Use = 1 << iota
	Judging
	Scoring
)

// Option is a flag that only some kinds have.
type Option struct {
	Name OptionName
	// Usage has the name of the value in backquotes, unless the option is a Switch.
	Usage  string
	Switch bool
	Use    Use
}

// Int returns the value of a whole-number option, or fallback if it is not given.
func (v Values) Int(name OptionName, fallback, low, high int) (int, error) {
	typed, given := v[name]
	if !given {
		return fallback, nil
	}
	n, err := strconv.Atoi(typed)
	if err != nil || n < low || n > high {
		return 0, setting.Errorf("{%s} must be a whole number from %d to %d, not %q", name, low, high, typed)
	}
	return n, nil
}

// Share returns the value of an option from 0 to 1, or 0 if it is not given.
func (v Values) Share(name OptionName) (float64, error) {
	typed, given := v[name]
	if !given {
		return 0, nil
	}
	x, err := strconv.ParseFloat(typed, 64)
	if err != nil || !(0 <= x && x <= 1) {
		return 0, setting.Errorf("{%s} must be a number from 0 to 1, not %q", name, typed)
	}
	return x, nil
}

// On reports whether a switch is on.
func (v Values) On(name OptionName) bool { return v[name] == "true" }

// Accept returns an error if one of the values is for no option of the kind.
func (d Description) Accept(values Values) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.ContainsFunc(d.Options, func(o Option) bool { return o.Name == name }) {
			return setting.Errorf("{%s} makes no sense for the kind %s", name, d.Name)
		}
	}
	return nil
}

// For returns the values of the options that bear on a job.
func (d Description) For(use Use, values Values) Values {
	chosen := Values{}
	for _, option := range d.Options {
		if value, given := values[option.Name]; given && option.Use&use != 0 {
			chosen[option.Name] = value
		}
	}
	return chosen
}

// RuleFlags returns the flags that ask for a kind under some rules, as words for the shell.
func RuleFlags(name string, rules Values) string {
	flags := "--kind " + text.ShellWord(name)
	for _, option := range slices.Sorted(maps.Keys(rules)) {
		switch value := rules[option]; value {
		case "false":
		case "true":
			flags += " --" + string(option)
		default:
			flags += " --" + string(option) + " " + text.ShellWord(value)
		}
	}
	return flags
}
