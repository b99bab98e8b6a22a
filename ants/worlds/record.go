package worlds

import (
	"math"
)

// Record is how the favoured brain has done.
type Record struct {
	Won, Drawn, Lost int
	// Food and FoeFood are sums over the matches.
	Food, FoeFood int
	// margin is the sum of a measure from -1 to 1, which tells a near miss from a rout.
	margin float64
}

// Matches counts them.
func (r Record) Matches() int { return r.Won + r.Drawn + r.Lost }

// winsNearlyAlways reports whether it has failed to win at most a twentieth of many matches.
func (r Record) winsNearlyAlways() bool {
	const many, twentieth = 40, 20
	return r.Matches() >= many && twentieth*(r.Matches()-r.Won) <= r.Matches()
}

func (r *Record) merge(more Record) {
	r.Won += more.Won
	r.Drawn += more.Drawn
	r.Lost += more.Lost
	r.Food += more.Food
	r.FoeFood += more.FoeFood
	r.margin += more.margin
}

func (r *Record) add(food, foeFood int) {
	// A lead of this much food counts half of the most.
	const halfLead = 60
	lead := float64(food - foeFood)
	r.margin += lead / (math.Abs(lead) + halfLead)
	r.Food, r.FoeFood = r.Food+food, r.FoeFood+foeFood
	switch {
	case lead > 0:
		r.Won++
	case lead < 0:
		r.Lost++
	default:
		r.Drawn++
	}
}
