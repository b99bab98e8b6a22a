package generate

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
)

// maxFailures is how many searches of a slot may come to nothing before it gives up a setting.
const maxFailures = 3

// errInterrupted ends a search whose context has ended, for whatever cause.
var errInterrupted = context.Canceled

// designer finds the puzzle of any slot of one corpus. It is safe for concurrent use.
type designer struct {
	handle kind.Handle
	// Either kind or prober is set. solver is nil for a kind that has none.
	kind     kind.Kind
	prober   kind.Prober
	solver   solving
	manifest corpus.Manifest
	// settings is empty unless the kind has Settings.
	settings []string
	// dir is where a case that shows a fault in the solver is saved. It is empty for a search from a design.
	dir string
	// refusal, if set, is why this program cannot design the corpus's slots.
	refusal error
	// outsiders are the solvers of the settings' Against.
	outsiders []*outsider
	// probeRecords has a *probeRecord for each probeGoal.
	probeRecords *sync.Map
}

func newDesigner(k kind.Handle, m corpus.Manifest, dir string) designer {
	d := designer{handle: k, manifest: m, dir: dir, probeRecords: new(sync.Map)}
	d.kind, _ = k.Rules().(kind.Kind)
	d.prober, _ = k.Rules().(kind.Prober)
	d.solver, _ = k.Rules().(solving)
	if list := k.Describe().Settings; list != nil {
		d.settings = list()
	}
	return d
}

// ladderFor returns the zero ladder for a kind without a solver.
func (d designer) ladderFor(b kind.Brief) kind.Ladder {
	switch {
	case d.kind != nil:
		return d.kind.LadderFor(b)
	case d.solver != nil:
		return d.solver.Ladder(nil)
	}
	return kind.Ladder{}
}

// slotResult is what a slot's searches came to.
type slotResult struct {
	// puzzle is nil if they found none. It was made from kept.
	puzzle  *corpus.Puzzle
	kept    draft
	rejects *rejects
	err     error
}

func (f *slotResult) rejectKept(why kind.Rejection) {
	sample := f.kept
	e := &sample.entry
	e.Aim, e.Level, e.Reason = e.Level, "", why
	f.rejects.counts.add(why, e.Aim, 0)
	f.rejects.samples = append(f.rejects.samples, sample)
}

// draft is a puzzle whose preview has not been drawn.
type draft struct {
	entry        corpus.Entry
	problem, key string
}

// describe scores a puzzle, and starts its draft.
func describe(k kind.Handle, p kind.Puzzle, e corpus.Entry) draft {
	key, fingerprint, score := p.Key.String(), p.Problem.String(), kind.Score{}
	if scorer, ok := k.Rules().(kind.Scorer); ok {
		fingerprint, score = scorer.Fingerprint(p.Problem), scorer.Score(p.Problem, kind.KeySize(key))
	}
	e.Hardness, e.Recipe, e.Axes = score.Hardness, p.Recipe, p.Axes
	e.Shape = string(corpus.IDOf(fingerprint))
	e.ExpectedSolvers, e.ExpectedPoints = nil, nil
	if forecast := score.Forecast; forecast != nil {
		e.ExpectedSolvers, e.ExpectedPoints = &forecast.ExpectedSolvers, &forecast.ExpectedPoints
	}
	return draft{e, p.Problem.String(), key}
}

func (d draft) finish(k kind.Handle) (corpus.Puzzle, error) {
	return corpus.NewPuzzle(k, d.entry, d.problem, d.key)
}

func (d designer) firstFound(ctx context.Context, slot int) slotResult { return d.find(ctx, slot, 0) }

// find runs a slot's attempts, from the given one, until one finds a puzzle. It returns when
// the context ends, though building or drawing one large candidate can take seconds.
func (d designer) find(ctx context.Context, slot, first int) slotResult {
	found, finished := budget.UntilDone(ctx, func() slotResult { return d.try(ctx, slot, first) })
	if !finished {
		return slotResult{err: errInterrupted}
	}
	return found
}

func (d designer) try(ctx context.Context, slot, first int) slotResult {
	if d.refusal != nil {
		return slotResult{err: d.refusal}
	}
	dropped := newRejects()
	for attempt := first; attempt < first+maxFailures*max(len(d.settings), 1); attempt++ {
		kept, err := d.newSearch(slot, attempt, dropped).run(ctx)
		if errors.Is(err, errNotFound) && d.prober != nil { // its patience is for all attempts together
			break
		} else if errors.Is(err, errNotFound) {
			continue
		}
		if err != nil {
			return slotResult{err: err}
		}
		puzzle, err := kept.finish(d.handle)
		return slotResult{puzzle: &puzzle, kept: kept, rejects: dropped, err: err}
	}
	return slotResult{rejects: dropped}
}

func (d designer) newSearch(slot, attempt int, dropped *rejects) *search {
	seed := sha256.Sum256(fmt.Appendf(nil, "%s/%d/%d", d.manifest.Seed, slot, attempt))
	b := d.brief(slot, attempt)
	s := d.searchFor(b, d.ladderFor(b), rand.New(rand.NewChaCha8(seed)), dropped)
	s.entry.Slot, s.entry.Attempt = slot, attempt
	return s
}

// fault saves a puzzle whose key the judge or the solver refused. Keeping quiet
// would fill the corpus with the solver's bugs in place of hard puzzles.
func (d designer) fault(p kind.Puzzle, cause error) error {
	if d.dir == "" {
		return fmt.Errorf("this is a bug in Stumper: %w. Please report it with the design:\n%s", cause, p.Recipe)
	}
	problem := p.Problem.String()
	base := filepath.Join(d.dir, outputs.CorpusFaults, string(corpus.IDOf(problem)))
	extension := d.handle.Describe().Extension
	saved := errors.Join(files.WriteSync(base+"-problem"+extension, []byte(problem)),
		files.WriteSync(base+"-key"+extension, []byte(p.Key.String())))
	bug := fmt.Errorf("this is a bug in Stumper: %w. Please report it with the files %s-*", cause, base)
	return errors.Join(bug, saved)
}
