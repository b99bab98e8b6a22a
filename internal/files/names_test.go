package files

import (
	"regexp"
	"strings"
	"testing"
)

func TestReadableNames(t *testing.T) {
	names := []string{"李明", "Zoe\u0308", "Ada Lovelace", "../x#1", "Bo", "bo", "NUL.a", "?", strings.Repeat("é", 300)}
	want := `^李明,Zoë,Ada Lovelace,x-1,Bo_\w{12},bo_\w{12},\w{12}_NUL.a,\w{12}_,é{48}$`
	if got := strings.Join(ReadableNames(names), ","); !regexp.MustCompile(want).MatchString(got) {
		t.Error(got)
	}
}
