package bench

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// handIns are the files in one entrant's folder.
type handIns struct {
	runner *runner.Runner
	dir    string
	paths  []string
	// escapes are links out of the folder.
	escapes []string
	// naming is set if the problems are those of a corpus.
	naming naming
	// matched has a path by the name of its problem.
	matched map[string]string
	// remark says how numbers were matched, or why they were not.
	remark string
}

// addAnswerFolders adds an entrant for each folder in AnswersDir.
func (b *benchmark) addAnswerFolders() error {
	if b.AnswersDir == "" {
		return nil
	}
	class, err := listFolder(b.AnswersDir, "") // a link to a classmate is no hand-in either
	loose, folders := append(class.plain, class.escapes...), class.folders
	switch {
	case err != nil:
		return err
	case folders == nil:
		return setting.Errorf("%s has no folder for an entrant: unpack any archives, "+
			"or for one entrant's files write {answers} NAME=%[1]s", b.AnswersDir)
	case loose != nil:
		b.remarks = append(b.remarks, fileNote{text: "These files are links, or are in no entrant's folder, and were not " +
			"marked: " +
			text.Some(loose) + "."})
	}
	b.inputs = append(b.inputs, b.AnswersDir)
	b.Solvers = slices.Clone(b.Solvers)
	for _, folder := range folders {
		if !files.Same(folder, b.Out) {
			b.Solvers = append(b.Solvers, Solver{Name: filepath.Base(folder), Answers: folder})
		}
	}
	return nil
}

// listing has the paths in a folder, less the hidden ones and those that an archiver adds.
type listing struct {
	plain, folders []string
	// escapes are the links that lead out of the root. They are never followed.
	escapes []string
}

func listFolder(dir, root string) (l listing, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return l, fmt.Errorf("%s is not a folder of answers", dir)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return text.CompareNames(a.Name(), b.Name()) })
	for _, e := range entries {
		switch path := filepath.Join(dir, e.Name()); {
		case strings.HasPrefix(e.Name(), ".") || e.Name() == "__MACOSX":
		case e.Type() == fs.ModeSymlink && (root == "" || !files.IsWithin(path, root)):
			l.escapes = append(l.escapes, e.Name())
		case files.IsDir(path):
			l.folders = append(l.folders, path)
		default:
			l.plain = append(l.plain, path)
		}
	}
	return l, nil
}

// takeHandIns finds each entrant's file for each problem, where that is plain.
func (b *benchmark) takeHandIns(ctx context.Context, whole set) error {
	var entrants []string
	var class []*handIns
	for _, s := range b.Solvers {
		if s.Answers == "" {
			continue
		}
		h, err := readHandIns(s.Answers, b.runner, whole.problems)
		if err != nil {
			return err
		}
		entrants, class = append(entrants, s.Name), append(class, h)
		b.inputs = append(append(b.inputs, s.Answers), h.paths...)
	}
	if whole.isCorpus {
		matchNumbers(ctx, class, whole.problems)
	}
	for i, h := range class {
		b.handIns[entrants[i]] = h
		if h.naming != "" {
			b.plan.Naming[entrants[i]] = h.naming
		}
		if note := h.note(b.plan.Problems); note != "" {
			b.remarks = append(b.remarks, fileNote{entrants[i], "Answers of " + entrants[i] + ": " + note})
		}
	}
	return nil
}

// readHandIns looks into a lone folder, as an unpacked archive has, while no file has a problem's name or a number.
func readHandIns(dir string, r *runner.Runner, problems []problem) (*handIns, error) {
	const deepest = 3
	h := &handIns{runner: r, dir: dir}
	for range deepest {
		l, err := listFolder(dir, h.dir)
		if err != nil {
			return nil, err
		}
		h.paths, h.escapes = append(h.paths, l.plain...), append(h.escapes, l.escapes...)
		h.matched = h.match(problems, func(i int) string { return problems[i].Name })
		if len(l.folders) != 1 || len(h.matched) > 0 || len(h.match(problems, numberOf)) > 0 {
			break
		}
		dir = l.folders[0]
	}
	return h, nil
}

// normalizeName makes names alike that differ only in case, or in the zeros before a number.
func normalizeName(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	if n, err := strconv.ParseUint(name, 10, 64); err == nil {
		return strconv.FormatUint(n, 10)
	}
	return name
}

// match takes the file with a problem's very name and the kind's extension. Failing that,
// it takes the only one that is loosely like it.
func (h *handIns) match(problems []problem, nameOf func(i int) string) map[string]string {
	extension := h.runner.Kind.Describe().Extension
	alike, claimants := map[string][]string{}, map[string]int{}
	for _, path := range h.paths {
		stem := normalizeName(files.Stem(path))
		alike[stem] = append(alike[stem], path)
	}
	for i := range problems {
		claimants[normalizeName(nameOf(i))]++
	}
	matched := map[string]string{}
	for i, p := range problems {
		candidates := alike[normalizeName(nameOf(i))]
		exact := slices.IndexFunc(candidates, func(path string) bool { return filepath.Base(path) == nameOf(i)+extension })
		usual := slices.DeleteFunc(slices.Clone(candidates), func(path string) bool {
			return !strings.EqualFold(filepath.Ext(path), extension)
		})
		switch {
		case exact >= 0:
			matched[p.Name] = candidates[exact]
		case claimants[normalizeName(nameOf(i))] > 1:
		case len(usual) == 1:
			matched[p.Name] = usual[0]
		case len(candidates) == 1:
			matched[p.Name] = candidates[0]
		}
	}
	return matched
}

// fileFor returns the file that answers a problem, within the entrant's folder, or nothing.
func (h *handIns) fileFor(problem string) (file string) {
	if path := h.matched[problem]; path != "" {
		file, _ = filepath.Rel(h.dir, path) // the path was made from dir
	}
	return file
}

// note names the problems that have no file, and the files that have no problem.
func (h *handIns) note(problems []problem) string {
	var missing, unmatched, parts []string
	for _, p := range problems {
		if h.matched[p.Name] == "" {
			missing = append(missing, p.Name)
		}
	}
	isUsed := map[string]bool{}
	for _, path := range h.matched {
		isUsed[path] = true
	}
	for _, path := range h.paths {
		if !isUsed[path] {
			unmatched = append(unmatched, filepath.Base(path))
		}
	}
	if h.remark != "" {
		parts = append(parts, h.remark)
	}
	if missing != nil {
		parts = append(parts, "There is no file for "+text.Some(missing)+".")
	}
	if h.escapes != nil {
		parts = append(parts, "Links that lead out of its folder were not read: "+text.Some(h.escapes)+".")
	}
	if unmatched != nil {
		parts = append(parts, "No one problem matches "+text.Some(unmatched)+".")
	}
	return strings.Join(parts, " ")
}
