package worlds

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/render"
)

// maxSet is the most worlds of a set, whose names have three digits.
const maxSet = 999

// Set is a folder of numbered worlds, with a preview of each and a contact sheet.
type Set struct {
	Dir   string
	Count int
	// Origin tells what the worlds are made from. A folder that has another is refused.
	Origin string
	// Inputs are the files among that. None may lie where the set is written.
	Inputs []string
	// Make returns a world, from number 1, and a caption for it.
	Make func(number int) (w ants.World, caption string, err error)
}

type manifest struct {
	Format  int    `json:"format"`
	Kind    string `json:"kind"`
	Version string `json:"version"`
	Origin  string `json:"origin"`
	// Captions has one for each world that is whole.
	Captions []string `json:"captions"`
}

const manifestName, sheetName, previewsName = "worlds.json", "sheet.png", "previews"

var layout = outputs.Layout{
	Noun: "set of worlds", Holds: outputs.HasManifest(manifestName, "version"),
	Parts: []string{manifestName, sheetName, previewsName},
}

func namesOf(number int) (world, preview outputs.Name) {
	return outputs.Name(fmt.Sprintf("%03d.world", number)), outputs.Name(fmt.Sprintf(previewsName+"/%03d.png", number))
}

// Write makes the worlds that the folder does not have yet.
func (s Set) Write() (err error) {
	if s.Dir == "" || s.Make == nil || s.Count < 1 || s.Count > maxSet {
		return fmt.Errorf("a set needs a folder, and 1 to %d worlds", maxSet)
	}
	if err := layout.Check(s.Dir, s.Inputs...); err != nil {
		return err
	}
	folder, err := layout.Open(s.Dir)
	if err != nil {
		return err
	}
	m, err := s.claim(folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	if err := folder.Begin(); err != nil {
		return err
	}
	for err = saveManifest(folder, m); err == nil && len(m.Captions) < s.Count; {
		err = s.add(folder, &m)
	}
	return errors.Join(err, writeSheet(folder, m))
}

func (s Set) claim(folder *outputs.Folder) (manifest, error) {
	const format = 1
	m, err := files.ReadVersioned[manifest](folder.Path(manifestName), format)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		m = manifest{format, "ants", version.Current, s.Origin, []string{}}
	case err != nil:
		return m, err
	case m.Origin != s.Origin || m.Version != version.Current:
		return m, setting.Errorf("%s holds other worlds, made by version %s with %s: repeat that, or choose another {out}",
			s.Dir, m.Version, m.Origin)
	}
	names := []outputs.Name{manifestName, sheetName}
	for i := range s.Count {
		world, preview := namesOf(i + 1)
		names = append(names, world, preview)
	}
	return m, folder.Claim(names...)
}

func saveManifest(folder *outputs.Folder, m manifest) error {
	return folder.Save(manifestName, func(w io.Writer) error { return json.NewEncoder(w).Encode(m) })
}

func (s Set) add(folder *outputs.Folder, m *manifest) error {
	number := len(m.Captions) + 1
	w, caption, err := s.Make(number)
	if err != nil {
		return err
	}
	idle := ants.Brain{{Action: ants.Action{Op: ants.Drop}}}
	match, err := ants.NewMatch(w, idle, idle, 0)
	if err != nil {
		return err
	}
	world, preview := namesOf(number)
	draw := func(out io.Writer) error { return png.Encode(out, match.Painter().Paint()) }
	if err := errors.Join(folder.Write(world, []byte(w.String())), folder.Save(preview, draw)); err != nil {
		return err
	}
	m.Captions = append(m.Captions, caption)
	return saveManifest(folder, *m)
}

func writeSheet(folder *outputs.Folder, m manifest) error {
	var pictures []render.Picture
	for i, caption := range m.Captions[:min(len(m.Captions), render.SheetSize)] {
		name, _ := namesOf(i + 1)
		content, _ := text.ReadFile(folder.Path(name), ants.FileLimit) // one that has been deleted is left out
		if w, err := ants.ReadWorld(content); err == nil {
			picture := w.Draw()
			picture.Title, picture.Caption = string(name), caption
			pictures = append(pictures, picture)
		}
	}
	return folder.Save(sheetName, func(w io.Writer) error { return render.WriteSheet(w, render.PNG, pictures) })
}
