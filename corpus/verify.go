package corpus

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
)

// Fault is something wrong with a file of a corpus.
type Fault struct{ Path, Problem string }

// String names the file and the fault.
func (f Fault) String() string { return f.Path + ": " + f.Problem }

// Verify checks every file against its hash, and every key with the judge. It does
// not use the solver, recipes or redrawn pictures, which may change between versions.
func (c *Corpus) Verify(k kind.Handle) []Fault {
	index := filepath.Join(c.Dir, indexName)
	faults, listed := c.indexFaults()
	for _, e := range slices.Concat(c.Entries, c.Rejected) {
		faults = append(faults, c.verifyPuzzle(k, e)...)
	}
	// A writer that was killed leaves the files of at most one puzzle unlisted.
	problems, _ := files.List(filepath.Join(c.Dir, outputs.CorpusProblems), k.Describe().Extension) // none is no fault
	problems = slices.DeleteFunc(problems, func(path string) bool { return listed[ID(files.Stem(path))] })
	for _, path := range problems {
		if data, err := os.ReadFile(path); len(problems) > 1 || err != nil || IDOf(string(data)) != ID(files.Stem(path)) {
			faults = append(faults, Fault{path, "is not in " + indexName})
		}
	}
	if len(problems)+len(c.Entries) == 0 {
		return faults
	}
	if !files.Exists(index) {
		faults = append(faults, Fault{index, "is missing"})
	}
	return append(faults, verifySheet(filepath.Join(c.Dir, sheetName))...)
}

// indexFaults also returns the ids that the index lists.
func (c *Corpus) indexFaults() ([]Fault, map[ID]bool) {
	index := filepath.Join(c.Dir, indexName)
	var faults []Fault
	next, listed := 0, map[ID]bool{}
	for _, e := range c.Entries {
		if want := c.Manifest.Shard.Nth(next); e.Slot != want {
			faults = append(faults, Fault{
				index, fmt.Sprintf("expected the line of slot %d, found that of slot %d", want, e.Slot),
			})
		}
		if listed[e.ID] {
			faults = append(faults, Fault{index, fmt.Sprintf("%s is listed twice", e.ID)})
		}
		next, listed[e.ID] = e.Slot/max(c.Manifest.Shard.Of, 1)+1, true
	}
	return faults, listed
}

// CheckIndex returns an error that wraps ErrDamaged if the index has a line twice, or lacks one.
func (c *Corpus) CheckIndex() error {
	if c == nil {
		return ErrNotCorpus
	}
	if faults, _ := c.indexFaults(); faults != nil {
		return fmt.Errorf("%s is %w: %s. Run stumper verify", c.Dir, ErrDamaged, faults[0])
	}
	return nil
}

func unreadable(path string, err error) Fault {
	if errors.Is(err, fs.ErrNotExist) {
		return Fault{path, "is missing"}
	}
	return Fault{path, "cannot be read: " + err.Error()}
}

func (c *Corpus) verifyPuzzle(k kind.Handle, e Entry) []Fault {
	var faults []Fault
	read := func(path string, want Hash) string {
		data, err := os.ReadFile(path)
		switch {
		case err != nil:
			faults = append(faults, unreadable(path, err))
		case hashOf(data) == want:
		case hashOf(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) == want:
			faults = append(faults, Fault{path, "has been changed: its line endings are now CRLF"})
		default:
			faults = append(faults, Fault{path, "has been changed: its SHA-256 is not the one in " + indexName})
		}
		return string(data)
	}
	paths := c.Paths(k, e)
	problem := read(paths.Problem, e.ProblemSHA256)
	key := read(paths.Solution, e.SolutionSHA256)
	sound := faults == nil
	read(paths.Preview, e.PreviewSHA256)
	if !sound {
		return faults
	}
	p, err := k.Read(problem)
	if err != nil {
		return append(faults, unreadable(paths.Problem, err))
	}
	verdict, err := kind.WithKey(p, key).Check(context.Background(), key)
	switch {
	case err != nil:
		faults = append(faults, Fault{paths.Solution, "cannot be confirmed: " + err.Error()})
	case IDOf(problem) != e.ID:
		faults = append(faults, Fault{paths.Problem, "is not the problem of this id"})
	case !verdict.Valid:
		faults = append(faults, Fault{paths.Solution, "is not valid: " + verdict.Reason})
	case !verdict.Exact:
		faults = append(faults, Fault{paths.Solution, "does not solve its problem: " + verdict.Summary})
	case kind.KeySize(key) != e.SolutionSize:
		faults = append(faults, Fault{
			paths.Solution, fmt.Sprintf("has size %d, but %s says %d", kind.KeySize(key), indexName, e.SolutionSize),
		})
	}
	return faults
}

func verifySheet(path string) []Fault {
	file, err := os.Open(path)
	if err != nil {
		return []Fault{unreadable(path, err)}
	}
	defer file.Close()
	size, err := png.DecodeConfig(file)
	if err == nil && size.Width*size.Height > 1<<26 {
		err = errors.New("it is far too large to be a contact sheet")
	}
	if err == nil {
		_, err = png.Decode(io.NewSectionReader(file, 0, 1<<30)) // checks its checksums
	}
	if err != nil {
		return []Fault{unreadable(path, err)}
	}
	return nil
}
