package bench

import (
	"errors"
	"os"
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
	rankingName = "ranking.csv"
	pageName    = "report.html"
	answersName = "answers"
	missedName  = "missed"
)

// The files of the runs are not Unlisted, as only the results tell their names.
var layout = outputs.WithSecrets(outputs.Layout{
	Noun: "benchmark", Holds: outputs.HasManifest(planName, "timeout_seconds"),
	Parts: []string{planName, resultsName, csvName, rankingName, pageName, answersName, missedName, detailsFolder,
		feedbackFolder, watchName, outputs.CorpusFaults},
	Unlisted: `results\.csv|report\.html`,
})

var journal = files.Journal[plan, Result]{ManifestName: planName, LogName: resultsName, Format: planFormat}

// storeOptions say where results are kept, and which old ones may stay.
type storeOptions struct {
	// dir is empty for no folder. None of the inputs may lie where it is written.
	dir    string
	inputs []string
	// fresh drops all old results, and isGate those of the solvers that are to run.
	fresh, isGate bool
	// classDirs, where not empty, have all the entrants of a class as it is now.
	classDirs []string
}

// store holds a benchmark's results, on disk too if it has a folder.
type store struct {
	storeOptions
	kind        kind.Handle
	description kind.Description
	plan        plan
	results     []Result
	recorded    map[runKey]bool
	folder      *outputs.Folder
	log         *files.Log[Result]
	// dropped has the files of old results that no longer count, and notes tell of those.
	dropped []outputs.Name
	notes   []fileNote
	watch   watch
}

// Holds reports whether a folder holds a benchmark's results.
func Holds(dir string) bool { return layout.Holds(dir) }

// openStore changes nothing unless every file that the plan calls for may be written.
func openStore(p plan, k kind.Handle, o storeOptions) (*store, error) {
	dir := o.dir
	s := &store{storeOptions: o, kind: k, description: k.Describe(), plan: p, recorded: map[runKey]bool{}}
	if dir == "" {
		return s, nil
	}
	if err := layout.Check(dir, o.inputs...); err != nil {
		return nil, err
	}
	var err error
	if s.folder, err = layout.Open(dir); err != nil {
		return nil, err
	}
	if err = s.claim(); err == nil {
		err = s.begin()
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// claim reads what the folder holds, and claims the files that are to be replaced.
func (s *store) claim() error {
	if err := s.folder.Lock(); err != nil || !Holds(s.folder.Dir) {
		return err
	}
	old, results, err := load(s.folder.Dir)
	s.watch = s.readWatch()
	for _, pair := range old.runKeys() {
		for _, extension := range []string{s.description.Extension, ".txt", ".json"} { // it may be of another kind
			s.folder.Adopt(filesOf(pair, extension).all()...)
		}
	}
	switch {
	case s.fresh:
		s.dropped = s.folder.Written()
	case err != nil:
		return err
	default:
		if err := s.resume(old, results); err != nil {
			return err
		}
	}
	names := slices.Concat(s.dropped, s.reportNames(), s.oldReport(), []outputs.Name{watchName})
	for _, pair := range s.plan.runKeys() {
		if !s.recorded[pair] {
			names = append(names, s.filesOf(pair).all()...)
		}
	}
	return s.folder.Claim(names...)
}

func (s *store) begin() (err error) {
	if err := s.folder.Begin(); err != nil {
		return err
	}
	if s.log, err = journal.Open(s.folder.Dir, s.plan, s.results); err != nil {
		return err
	}
	if err := s.folder.Remove(s.dropped...); err != nil {
		return err
	}
	return os.MkdirAll(s.folder.Path(answersName), 0o777)
}

func (s *store) writePlan() error {
	if s.folder == nil {
		return nil
	}
	return journal.WriteManifest(s.folder.Dir, s.plan)
}

// fileName turns a user's name into one that is safe, and distinct, on any file system.
func fileName(name string) string {
	const longest, start = 64, 40
	plain := strings.Trim(unsafeLetters().ReplaceAllString(strings.ToLower(name), "-"), "-")
	if plain == name && len(name) <= longest && !files.IsDevice(name) {
		return name
	}
	return plain[:min(len(plain), start)] + "_" + string(corpus.IDOf(name))
}

var unsafeLetters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^a-z0-9_]+`) })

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
	}
	if err := s.log.AppendSync(r); err != nil {
		return err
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

func (s *store) close() error {
	if s.folder == nil {
		return nil
	}
	return errors.Join(s.log.Close(), s.folder.Close())
}
