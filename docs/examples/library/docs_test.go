package library_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestThePageQuotesTheExamples(t *testing.T) {
	unindented := func(path string) string { return strings.ReplaceAll(string(must(os.ReadFile(path))), "\t", "") }
	examples := unindented("example_test.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(unindented("../../library.md"), -1)
	if want := strings.Count(examples, "func Example"); len(blocks) != want {
		t.Errorf("the page has %d blocks of Go, for %d examples", len(blocks), want)
	}
	for _, block := range blocks {
		if !strings.Contains(examples, block[1]) {
			t.Errorf("no example has this:\n%s", block[1])
		}
	}
}
