package bench

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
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

// store holds a benchmark's results, on disk too if it has a folder.
type store struct {
	dir     string
	kind    kind.Handle
	plan    plan
	results []Result
	lock    io.Closer
	log     *files.Log[Result]
}

func openStore(dir string, p plan, k kind.Handle, fresh bool) (*store, error) {
	s := &store{dir: dir, kind: k, plan: p}
	if dir == "" {
		return s, nil
	}
	vacant, err := files.Vacant(dir)
	if err != nil {
		return nil, err
	}
	if !vacant && !Holds(dir) {
		return nil, fmt.Errorf("%s holds other files and no benchmark: choose an empty or new folder with --out", dir)
	}
	if s.lock, err = files.Lock(dir); err != nil {
		return nil, err
	}
	switch {
	case !Holds(dir):
	case fresh:
		for _, name := range []string{resultsName, csvName, pageName, answersName, missedName} {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
		}
	default:
		err = s.resume()
	}
	if err == nil {
		err = files.WriteJSON(filepath.Join(dir, planName), s.plan)
	}
	if err == nil {
		s.log, err = files.OpenLog(filepath.Join(dir, resultsName), s.results)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// Holds reports whether a folder holds a benchmark's results.
func Holds(dir string) bool { return files.Exists(filepath.Join(dir, planName)) }

func load(dir string) (plan, []Result, error) {
	p, err := files.ReadVersioned[plan](filepath.Join(dir, planName), planFormat)
	if err != nil {
		return p, nil, err
	}
	results, err := files.ReadLines[Result](filepath.Join(dir, resultsName))
	return p, results, err
}

// resume takes over the results that are there, if they are comparable with new ones.
// Solvers and problems may be added. Answers that were handed in are marked again.
func (s *store) resume() error {
	old, results, err := load(s.dir)
	if err != nil || len(results) == 0 {
		return err
	}
	refuse := func(why string) error {
		return fmt.Errorf("%s holds results %s: add --fresh to start over, or choose another --out", s.dir, why)
	}
	if why := old.differs(s.plan); why != "" {
		return refuse(why)
	}
	if old.Shard != s.plan.Shard {
		return refuse("of shard " + old.Shard.String())
	}
	hashes := map[string]corpus.ID{}
	for _, p := range s.plan.Problems {
		hashes[p.Name] = p.Hash
	}
	if i := slices.IndexFunc(old.Problems, func(p problem) bool { return hashes[p.Name] != p.Hash }); i >= 0 {
		return refuse(fmt.Sprintf("for the problem %q, which has changed or gone", old.Problems[i].Name))
	}
	solvers := slices.Clone(s.plan.Solvers)
	for _, before := range old.Solvers {
		ran := func(r Result) bool { return r.Solver == before.Name }
		switch i := slices.IndexFunc(solvers, func(now Solver) bool { return now.Name == before.Name }); {
		case !slices.ContainsFunc(results, ran):
		case i < 0:
			solvers = append(solvers, before)
		case before.Answers != "":
			results = slices.DeleteFunc(results, ran)
		case solvers[i] != before:
			return refuse(fmt.Sprintf("of another command under the name %q", before.Name))
		case before.Command == "" && old.Version != s.plan.Version:
			return refuse("of Stumper " + old.Version)
		}
	}
	s.plan.Solvers, s.results = solvers, results
	return nil
}

// differs says how p's results would not be comparable with other's.
func (p plan) differs(other plan) string {
	switch {
	case p.Kind != other.Kind || !maps.Equal(p.Rules, other.Rules):
		return "under other rules"
	case p.Timeout != other.Timeout:
		return fmt.Sprintf("with a timeout of %gs", p.Timeout)
	}
	return ""
}

func (s *store) recorded() map[[2]string]bool {
	recorded := map[[2]string]bool{}
	for _, r := range s.results {
		recorded[[2]string{r.Solver, r.Problem}] = true
	}
	return recorded
}

// fileName turns a user's name into one that is safe, and distinct, on any file system.
func fileName(name string) string {
	plain := strings.Trim(unsafeLetters().ReplaceAllString(strings.ToLower(name), "-"), "-")
	if plain == name && len(name) <= 64 {
		return name
	}
	return plain[:min(len(plain), 40)] + "_" + string(corpus.IDOf(name))
}

var unsafeLetters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^a-z0-9_]+`) })

// runFiles are where a run's files are kept. The problem is kept only for a miss.
type runFiles struct{ answer, stderr, problem string }

func (s *store) filesOf(dir string, r Result) runFiles {
	base := filepath.Join(dir, answersName, fileName(r.Solver), fileName(r.Problem))
	extension := s.kind.Describe().Extension
	return runFiles{base + extension, base + ".stderr", filepath.Join(dir, missedName, fileName(r.Problem)+extension)}
}

// record writes a run's files first and its result last.
func (s *store) record(r run) error {
	if s.dir != "" {
		at := s.filesOf(s.dir, r.Result)
		err := files.Put(at.answer, []byte(r.output.answer))
		if r.output.stderr != "" {
			err = errors.Join(err, files.Put(at.stderr, []byte(r.output.stderr)))
		}
		if r.Verdict != Exact {
			err = errors.Join(err, files.Put(at.problem, []byte(r.problem)))
		}
		if err != nil {
			return err
		}
		if err := s.log.Append(r.Result); err != nil {
			return err
		}
	}
	s.results = append(s.results, r.Result)
	return nil
}

func (s *store) close() (err error) {
	if s.log != nil {
		err = s.log.Close()
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}
