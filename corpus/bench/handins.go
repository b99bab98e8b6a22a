package bench

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

// handIns are the files in one entrant's folder.
type handIns struct {
	// extension is that of the kind's files.
	extension string
	dir       string
	paths     []string
	// escapes are links out of the folder.
	escapes []string
	// matched has a path by the name of its problem.
	matched map[string]string
	// remark says how files were matched, or why they were not.
	remark string
}

// addAnswerFolders adds an entrant for each folder in AnswersDir.
func (b *benchmark) addAnswerFolders() error {
	folders, err := b.entrantFolders(b.AnswersDir, "files write {answers}", "marked", false)
	for _, folder := range folders {
		b.Solvers = append(slices.Clip(b.Solvers), Solver{Name: filepath.Base(folder), Source: Answers(folder)})
	}
	if b.AnswersDir != "" {
		b.inputs = append(b.inputs, b.AnswersDir)
	}
	return err
}

// takeHandIns finds each entrant's file for each problem, where that is plain.
func (b *benchmark) takeHandIns(whole set) error {
	for _, s := range b.Solvers {
		if s.answers() == "" {
			continue
		}
		h, err := readHandIns(s.answers(), b.Kind.Describe().Extension, whole.problems)
		if err != nil {
			return err
		}
		if whole.isCorpus && len(h.matched) == 0 && len(h.match(whole.problems, numberOf)) > 0 {
			return fmt.Errorf("the files in %s have the numbers of a published round, and %s is a corpus: "+
				"run bench on the folder that stumper publish wrote", s.answers(), b.Dir)
		}
		b.handIns[s.Name] = h
		b.inputs = append(append(b.inputs, s.answers()), h.paths...)
		if whole.isCorpus {
			b.plan.Naming[s.Name] = "ids"
		}
		if note := h.note(b.plan.Problems); note != "" {
			b.remarks = append(b.remarks, fileNote{s.Name, "Answers of " + s.Name + ": " + note})
		}
	}
	return nil
}

func numberOf(i int) string { return strconv.Itoa(i + 1) }

// readHandIns takes the files of the folder itself if any has a problem's name or a number. Otherwise it looks
// one level down, and so on, as into an unpacked archive or into answers/ beside src/.
func readHandIns(dir, extension string, problems []problem) (*handIns, error) {
	const deepest, mostFolders = 4, 200
	byName := func(i int) string { return problems[i].Name }
	h, level := &handIns{extension: extension, dir: dir}, []string{dir}
	var top []string
	for depth := range deepest {
		var below, answering []string
		contents := map[string][]string{}
		for _, folder := range level[:min(len(level), mostFolders)] {
			l, err := listFolder(folder, dir)
			if err != nil && depth == 0 {
				return nil, err
			}
			h.paths, h.escapes, below = l.plain, append(h.escapes, l.escapes...), append(below, l.folders...)
			if len(h.match(problems, byName)) > 0 || len(h.match(problems, numberOf)) > 0 {
				answering = append(answering, folder)
			}
			contents[folder] = l.plain
		}
		if len(level) == 1 {
			top = append(top, contents[level[0]]...)
		}
		if answering != nil {
			h.paths = contents[h.choose(answering)]
			break
		}
		h.paths, level = top, below
	}
	h.matched = h.match(problems, byName)
	return h, nil
}

var answerFolderName = regexp.MustCompile(`(?i)^(my.?)?(answers?|solutions?|out|outputs?|results?|submissions?)$`)

// choose returns the one folder that can have the answers, or the one that is named so. Otherwise it leaves a remark.
func (h *handIns) choose(folders []string) string {
	named := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool {
		return !answerFolderName.MatchString(filepath.Base(folder))
	})
	for _, choice := range [][]string{folders, named} {
		if len(choice) == 1 {
			return choice[0]
		}
	}
	for i, folder := range folders {
		folders[i], _ = filepath.Rel(h.dir, folder) // it was made from dir
	}
	h.remark = "Several folders have files with the problems' names, so none was marked: " + text.Some(folders) +
		". Name only the right one answers."
	return ""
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
	extension := h.extension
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
