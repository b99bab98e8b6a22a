package bench

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
)

const (
	planName    = "bench.json"
	resultsName = "results.jsonl"
	csvName     = "results.csv"
	pageName    = "report.html"
	answersName = "answers"
	missedName  = "missed"
)

// The files of the runs are not Unlisted, as only the results tell their names.
var layout = outputs.Layout{
	Noun: "benchmark", Holds: outputs.HasManifest(planName, "timeout_seconds"),
	Parts:    []string{planName, resultsName, csvName, pageName, answersName, missedName, detailsFolder, feedbackFolder},
	Unlisted: `results\.csv|report\.html`,
}

// store holds a benchmark's results, on disk too if it has a folder.
type store struct {
	kind        kind.Handle
	description kind.Description
	plan        plan
	results     []Result
	recorded    map[runKey]bool
	folder      *outputs.Folder
	log         *files.Log[Result]
}

// Holds reports whether a folder holds a benchmark's results.
func Holds(dir string) bool { return layout.Holds(dir) }

// openStore changes nothing unless every file that the plan calls for may be written.
func openStore(dir string, p plan, k kind.Handle, fresh bool, inputs []string) (*store, error) {
	s := &store{kind: k, description: k.Describe(), plan: p, recorded: map[runKey]bool{}}
	if dir == "" {
		return s, nil
	}
	if err := layout.Check(dir, inputs...); err != nil {
		return nil, err
	}
	var err error
	if s.folder, err = layout.Open(dir); err != nil {
		return nil, err
	}
	if err = s.claim(fresh); err == nil {
		err = s.begin(fresh)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// claim reads what the folder holds, and claims the files that are to be replaced.
func (s *store) claim(fresh bool) error {
	if err := s.folder.Lock(); err != nil || !Holds(s.folder.Dir) {
		return err
	}
	old, results, err := load(s.folder.Dir)
	for _, pair := range old.runKeys() {
		for _, extension := range []string{s.description.Extension, ".txt", ".json"} { // it may be of another kind
			s.folder.Adopt(filesOf(pair, extension).all()...)
		}
	}
	var names []outputs.Name
	if fresh {
		names = s.folder.Written()
	} else if err = cmp.Or(err, s.resume(old, results)); err != nil {
		return err
	}
	names = slices.Concat(names, s.reportNames(), s.oldReport())
	for _, pair := range s.plan.runKeys() {
		if !s.recorded[pair] {
			names = append(names, s.filesOf(pair).all()...)
		}
	}
	return s.folder.Claim(names...)
}

func (s *store) begin(fresh bool) error {
	if err := s.folder.Begin(); err != nil {
		return err
	}
	results := filepath.Join(s.folder.Dir, resultsName)
	if fresh && Holds(s.folder.Dir) { // old results must never stand beside the new plan
		if err := errors.Join(files.WriteSync(results, nil), s.folder.Remove(s.folder.Written()...)); err != nil {
			return err
		}
	}
	if err := files.WriteJSON(filepath.Join(s.folder.Dir, planName), s.plan); err != nil {
		return err
	}
	var err error
	s.log, err = files.OpenLog(results, s.results)
	return err
}

// fileName turns a user's name into one that is safe, and distinct, on any file system.
func fileName(name string) string {
	const longest, start = 64, 40
	plain := strings.Trim(unsafeLetters().ReplaceAllString(strings.ToLower(name), "-"), "-")
	if plain == name && len(name) <= longest && !isDevice(name) {
		return name
	}
	return plain[:min(len(plain), start)] + "_" + string(corpus.IDOf(name))
}

var unsafeLetters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^a-z0-9_]+`) })

// isDevice reports whether Windows keeps a name for itself, whatever its extension.
func isDevice(name string) bool {
	isPort := len(name) == 4 && '0' <= name[3] && name[3] <= '9' && (name[:3] == "com" || name[:3] == "lpt")
	return isPort || slices.Contains([]string{"aux", "con", "nul", "prn"}, name)
}

// runFiles are where a run's files are kept. The problem is kept only for a miss.
type runFiles struct{ answer, stderr, problem outputs.Name }

func (f runFiles) all() []outputs.Name { return []outputs.Name{f.answer, f.stderr, f.problem} }

func filesOf(pair runKey, extension string) runFiles {
	base := answersName + "/" + fileName(pair.solver) + "/" + fileName(pair.problem)
	missed := missedName + "/" + fileName(pair.problem) + extension
	return runFiles{outputs.Name(base + extension), outputs.Name(base + ".stderr"), outputs.Name(missed)}
}

func (s *store) filesOf(pair runKey) runFiles { return filesOf(pair, s.description.Extension) }

// record writes a run's files first and its result last.
func (s *store) record(r Result, contents map[outputs.Name]string) error {
	if s.folder != nil {
		for name, content := range contents {
			if err := s.folder.Write(name, []byte(content)); err != nil {
				return err
			}
		}
		if err := s.log.AppendSync(r); err != nil {
			return err
		}
	}
	s.keep(r)
	return nil
}

func (s *store) keep(r Result) {
	s.results = append(s.results, r.ranked(s.description))
	s.recorded[r.key()] = true
}

// restoreMissed copies the problems that were missed again, if their copies were deleted.
func (s *store) restoreMissed() error {
	paths := map[string]string{}
	for _, p := range s.plan.Problems {
		paths[p.Name] = p.path
	}
	for _, r := range s.results {
		name := s.filesOf(r.key()).problem
		if r.Verdict == Exact || paths[r.Problem] == "" || files.Exists(s.folder.Path(name)) || s.folder.Claim(name) != nil {
			continue
		}
		content, _, err := problem{path: paths[r.Problem]}.read(s.kind)
		if err != nil {
			return err
		}
		if err := s.folder.Write(name, []byte(content)); err != nil {
			return err
		}
	}
	return nil
}

func (s *store) close() (err error) {
	if s.log != nil {
		err = s.log.Close()
	}
	if s.folder != nil {
		err = errors.Join(err, s.folder.Close())
	}
	return err
}
