//go:build browser

package tournament

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stumper/stumper/internal/web/webtest"
)

func TestTheReportInABrowser(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"w.world": "3 1\n+ 1 -", "idle.ant": "Drop 0",
		"<b>.ant": "Move 1 4\nPickUp 2 2\nTurn Left 3\nTurn Left 4\nTurn Left 5\nMove 6 6\nDrop 6",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	brains := []string{filepath.Join(dir, "idle.ant"), filepath.Join(dir, "<b>.ant")}
	report, err := Run(t.Context(), Options{Brains: brains, Worlds: dir, Rounds: 50, Out: filepath.Join(dir, "out")})
	if err != nil {
		t.Fatal(err)
	}
	b := webtest.Open(t, report.Page, webtest.Phone)
	b.WantTexts("#ranking tbody th", "1. <b>,2. idle")
	b.WantTexts("#cross a", "3 of 4,1 of 4")
	b.Click(`a[href="#1-0"]`)
	b.Reload()
	b.WantTexts("#pair", "idle against <b>")
	b.WantTexts("#matches .lost", "0 to 1")
	b.WantToFit()
}
