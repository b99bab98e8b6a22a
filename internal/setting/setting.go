// Package setting words the errors that name a setting, once for Go programs and once for the command line.
package setting

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// message is an error in both wordings.
type message struct{ plain, flags string }

func (m message) Error() string { return m.plain }

// Errorf formats an error whose format has the names of settings in braces. Its text has
// the bare names, and "output path" for {out}. An argument may be an error that Errorf made.
func Errorf(format string, args ...any) error {
	flagArgs := slices.Clone(args)
	for i, arg := range args {
		if inner, ok := arg.(message); ok {
			flagArgs[i] = inner.flags
		}
	}
	return message{
		plain: fmt.Sprintf(strings.NewReplacer("{out}", "output path", "{", "", "}", "").Replace(format), args...),
		flags: fmt.Sprintf(strings.NewReplacer("{", "--", "}", "").Replace(format), flagArgs...),
	}
}

// AsFlags returns the text of an error with the settings that it names written as flags.
func AsFlags(err error) string { return withFlags(err.Error(), err) }

func withFlags(text string, err error) string {
	switch err := err.(type) { //nolint:errorlint // this walks the wrapped errors itself
	case message:
		return strings.Replace(text, err.plain, err.flags, 1)
	case interface{ Unwrap() error }:
		return withFlags(text, err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			text = withFlags(text, inner)
		}
	}
	return text
}

// WithoutOut words an error for a command that has flags, but takes its folder as an argument.
func WithoutOut(err error, folder string) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.ReplaceAll(AsFlags(err), "another --out", "another "+folder))
}
