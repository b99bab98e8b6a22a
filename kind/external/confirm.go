package external

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/stumper/stumper/kind"
)

// submissions are the other accepted ones of a problem package, which are built when they are first needed.
type submissions struct {
	sync.Mutex
	// lines has the commands of those that work here, by their names. It is nil until they are built.
	lines map[string]string
}

// Confirm asks the other accepted submissions of a problem package about a changed problem. Validators often allow
// what the statement does not, such as an empty word, and the jury's own programs then differ. One that is only
// slow has no say.
func (p *puzzle) Confirm(ctx context.Context, given kind.Case) (bool, error) {
	c, isOwn := given.(testCase)
	if !isOwn {
		return false, kind.ErrForeign
	} else if !c.isChanged || len(p.otherAccepted) == 0 {
		return true, nil
	}
	lines, err := p.otherSubmissions(ctx)
	if err != nil {
		return false, err
	}
	for _, name := range slices.Sorted(maps.Keys(lines)) {
		run, err := p.runAsSolver(ctx, "program "+name, lines[name], c.text(), mutantTime)
		if err != nil {
			return false, err
		} else if run.isCut {
			continue
		}
		v, err := c.problem().Check(ctx, run.answer)
		if err != nil {
			return false, err
		} else if v.Exact && run.hasAnswer() {
			continue
		}
		p.warnOnce("disputed "+name, func() string {
			return p.broken(run.program, "is accepted, but differs from the reference solver on a problem that the "+
				"validators allow. One of these programs has a bug, so no solver is blamed for such problems.").Error()
		})
		return false, nil
	}
	return true, nil
}

func (p *puzzle) otherSubmissions(ctx context.Context) (map[string]string, error) {
	p.others.Lock()
	defer p.others.Unlock()
	if p.others.lines != nil {
		return p.others.lines, nil
	}
	if err := p.work.beginBuilding(ctx); err != nil {
		return nil, err
	}
	defer p.work.endBuilding()
	lines := map[string]string{}
	for _, name := range p.otherAccepted {
		line, err := p.buildProgram(ctx, name)
		if err == nil && p.work.once("try "+name, func() error { return p.trySubmission(ctx, line) }) == nil {
			lines[name] = line
		}
	}
	if ctx.Err() == nil {
		p.others.lines = lines
	}
	return lines, ctx.Err()
}
