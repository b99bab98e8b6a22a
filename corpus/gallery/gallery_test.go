package gallery_test

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/corpus/gallery"
	"github.com/stumper/stumper/kind"
	_ "github.com/stumper/stumper/kind/all"
)

func open(dir string) (*corpus.Corpus, kind.Handle) {
	c, err := corpus.Open(dir)
	if err != nil {
		panic(err)
	}
	k, err := kind.LookupJudging(c.KindAndOptions())
	if err != nil {
		panic(err)
	}
	return c, k
}

func Example() {
	site, err := os.MkdirTemp("", "round")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(site)
	c, kind := open("../testdata/format1")
	page, ids, err := gallery.Publish(context.Background(), c, kind, gallery.Round{
		Dir: site, Title: "Round 1", Blind: true,
	})
	fmt.Println(filepath.Base(page), len(ids), err)
	// Output: index.html 4 <nil>
}

func TestARoundWithoutSolutionsRevealsNoKey(t *testing.T) {
	c, k := open("../testdata/format1")
	round := gallery.Round{Dir: t.TempDir(), Solutions: true}
	secrets := []string{c.Manifest.Seed}
	for _, e := range c.Entries {
		_, key, err := c.Read(k, e)
		if err != nil {
			t.Fatal(err)
		}
		secrets = append(secrets, key, strings.ReplaceAll(key, "\n", `\n`), string(e.Recipe), `fill="#c9dcea"`)
	}
	for _, round.Solutions = range []bool{true, false} {
		if _, _, err := gallery.Publish(t.Context(), c, k, round); err != nil {
			t.Fatal(err)
		}
		archive, err := zip.OpenReader(filepath.Join(round.Dir, "problems.zip"))
		if err != nil {
			t.Fatal(err)
		}
		for _, files := range []fs.FS{os.DirFS(round.Dir), archive} {
			if found := holding(t, files, secrets); found != nil != round.Solutions {
				t.Errorf("with Solutions %v, these files hold a secret: %v", round.Solutions, found)
			}
		}
		if err := archive.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

func holding(t *testing.T, files fs.FS, secrets []string) (found []string) {
	t.Helper()
	err := fs.WalkDir(files, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, path)
		for _, secret := range secrets {
			if strings.Contains(string(data), secret) {
				found = append(found, path)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}
