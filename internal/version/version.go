// Package version holds the program's version.
package version

import "golang.org/x/mod/semver"

// Current is recorded in each corpus, as a seed reproduces a corpus within one
// version only. Raise it with any change to what a seed gives.
const Current = "1.3.0"

// Before reports whether version a is older than b. What is no version is older than all.
func Before(a, b string) bool { return semver.Compare("v"+a, "v"+b) < 0 }
