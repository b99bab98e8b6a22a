package generate

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

var record = flag.Bool("record", false, "write the golden files of a version that has none")

// goldenLines lists what seed 1 gives a kind: an easy puzzle of each style, and one of each cheap level.
func goldenLines(t *testing.T, k kind.Handle) string {
	t.Helper()
	d := k.Describe()
	var lines strings.Builder
	for _, o := range []Options{
		{Count: len(d.Styles), Settings: corpus.Settings{Level: kind.Easy, Style: kind.AnyStyle}},
		{Count: 3, Settings: corpus.Settings{Level: kind.Mixed}},
	} {
		o.Dir, o.Kind, o.Seed = t.TempDir(), d.Name, "1"
		for _, e := range mustRun(t.Context(), t, o).Corpus.Entries {
			fmt.Fprintf(&lines, "%s %s %s key %.12s, %s\n", e.ID, e.Style, e.Level, e.SolutionSHA256, e.Solver)
		}
	}
	return lines.String()
}

func TestASeedKeepsItsPuzzlesWithinAVersion(t *testing.T) {
	shared.SkipIfShort(t)
	if runtime.GOARCH != "amd64" {
		t.Skip("the golden files are those of amd64, and floats round differently elsewhere")
	}
	for _, bundled := range all.Kinds() {
		k := kind.HandleOf(bundled)
		t.Run(k.String(), func(t *testing.T) {
			t.Parallel()
			got := goldenLines(t, k)
			path := filepath.Join("testdata", "golden", version.Current, k.String()+".txt")
			want, err := os.ReadFile(path)
			switch {
			case errors.Is(err, fs.ErrNotExist) && *record:
				if err := files.WriteSync(path, []byte(got)); err != nil {
					t.Fatal(err)
				}
			case err != nil:
				t.Fatalf("%v: for a new version, run go test ./generate -run Seed -record", err)
			case got != string(want):
				t.Errorf("seed 1 gives other puzzles than it did in %s: raise the version.\nNow:\n%sBefore:\n%s",
					version.Current, got, want)
			}
		})
	}
}
