package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// Writer adds puzzles to a corpus, which it keeps locked. A puzzle's files are
// written first and its line of the index last, so whatever stops a writer, every
// puzzle in the index is whole.
type Writer struct {
	Corpus
	kind            kind.Handle
	lock            io.Closer
	index, rejected *files.Log[Entry]
	// drawn has the sheet's pictures that are at hand. A large puzzle takes seconds to draw again.
	drawn map[ID]render.Picture
}

var errNotOpen = errors.New("the writer did not come from OpenWriter")

// OpenWriter opens the corpus in dir, or starts one if the folder is missing or
// empty. Under the lock, it calls decide with the corpus that is there, or with nil.
// That returns the manifest to go on with, or an error to leave everything as it is.
func OpenWriter(dir string, k kind.Handle, decide func(existing *Corpus) (Manifest, error)) (*Writer, error) {
	if err := k.Validate(); err != nil {
		return nil, err
	}
	if decide == nil {
		return nil, errors.New("OpenWriter needs a function that decides the manifest")
	}
	if err := outputs.Corpus.Check(dir); err != nil {
		return nil, err
	}
	lock, err := files.Lock(dir)
	if err != nil {
		return nil, err
	}
	w := &Writer{kind: k, lock: lock, drawn: map[ID]render.Picture{}}
	if err := w.open(dir, decide); err != nil {
		return nil, errors.Join(err, w.release())
	}
	return w, nil
}

func (w *Writer) open(dir string, decide func(*Corpus) (Manifest, error)) error {
	existing, err := Open(dir)
	if err != nil && !errors.Is(err, ErrNotCorpus) {
		return err
	}
	manifest, err := decide(existing)
	if err != nil {
		return err
	}
	w.Corpus = *cmp.Or(existing, &Corpus{Dir: dir})
	if err := w.claim(); err != nil {
		return err
	}
	for n, e := range w.Entries {
		if want := manifest.Shard.Nth(n); e.Slot != want {
			return fmt.Errorf("%s has no line for slot %d: run stumper verify", filepath.Join(dir, indexName), want)
		}
	}
	manifest.Format = Format
	if existing == nil || manifest.Count != existing.Manifest.Count {
		if err := files.WriteJSON(filepath.Join(dir, manifestName), manifest); err != nil {
			return err
		}
	}
	w.Manifest = manifest
	if w.index, err = files.OpenLog(filepath.Join(dir, indexName), w.Entries); err != nil {
		return err
	}
	// The rejects of a slot that was not committed will come again.
	w.Rejected = slices.DeleteFunc(w.Rejected, func(e Entry) bool { return e.Slot >= w.NextSlot() })
	if manifest.Settings.KeepRejected > 0 {
		if w.rejected, err = files.OpenLog(filepath.Join(dir, rejectedName, indexName), w.Rejected); err != nil {
			return err
		}
	}
	if !files.Exists(filepath.Join(dir, sheetName)) {
		return w.writeSheet()
	}
	return nil
}

// claim makes sure that nothing of a user's is where the writer will write.
func (w *Writer) claim() error {
	hasSeal := !version.Before(w.Manifest.Version, "1.1.0")
	if err := outputs.Replaceable(filepath.Join(w.Dir, sheetName)); err != nil && hasSeal {
		return err
	}
	var dirs []string
	for _, parent := range []string{w.Dir, filepath.Join(w.Dir, rejectedName)} {
		for _, name := range []string{"", outputs.CorpusProblems, outputs.CorpusSolutions, outputs.CorpusPreviews} {
			dirs = append(dirs, filepath.Join(parent, name))
		}
	}
	files.RemovePartial(dirs...)
	return nil
}

// add writes a file of a puzzle. A writer that was killed may have left the same already.
func add(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && !bytes.Equal(old, data) {
		return fmt.Errorf("%s is in the way, and is not in the index: move it, and run the command again", path)
	}
	return files.WriteSync(path, data)
}

// NextSlot returns the slot that the next puzzle must have.
func (w *Writer) NextSlot() int {
	if w.lock == nil {
		return 0
	}
	return w.Manifest.Shard.Nth(len(w.Entries))
}

// Append commits a puzzle. One with a Reason joins the rejected, unless the
// settings allow no more for that reason, or it is there already.
func (w *Writer) Append(p Puzzle) error {
	if w.lock == nil {
		return errNotOpen
	}
	log, list := w.index, &w.Entries
	if p.Reason != "" {
		log, list = w.rejected, &w.Rejected
		if w.Room(p.Reason) == 0 || slices.ContainsFunc(w.Rejected, func(e Entry) bool { return e.ID == p.ID }) {
			return nil
		}
	}
	if p.Slot != w.NextSlot() {
		return fmt.Errorf("the next slot is %d, not %d", w.NextSlot(), p.Slot)
	}
	paths := w.Paths(w.kind, p.Entry)
	for _, file := range []struct {
		path string
		data []byte
	}{{paths.Problem, []byte(p.problem)}, {paths.Solution, []byte(p.key)}, {paths.Preview, p.preview}} {
		if err := add(file.path, file.data); err != nil {
			return err
		}
	}
	if err := log.AppendSync(p.Entry); err != nil {
		return err
	}
	*list = append(*list, p.Entry)
	if p.Reason == "" && len(w.Entries) <= render.SheetSize {
		w.drawn[p.ID] = p.thumbnail
	}
	return nil
}

// Room returns how many more candidates may be kept that were rejected for the reason.
func (w *Writer) Room(reason kind.Rejection) int {
	if w.lock == nil {
		return 0
	}
	room := w.Manifest.Settings.KeepRejected
	for _, e := range w.Rejected {
		if e.Reason == reason {
			room--
		}
	}
	return max(room, 0)
}

// Close brings the contact sheet up to date, and releases the corpus.
func (w *Writer) Close() error {
	if w.lock == nil {
		return errNotOpen
	}
	return errors.Join(w.writeSheet(), w.release())
}

func (w *Writer) release() error {
	var err error
	for _, log := range []*files.Log[Entry]{w.index, w.rejected} {
		if log != nil {
			err = errors.Join(err, log.Close())
		}
	}
	return errors.Join(err, w.lock.Close())
}

func (w *Writer) writeSheet() error {
	var pictures []render.Picture
	shown := slices.Clone(w.Entries[:min(len(w.Entries), render.SheetSize)])
	if w.Manifest.Settings.Level == kind.Rising {
		slices.SortStableFunc(shown, func(a, b Entry) int { return cmp.Compare(a.Solver.Steps, b.Solver.Steps) })
	}
	for _, e := range shown {
		picture, isDrawn := w.drawn[e.ID]
		if !isDrawn {
			var err error
			if picture, err = w.Picture(w.kind, forPreview(e), true); err != nil {
				return err
			}
			picture = thumbnailOf(e, picture)
		}
		pictures = append(pictures, picture)
	}
	data, err := files.Bytes(func(out io.Writer) error { return render.WriteSheet(out, render.PNG, pictures) })
	if err != nil {
		return err
	}
	path, data := filepath.Join(w.Dir, sheetName), outputs.Seal(data)
	if old, err := os.ReadFile(path); err == nil && slices.Equal(old, data) {
		return nil
	}
	return files.WriteSync(path, data)
}
