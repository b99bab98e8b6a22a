//go:build browser

package webtest

import "testing"

// InBoth runs a test in Chromium and in Firefox, at the width of a desk.
func InBoth(t *testing.T, test func(t *testing.T, open func(path string) Browser)) {
	t.Run("Chromium", func(t *testing.T) { test(t, func(path string) Browser { return Open(t, path, Desk) }) })
	t.Run("Firefox", func(t *testing.T) { test(t, func(path string) Browser { return OpenInFirefox(t, path, Desk) }) })
}
