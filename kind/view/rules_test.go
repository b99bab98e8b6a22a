package view

import (
	"fmt"
	"testing"
)

func TestRulesBecomeBlocks(t *testing.T) {
	const rules = "One\nline:\n  - a\n    long item\n  - b\n\n  1. c\n\n  4 0\n    5\nEnd\n"
	const want = `[{"paragraph" ["One line:"]} {"bullets" ["a long item" "b"]} {"numbered" ["c"]} ` +
		`{"verbatim" ["  4 0\n    5"]} {"paragraph" ["End"]}]`
	if got := fmt.Sprintf("%q", blocksOf(rules)); got != want {
		t.Errorf("got %s", got)
	}
}
