package sat

import (
	"slices"
	"testing"

	"github.com/stumper/stumper/internal/budget"
)

// ledger is a theory without constraints, which lists what is placed.
type ledger struct{ placed []Var }

func (l *ledger) Place(v Var) bool { l.placed = append(l.placed, v); return true }
func (l *ledger) Remove(Var)       { l.placed = l.placed[:len(l.placed)-1] }
func (*ledger) Settle() bool       { return true }

func TestDecidingAVariableWithAValueChangesNothing(t *testing.T) {
	theory := &ledger{}
	s := New(theory, budget.New(t.Context(), 0))
	yes, no := s.NewVar(), s.NewVar()
	s.Imply(yes.Is())
	s.Imply(no.Not())
	s.Decide(yes)
	s.Decide(no)
	if !s.Propagate() || !slices.Equal(theory.placed, []Var{yes}) {
		t.Errorf("placed %v, want only %v", theory.placed, yes)
	}
	if s.Restart(); !s.True(yes) || !s.False(no) {
		t.Error("a restart took back what no decision had caused")
	}
}
