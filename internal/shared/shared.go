// Package shared has what the tests of several packages use. It finds the contest data, which is
// other people's, and lives in a folder named shared beside the checkout.
package shared

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a shared file, and skips the test if it is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for root != filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		root = filepath.Dir(root)
	}
	path := filepath.Join(root, "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s, which is not here", name)
	}
	return path
}

// Read returns the text of a shared file, and skips the test if it is absent.
func Read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Glob returns the names, for Read, of the files in a shared folder that match the pattern.
func Glob(t testing.TB, dir, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Path(t, dir), pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s in %s: %v", pattern, dir, err)
	}
	for i, path := range paths {
		paths[i] = dir + "/" + filepath.Base(path)
	}
	return paths
}

// SkipIfShort leaves a test that takes seconds out of go test -short.
func SkipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
}
