package generate

import (
	"context"
	"errors"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

// verify attacks a candidate without its key, and audits the key of one that is to be kept.
func (s *search) verify(ctx context.Context, p kind.Puzzle) (grade, error) {
	s.attacked[corpus.IDOf(p.Problem.String())] = true
	g, err := s.attack(ctx, p.Problem)
	if errors.Is(err, errRefuted) {
		return g, s.fault(p, err)
	}
	if err != nil || g.rejection != "" {
		return g, err
	}
	// The key is audited as text, since that is what the corpus will hold.
	switch err := kind.Audit(ctx, s.handle, p.Problem, p.Key.String()); {
	case ctx.Err() != nil:
		return g, errInterrupted
	case err != nil:
		return g, s.fault(p, err)
	}
	return g, nil
}

// attack returns the grade that the bundled solver gives, unless one of the settings' other solvers rejects the
// problem.
func (s *search) attack(ctx context.Context, p kind.Problem) (g grade, err error) {
	if s.brief.Level == kind.AnyLevel {
		s.allowance.chargeAttack(0)
		return g, nil
	}
	bundled := newAttacker(s.solver, p, 0)
	if s.brief.Effort > 0 {
		g, err = bundled.mustCost(ctx, ruleFor(s.brief, bundled.ladder))
	} else {
		g, err = bundled.attack(ctx, s.brief.Level, s.manifest.Settings.Solvable)
	}
	s.allowance.chargeAttack(bundled.spent)
	if err != nil || g.rejection != "" || s.brief.Level != kind.Hard && s.brief.Level != kind.Brutal {
		return g, err
	}
	for _, solver := range s.outsiders {
		outside := solver.attacker(p, bundled.ladder)
		theirs, err := outside.attack(ctx, s.brief.Level, false)
		s.allowance.chargeAttack(outside.spent)
		if err != nil || theirs.rejection != "" {
			return theirs, err
		}
	}
	return g, nil
}
