package sat

import "github.com/stumper/stumper/internal/budget"

// mark is what the analysis of one conflict knows of a variable.
type mark uint8

const (
	unseen    mark = iota
	inClause       // in the clause, resolved away, or implied by the clause's literals
	necessary      // not implied by them
)

const (
	// activityDecay halves the weight of a conflict over the next 14.
	activityDecay = 0.95
	// maxBump keeps activities, which are sums of bumps, within a float32.
	maxBump = 1e30
	// maxShortening is how deep to look for a proof that a literal is redundant.
	maxShortening = 12
	// The costs of storing a lemma, of each variable met on the way to it, and of scaling one activity.
	conflictWork, markWork, scaleWork budget.Work = 200, 30, 2
)

type analysis struct {
	conflict []Lit
	lemma    []Lit
	marked   []Var
	levelHit []int
	bump     float32
}

// learn turns the last conflict into a clause at its first unique implication
// point, and jumps back to where that clause implies something. It returns false
// if the conflict rests on no decision: the search is exhausted.
func (s *Solver) learn() bool {
	s.Conflicts++
	// A theory may notice a conflict some decisions after it arose.
	var top int32
	for _, l := range s.conflict {
		top = max(top, s.vars[l.Var()].level)
	}
	if top == 0 {
		return false
	}
	s.backtrack(int(top))
	s.resolve(top)
	s.shorten()
	for _, v := range s.marked {
		s.vars[v].seen = unseen
	}
	s.meter.Add(conflictWork + markWork*budget.Work(len(s.marked)))
	s.marked = s.marked[:0]
	s.decay()
	s.assert()
	return true
}

func (s *Solver) resolve(level int32) {
	s.lemma = append(s.lemma[:0], 0)
	open, next := 0, len(s.trail)-1
	for lits := s.conflict; ; next-- {
		for _, l := range lits {
			v := &s.vars[l.Var()]
			if v.seen != unseen || v.level == 0 {
				continue
			}
			v.seen = inClause
			v.activity += s.bump
			if s.order != nil {
				s.order.raise(l.Var())
			}
			s.marked = append(s.marked, l.Var())
			if v.level == level {
				open++
			} else {
				s.lemma = append(s.lemma, l)
			}
		}
		for s.vars[s.trail[next].Var()].seen == unseen {
			next--
		}
		open--
		if open == 0 {
			s.lemma[0] = s.trail[next].Negated()
			return
		}
		lits = s.literals(s.vars[s.trail[next].Var()].reason)
	}
}

// shorten drops the literals of the lemma that the others imply.
func (s *Solver) shorten() {
	kept := s.lemma[:1]
	for _, l := range s.lemma[1:] {
		if !s.redundant(l.Var(), maxShortening) {
			kept = append(kept, l)
		}
	}
	s.lemma = kept
}

func (s *Solver) redundant(v Var, depth int) bool {
	reason := s.vars[v].reason
	if reason.size == decided || depth == 0 {
		return false
	}
	for _, l := range s.literals(reason) {
		cause := &s.vars[l.Var()]
		if cause.seen == unseen && cause.level > 0 {
			s.marked = append(s.marked, l.Var())
			cause.seen = necessary
			if s.redundant(l.Var(), depth-1) {
				cause.seen = inClause
			}
		}
		if cause.seen == necessary {
			return false
		}
	}
	return true
}

// decay makes later conflicts count for more, which is the same as earlier ones fading.
func (s *Solver) decay() {
	s.bump /= activityDecay
	if s.bump <= maxBump {
		return
	}
	for i := range s.vars {
		if v := &s.vars[i]; v.activity > 1 {
			v.activity /= s.bump
		} else {
			v.activity = 0 // it would be subnormal, and slow
		}
	}
	s.bump = 1
	s.meter.Add(scaleWork * budget.Work(len(s.vars)))
}

// assert jumps back to the lemma's second highest level, and stores it.
func (s *Solver) assert() {
	lemma := s.lemma
	if len(lemma) == 1 {
		s.backtrack(0)
		s.assign(lemma[0], span{})
		return
	}
	for len(s.levelHit) <= len(s.levels) {
		s.levelHit = append(s.levelHit, 0)
	}
	var glue int32
	for i := 1; i < len(lemma); i++ {
		level := s.vars[lemma[i].Var()].level
		if s.levelHit[level] != s.Conflicts {
			s.levelHit[level] = s.Conflicts
			glue++
		}
		if level > s.vars[lemma[1].Var()].level {
			lemma[1], lemma[i] = lemma[i], lemma[1]
		}
	}
	s.backtrack(int(s.vars[lemma[1].Var()].level))
	at := s.storeLearnt(lemma, glue)
	s.assign(lemma[0], span{at.start + 1, at.size - 1})
}
