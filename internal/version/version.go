// Package version holds the program's version.
package version

// Current is recorded in each corpus, as a seed reproduces a corpus within one
// version only. Raise it with any change to what a seed gives.
const Current = "1.0.0"
