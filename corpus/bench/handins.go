package bench

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/corpus/bench/internal/supervise"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// handIns are the files in one entrant's folder.
type handIns struct {
	kind  kind.Handle
	paths []string
	// matched has a path by the name of its problem.
	matched map[string]string
	// remark says how numbers were matched, or why they were not.
	remark string
}

// matchHandIns finds the file for each problem, where that is plain.
func matchHandIns(ctx context.Context, dir string, k kind.Handle, set set) (*handIns, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%s is not a folder of answers", dir)
	}
	h := &handIns{kind: k}
	for _, e := range entries {
		if path := filepath.Join(dir, e.Name()); !strings.HasPrefix(e.Name(), ".") && !files.IsDir(path) {
			h.paths = append(h.paths, path)
		}
	}
	h.matched = h.match(set.problems, func(i int) string { return set.problems[i].Name })
	if set.isCorpus {
		h.matchNumbers(ctx, set.problems)
	}
	return h, nil
}

// loosely makes names alike that differ only in case, or in the zeros before a number.
func loosely(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	if n, err := strconv.ParseUint(name, 10, 64); err == nil {
		return strconv.FormatUint(n, 10)
	}
	return name
}

// match takes the file with a problem's very name and the kind's extension. Failing that,
// it takes the only one that is loosely like it.
func (h *handIns) match(problems []problem, nameOf func(i int) string) map[string]string {
	extension := h.kind.Describe().Extension
	alike, claimants := map[string][]string{}, map[string]int{}
	for _, path := range h.paths {
		stem := loosely(files.Stem(path))
		alike[stem] = append(alike[stem], path)
	}
	for i := range problems {
		claimants[loosely(nameOf(i))]++
	}
	matched := map[string]string{}
	for i, p := range problems {
		candidates := alike[loosely(nameOf(i))]
		exact := slices.IndexFunc(candidates, func(path string) bool { return filepath.Base(path) == nameOf(i)+extension })
		usual := slices.DeleteFunc(slices.Clone(candidates), func(path string) bool {
			return !strings.EqualFold(filepath.Ext(path), extension)
		})
		switch {
		case exact >= 0:
			matched[p.Name] = candidates[exact]
		case claimants[loosely(nameOf(i))] > 1:
		case len(usual) == 1:
			matched[p.Name] = usual[0]
		case len(candidates) == 1:
			matched[p.Name] = candidates[0]
		}
	}
	return matched
}

// matchNumbers takes files that are named by the numbers of a published round. Those follow
// the corpus or, in a blind round, the ids. Only the answers themselves can tell which.
func (h *handIns) matchNumbers(ctx context.Context, problems []problem) {
	number := func(i int) string { return strconv.Itoa(i + 1) }
	byID := slices.SortedFunc(slices.Values(problems), func(a, b problem) int { return cmp.Compare(a.Name, b.Name) })
	open, blind := h.match(problems, number), h.match(byID, number)
	if len(open) == 0 {
		return
	}
	numbered := open
	h.remark = "Its numbers were taken as those of a published round."
	if !maps.Equal(open, blind) {
		switch cmp.Compare(h.countExact(ctx, problems, open), h.countExact(ctx, problems, blind)) {
		case 0:
			h.remark = "Its numbers could be those of an open round or of a blind one: " +
				"run bench on the published round, not on the corpus."
			return
		case -1:
			numbered, h.remark = blind, "Its numbers were taken as those of a blind round."
		}
	}
	maps.Copy(numbered, h.matched)
	h.matched = numbered
}

func (h *handIns) countExact(ctx context.Context, problems []problem, matched map[string]string) (exact int) {
	for _, p := range problems {
		if matched[p.Name] == "" {
			continue
		}
		answer, _ := supervise.ReadAnswer(matched[p.Name], h.kind.Describe().FileLimit)
		if _, parsed, err := p.read(h.kind); err == nil {
			if verdict, _ := parsed.Check(ctx, answer); verdict.Exact {
				exact++
			}
		}
	}
	return exact
}

func (h *handIns) run(_ context.Context, t task) (output, error) {
	var out output
	out.Answer, out.Flaw = supervise.ReadAnswer(h.matched[t.name], h.kind.Describe().FileLimit)
	return out, nil
}

// note names the problems that have no file, and the files that have no problem.
func (h *handIns) note(solver string, problems []problem) string {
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
	if unmatched != nil {
		parts = append(parts, "No one problem matches "+text.Some(unmatched)+".")
	}
	if parts == nil {
		return ""
	}
	return text.Printable("Answers of " + solver + ": " + strings.Join(parts, " "))
}
