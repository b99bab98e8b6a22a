package creases

import (
	"math"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
)

// Walking around a vertex of the paper, the folded image sweeps one way from a
// crease to the next, and then back:
//
//	     paper                    folded
//	   c \  β  / b              c \   / b
//	      \   /                    \ /  ← β sweeps back from b to c
//	       \ / α                    o------ a
//	        o------ a           α sweeps from a to b
//
// The angles must add up to a full turn, or to the angle between the two borders.
// Few walks do, and knowing which is the search's strongest tool. The tables use
// floats and a tolerance, and err only by allowing too much.

const (
	fullTurn       = 2 * math.Pi
	sameAngle      = 1e-12
	angleTolerance = 1e-8
	// Most problems fall before full tables would pay for themselves.
	firstFanStates = 100
	fullFanStates  = 2000
)

// turn is a facet's corner from one spoke to the next.
type turn struct {
	to       spoke
	angle    float64
	straight bool
}

// fan holds the walks that start at one spoke.
type fan struct {
	turns []turn
	// reach lists, for each spoke of the joint, the ascending angles at which a
	// walk arrives there. Its last list is for all spokes that can be a border.
	reach [][]float64
	// known is the angle below which the lists are complete.
	known  float64
	turned bool
	states int // the limit that reach was made under
}

// turnsFrom returns the corners of at most a half turn that stay inside the silhouette.
func (g *Graph) turnsFrom(s spoke) []turn {
	f := &g.fans[s]
	if f.turned {
		return f.turns
	}
	f.turned = true
	from := &g.rays[s.ray()]
	around, step := g.joints[from.joint].rays, 1
	if s.onRight() {
		step = len(around) - 1
	}
	for at := s; g.hasPaper(at); {
		next := around[(int(g.rays[at.ray()].rank)+step)%len(around)]
		to := &g.rays[next]
		straight := to.line == from.line
		if next == s.ray() || !straight && g.beyondHalfTurn(s, next) {
			break
		}
		at = spoke(2*next) | s&1
		f.turns = append(f.turns, turn{at ^ 1, math.Abs(math.Remainder(to.angle-from.angle, fullTurn)), straight})
		if straight {
			break
		}
	}
	return f.turns
}

// beyondHalfTurn is exact: runs are numbered in the order of their directions.
func (g *Graph) beyondHalfTurn(s spoke, to int32) bool {
	a, b := g.rays[s.ray()].half, g.rays[to].half
	leftOfRay := g.Halves[b].Run > g.Halves[a].Run == (a%2 == b%2)
	return leftOfRay == s.onRight()
}

func (g *Graph) local(s spoke) int { return int(2*g.rays[s.ray()].rank) + int(s&1) }

// walks returns the fan of s: every angle, up to a full turn, at which a walk around the joint arrives at
// each spoke. It visits walks in order of angle, as Dijkstra's algorithm does, and stops after fanStates
// of them. Past that angle the fan allows everything. The cost is O(S R log(S R)) for S states and R rays,
// once for each spoke.
func (g *Graph) walks(s spoke) *fan {
	f := &g.fans[s]
	if f.states == g.fanStates || f.known > fullTurn {
		return f
	}
	f.states, f.known = g.fanStates, math.Inf(1)
	f.reach = make([][]float64, 2*len(g.joints[g.rays[s.ray()].joint].rays)+1)
	border := &f.reach[len(f.reach)-1]
	queue := turnQueue{{to: s}}
	for states := 0; len(queue) > 0; {
		at := queue.pop()
		g.meter.Add(queueWork)
		list := &f.reach[g.local(at.to)]
		if n := len(*list); n > 0 && at.angle-(*list)[n-1] < sameAngle {
			continue
		}
		states++
		if states > g.fanStates {
			f.known = at.angle
			break
		}
		*list = append(*list, at.angle)
		if g.rays[at.to.ray()].line.Rational && at.angle < math.Pi+angleTolerance {
			*border = append(*border, at.angle)
		}
		turns := g.turnsFrom(at.to)
		for _, t := range turns {
			t.angle += at.angle
			if t.angle < fullTurn+angleTolerance {
				queue.push(t)
			}
		}
		g.meter.Add(budget.Work(stateWork + turnWork*len(turns)))
	}
	return f
}

func (f *fan) arrives(list int, angle float64) bool {
	if angle > f.known-angleTolerance {
		return true
	}
	i, _ := slices.BinarySearch(f.reach[list], angle-angleTolerance)
	return i < len(f.reach[list]) && f.reach[list][i] < angle+angleTolerance
}

// fills reports whether facets might fill the angle from spoke a to spoke b.
func (g *Graph) fills(a, b spoke, angle float64) bool {
	return g.walks(a).arrives(g.local(b), angle)
}

// fillsToBorder reports whether facets might fill the angle from s to the paper's border.
func (g *Graph) fillsToBorder(s spoke, angle float64) bool {
	f := g.walks(s)
	return f.arrives(len(f.reach)-1, angle)
}

// fits reports whether a crease may leave a point on the given sides of the paper
// along spoke s, in the direction heading on paper.
func (g *Graph) fits(s spoke, heading float64, on skeleton.Sides) bool {
	if on == 0 {
		return g.fills(s, s, fullTurn)
	}
	room := math.Pi
	if on.IsCorner() {
		room /= 2
	}
	angle := math.Abs(math.Remainder(heading-float64(on.StartQuarter())*math.Pi/2, fullTurn))
	return g.fillsToBorder(s, angle) && g.fillsToBorder(s, room-angle)
}

// turnQueue is a binary heap with the least angle on top.
type turnQueue []turn

func (q *turnQueue) push(t turn) {
	*q = append(*q, t)
	h := *q
	for i := len(h) - 1; i > 0 && h[i].angle < h[(i-1)/2].angle; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *turnQueue) pop() turn {
	h := *q
	top, n := h[0], len(h)-1
	h[0], *q = h[n], h[:n]
	for i, child := 0, 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && h[child+1].angle < h[child].angle {
			child++
		}
		if h[i].angle <= h[child].angle {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	return top
}
