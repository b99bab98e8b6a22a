package play

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/stumper/stumper/corpus/internal/supervise"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// Bundled names the kind's own solver.
const Bundled = "stumper"

// solve returns an error only if play cannot go on. A command that fails has a remark instead.
func (p *player) solve(ctx context.Context, problem kind.Problem, content string) (answer, remark string, err error) {
	if p.Solver == Bundled {
		ctx, stop := context.WithTimeout(ctx, p.Timeout)
		defer stop()
		return p.kind.Solve(ctx, problem, kind.Effort{Seed: rand.Uint64()}).Answer, "", nil
	}
	if k, ok := p.kind.(kind.Baselined); ok && k.Baselines()[p.Solver] != nil {
		return k.Baselines()[p.Solver](problem), "", nil
	}
	// As for bench, a name may come before the command.
	line := regexp.MustCompile(`^[\w.-]+=`).ReplaceAllString(p.Solver, "")
	d := kind.HandleOf(p.kind).Describe()
	r, err := p.supervisors.Do(ctx, supervise.Run{
		Line: line, Problem: content, Extension: d.Extension, Timeout: p.Timeout, Limit: d.FileLimit,
	})
	switch {
	case err == nil && r.NotFound:
		err = fmt.Errorf("the shell cannot run the solver %s: %s",
			text.Quote(line), text.Printable(strings.TrimSpace(r.Stderr)))
	case r.TimedOut:
		remark = "the solver ran out of time"
	case r.Crash != "":
		remark = "the solver crashed with " + r.Crash
	}
	return r.Answer, cmp.Or(remark, r.Flaw), err
}
