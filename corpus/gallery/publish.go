package gallery

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

const (
	// markerName shows that Publish made a folder, and may empty it again.
	markerName  = ".stumper-round"
	archiveName = "problems.zip"
	rulesName   = "rules.txt"
	sizesName   = "sizes.csv"
)

// Round says how to publish.
type Round struct {
	// Dir is the folder to write. It must be new, empty, or an earlier round, which is replaced.
	Dir   string
	Title string
	// Blind leaves out style, level and hardness, and mixes the order so that it tells none of them.
	Blind bool
	// Solutions includes the keys. Without it, nothing that is written reveals one.
	Solutions bool
}

// Publish writes a public gallery of numbered problems, and an archive of them. It
// returns the path of the page, and the ids of the problems in the order of their numbers.
func Publish(ctx context.Context, c *corpus.Corpus, k corpus.Kind, r Round) (string, []corpus.ID, error) {
	k, err := c.Resolve(k)
	if err != nil {
		return "", nil, err
	}
	if r.Dir == "" {
		return "", nil, errors.New("the round needs a folder")
	}
	entries := slices.Clone(c.Entries)
	if len(entries) == 0 {
		return "", nil, fmt.Errorf("%s has no puzzles", c.Dir)
	}
	if r.Blind {
		slices.SortFunc(entries, func(a, b corpus.Entry) int { return cmp.Compare(a.ID, b.ID) })
	}
	var ids []corpus.ID
	for _, e := range entries { // a damaged corpus must not cost the round that is there
		if _, _, err := c.Read(k, e); err != nil {
			return "", nil, err
		}
		ids = append(ids, e.ID)
	}
	if err := clearRound(r.Dir); err != nil {
		return "", nil, err
	}
	digits := max(len(strconv.Itoa(len(entries))), 2)
	items, err := makeItems(ctx, len(entries), func(i int) (item, error) {
		it, p, err := itemOf(c, k, entries[i], fmt.Sprintf("%0*d", digits, i+1))
		if err != nil {
			return it, err
		}
		return it, r.writeItem(&it, p)
	})
	if err == nil {
		err = r.writeArchive(items, k.Describe().Rules)
	}
	if err != nil {
		return "", nil, err
	}
	public := page{Title: cmp.Or(r.Title, "Problems"), Archive: archiveName, Rules: rulesName, Items: items}
	if !r.Blind {
		public.Warning = c.LevelWarning(k)
	}
	path, err := public.write(r.Dir)
	return path, ids, err
}

func clearRound(dir string) error {
	vacant, err := files.Vacant(dir)
	if err != nil {
		return err
	}
	if !vacant && !files.Exists(filepath.Join(dir, markerName)) {
		return fmt.Errorf("%s holds other files and no published round: choose an empty or new folder with --out", dir)
	}
	own := []string{pageName, archiveName, rulesName, sizesName, "problems", "pictures", "solutions", "views"}
	for _, name := range own {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
	}
	const marker = "stumper publish replaces its own files in this folder.\n"
	return errors.Join(err, files.Put(filepath.Join(dir, markerName), []byte(marker)))
}

// writeItem takes out of the item what must not be told, and then writes its files.
func (r Round) writeItem(it *item, p kind.Problem) error {
	if r.Blind {
		it.Style, it.Level, it.Hardness = "", "", nil
	}
	var err error
	if r.Solutions {
		err = files.Put(filepath.Join(r.Dir, "solutions", it.File), []byte(it.Key))
	} else {
		it.Key = ""
	}
	picture := p.Draw(it.Key)
	picture.Title, picture.Caption = "Problem "+it.Name, fmt.Sprintf("solution size %d", it.Size)
	return errors.Join(err, it.draw(r.Dir, p),
		files.Put(filepath.Join(r.Dir, "problems", it.File), []byte(it.Problem)),
		savePicture(filepath.Join(r.Dir, "pictures", it.Name+".png"), render.PNG, picture))
}

func (r Round) writeArchive(items []item, rules string) (err error) {
	var sizes strings.Builder
	sizes.WriteString("problem,solution_size\n")
	names := []string{rulesName, sizesName}
	for _, it := range items {
		fmt.Fprintf(&sizes, "%s,%d\n", it.File, it.Size)
		names = append(names, "problems/"+it.File, "pictures/"+it.Name+".png")
		if r.Solutions {
			names = append(names, "solutions/"+it.File)
		}
	}
	for name, content := range map[string]string{rulesName: rules, sizesName: sizes.String()} {
		if err := files.Put(filepath.Join(r.Dir, name), []byte(content)); err != nil {
			return err
		}
	}
	file, err := os.Create(filepath.Join(r.Dir, archiveName))
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	defer func() { err = errors.Join(err, archive.Close(), file.Close()) }()
	for _, name := range names {
		if err := addFile(archive, os.DirFS(r.Dir), name); err != nil {
			return err
		}
	}
	return nil
}

// addFile dates every file alike, so that a round gives the same archive each time.
func addFile(archive *zip.Writer, dir fs.FS, name string) error {
	data, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	header := &zip.FileHeader{
		Name: name, Method: zip.Deflate, Modified: time.Date(2016, time.August, 5, 0, 0, 0, 0, time.UTC),
	}
	if filepath.Ext(name) == ".png" {
		header.Method = zip.Store
	}
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
