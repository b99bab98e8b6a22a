package corpus_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
	_ "github.com/stumper/stumper/kind/all"
)

func Example() {
	c, err := corpus.Open("testdata/format1")
	if err != nil {
		panic(err)
	}
	kind, err := kind.LookupJudging(c.KindAndOptions())
	if err != nil {
		panic(err)
	}
	fmt.Println(len(c.Entries), "puzzles of the kind", kind, "and", len(c.Verify(kind)), "faults")
	// Output: 4 puzzles of the kind origami and 0 faults
}

func TestVerifyNamesWhatIsWrong(t *testing.T) {
	type edit func(c *corpus.Corpus, first, second corpus.Paths) error
	for want, damage := range map[string]edit{
		"its line endings are now CRLF": func(_ *corpus.Corpus, first, _ corpus.Paths) error {
			data, _ := os.ReadFile(first.Problem)
			return os.WriteFile(first.Problem, []byte(strings.ReplaceAll(string(data), "\n", "\r\n")), 0o600)
		},
		"does not solve its problem": func(c *corpus.Corpus, first, second corpus.Paths) error {
			data, _ := os.ReadFile(second.Solution)
			c.Entries[0].SolutionSHA256 = corpus.Hash(fmt.Sprintf("%x", sha256.Sum256(data)))
			return os.WriteFile(first.Solution, data, 0o600)
		},
		"expected the line of slot 0": func(c *corpus.Corpus, _, _ corpus.Paths) error {
			c.Entries = c.Entries[1:]
			return nil
		},
		"is not in index.jsonl": func(c *corpus.Corpus, _, _ corpus.Paths) error { c.Entries = c.Entries[:2]; return nil },
		"sheet.png: cannot be read": func(c *corpus.Corpus, _, _ corpus.Paths) error {
			return os.Truncate(filepath.Join(c.Dir, "sheet.png"), 500)
		},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("testdata/format1")); err != nil {
			t.Fatal(err)
		}
		c, err := corpus.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		k, _ := kind.LookupJudging(c.KindAndOptions())
		if err := damage(c, c.Paths(k, c.Entries[0]), c.Paths(k, c.Entries[1])); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(c.Verify(k)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %q", got, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	manifest, _ := os.ReadFile("testdata/format1/corpus.json")
	index, _ := os.ReadFile("testdata/format1/index.jsonl")
	f.Add(manifest, index)
	f.Add([]byte(`{"format":1,"shard":{"index":-1,"of":-3}}`), []byte(`{"id":"../x"}`+"\n{}\nnull\n"))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, manifest, index []byte) {
		for name, data := range map[string][]byte{"corpus.json": manifest, "index.jsonl": index} {
			if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		c, err := corpus.Open(dir)
		if err != nil {
			return
		}
		k, err := kind.LookupJudging(c.KindAndOptions())
		if err != nil {
			return
		}
		for _, fault := range c.Verify(k) {
			if !strings.HasPrefix(fault.Path, dir) {
				t.Fatalf("the index leads out of the corpus, to %s", fault.Path)
			}
		}
	})
}
