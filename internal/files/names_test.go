package files

import (
	"path/filepath"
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

func FuzzReadableNames(f *testing.F) {
	f.Add("Bo", "bo")
	f.Add("../con", "a/b")
	f.Fuzz(func(t *testing.T, a, b string) {
		stems := ReadableNames([]string{a, b})
		if a != b && strings.EqualFold(stems[0], stems[1]) {
			t.Errorf("%q and %q share %q", a, b, stems[0])
		}
		if stem := stems[0]; !filepath.IsLocal(stem) || strings.ContainsAny(stem, `/\:*?"<>|#%`) || len(stem) > 240 {
			t.Errorf("%q becomes %q", a, stem)
		}
	})
}
