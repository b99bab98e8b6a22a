package sat

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/internal/budget"
)

// formula is a list of clauses on variables from 0.
type formula struct {
	vars    int
	clauses [][]Lit
}

// randomFormula may repeat a variable in a clause, with either sign.
func randomFormula(rng *rand.Rand, vars, clauses, width int) formula {
	f := formula{vars: vars}
	for range clauses {
		clause := make([]Lit, width)
		for i := range clause {
			clause[i] = Lit(rng.IntN(2 * vars))
		}
		f.clauses = append(f.clauses, clause)
	}
	return f
}

// satisfiedBy takes bit v of values as the value of variable v.
func (f formula) satisfiedBy(values uint64) bool {
	holds := func(l Lit) bool { return values>>l.Var()&1 == 1 == l.isPositive() }
	return !slices.ContainsFunc(f.clauses, func(c []Lit) bool { return !slices.ContainsFunc(c, holds) })
}

func (f formula) bruteForce() (models []uint64) {
	for values := range uint64(1) << f.vars {
		if f.satisfiedBy(values) {
			models = append(models, values)
		}
	}
	return models
}

func (f formula) load(s *Solver) {
	for range f.vars {
		s.NewVar()
	}
	for _, clause := range f.clauses {
		s.AddClause(clause...)
	}
}

func valuesOf(s *Solver) (values uint64) {
	for v := range Var(s.Vars()) {
		if s.True(v) {
			values |= 1 << v
		}
	}
	return values
}

// forgetful is the plain guide, and counts the restarts that dropped clauses.
type forgetful struct {
	*order
	learnt, deletions int
}

func (g *forgetful) Choose() Choice {
	g.learnt = len(g.solver.learnt)
	return g.order.Choose()
}

func (g *forgetful) Restarted() {
	if len(g.solver.learnt) < g.learnt {
		g.deletions++
	}
}

func TestAllModelsAgreeWithBruteForceWhileClausesAreDeleted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	unsatisfiable, deletions := 0, 0
	const formulas = 300
	for i := range formulas {
		// Half of the formulas with these many clauses a variable have a model.
		width := 3 + i%3
		f := randomFormula(rng, 12, 12*[]int{5, 11, 26}[width-3], width)
		s := New(nil, budget.New(t.Context(), 0))
		s.allowed = 4
		f.load(s)
		guide := &forgetful{order: s.plain()}
		var models []uint64
		for s.Search(guide, Limits{RestartUnit: 1}) == Satisfied {
			models = append(models, valuesOf(s))
			s.AddClause(negations(s.trail)...)
		}
		slices.Sort(models)
		if want := f.bruteForce(); !slices.Equal(models, want) {
			t.Fatalf("%v has the models %v, and the solver found %v", f.clauses, want, models)
		}
		if models == nil {
			unsatisfiable++
		}
		deletions += guide.deletions
	}
	if unsatisfiable < formulas/10 || unsatisfiable > 9*formulas/10 || deletions < formulas {
		t.Errorf("a weak test: %d formulas were unsatisfiable, and clauses were deleted %d times", unsatisfiable, deletions)
	}
}

func negations(lits []Lit) (negated []Lit) {
	for _, l := range lits {
		negated = append(negated, l.Negated())
	}
	return negated
}

// lazy is a theory that holds a formula, and shows a clause only once it is all false.
type lazy struct {
	formula
	solver *Solver
	placed []Var
}

func (l *lazy) Place(v Var) bool {
	l.placed = append(l.placed, v)
	return true
}

func (l *lazy) Remove(Var) { l.placed = l.placed[:len(l.placed)-1] }

func (l *lazy) Settle() bool {
	for _, clause := range l.clauses {
		if !slices.ContainsFunc(clause, func(lit Lit) bool { return !l.solver.holds[lit.Negated()] }) {
			return l.solver.Fail(clause...)
		}
	}
	return true
}

func TestATheoryAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		theory := &lazy{formula: randomFormula(rng, 10, 50, 3)}
		s := New(theory, budget.New(t.Context(), 0))
		theory.solver, s.allowed = s, 4
		formula{vars: theory.vars}.load(s)
		satisfied := s.Search(s.plain(), Limits{RestartUnit: 1}) == Satisfied
		var placed uint64
		for _, v := range theory.placed {
			placed |= 1 << v
		}
		if satisfied != (theory.bruteForce() != nil) || satisfied && !theory.satisfiedBy(placed) {
			t.Fatalf("%v: satisfied is %v, with %b placed", theory.clauses, satisfied, placed)
		}
	}
}

func TestASearchCarriesOnWhereItsMeterRanOver(t *testing.T) {
	// Each pigeon needs a hole of its own, and there is one too few.
	const pigeons, holes = 8, 7
	f := formula{vars: pigeons * holes}
	for p := range pigeons {
		var somewhere []Lit
		for h := range holes {
			somewhere = append(somewhere, Var(p*holes+h).Is())
			for other := range p {
				f.clauses = append(f.clauses, []Lit{Var(p*holes + h).Not(), Var(other*holes + h).Not()})
			}
		}
		f.clauses = append(f.clauses, somewhere)
	}
	meter := budget.New(t.Context(), 0)
	s := New(nil, meter)
	f.load(s)
	turns, outcome := 0, Unfinished
	for ; outcome == Unfinished; turns++ {
		meter.Within(100, func() { outcome = s.Solve() })
	}
	if outcome != Unsatisfiable || turns < 2 {
		t.Errorf("got the outcome %d after %d turns", outcome, turns)
	}
}

func TestTheSmallestFormulas(t *testing.T) {
	x := Var(0)
	for name, c := range map[string]struct {
		clauses [][]Lit
		want    Outcome
	}{
		"no clause":         {nil, Satisfied},
		"the empty clause":  {[][]Lit{{}}, Unsatisfiable},
		"a tautology":       {[][]Lit{{x.Is(), x.Not()}}, Satisfied},
		"a unit and its no": {[][]Lit{{x.Is(), x.Is()}, {x.Not()}}, Unsatisfiable},
	} {
		s := New(nil, budget.New(t.Context(), 0))
		formula{1, c.clauses}.load(s)
		if got := s.Solve(); got != c.want {
			t.Errorf("%s: got the outcome %d, want %d", name, got, c.want)
		}
	}
}

func TestDecidingAVariableWithAValueChangesNothing(t *testing.T) {
	theory := &lazy{}
	s := New(theory, budget.New(t.Context(), 0))
	yes, no := s.NewVar(), s.NewVar()
	s.Imply(yes.Is())
	s.Imply(no.Not())
	s.Decide(yes)
	s.Decide(no)
	if !s.Propagate() || !slices.Equal(theory.placed, []Var{yes}) {
		t.Errorf("placed %v, want only %v", theory.placed, yes)
	}
	s.backtrack(0)
	if !s.True(yes) || !s.False(no) {
		t.Error("a restart took back what no decision had caused")
	}
}
