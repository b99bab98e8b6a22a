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
func AsFlags(err error) string {
	if m, ok := errors.AsType[message](err); ok {
		return strings.ReplaceAll(err.Error(), m.plain, m.flags)
	}
	return err.Error()
}
