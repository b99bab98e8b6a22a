package geom

import "slices"

// Arrangement is the plane graph that strokes make when split wherever they meet.
type Arrangement struct {
	Points []Point
	// Halves holds both directions of each edge: h and h^1 are twins.
	Halves []Half
	// Around lists the halves that leave each vertex, counterclockwise.
	Around [][]int
	// Runs are the strokes, with those that touch or overlap on a line joined.
	Runs []Segment
}

// Half is an edge of an Arrangement, taken in one direction.
type Half struct {
	From int
	// Run is the run that the edge is part of. Even halves go its way.
	Run int
	// Left is the winding of the face on the left.
	Left Winding
	rank int // its place in Around[From]
	step Winding
}

// Arrange splits the strokes where they meet. The steps of each region must form
// closed rings. It returns nil if watch, which may be nil, stops it.
//
// It joins the strokes on each line into runs, sweeps their boxes for the pairs that may cross, and tests
// those exactly. For R runs that is O(R²) at worst, and sorting the K crossings adds O(K log K).
func Arrange(strokes []Stroke, watch Watch) *Arrangement {
	var points PointSet
	spans := numberStrokes(&points, strokes)
	runs := joinSpans(points.Points, spans)
	if !markCrossings(&points, runs, watch) {
		return nil
	}
	a := &Arrangement{Points: points.Points, Runs: make([]Segment, len(runs))}
	stops := 0
	for _, r := range runs {
		stops += len(r.stops)
	}
	a.Halves = make([]Half, 0, 2*stops)
	for i, r := range runs {
		a.split(i, r)
	}
	a.link()
	a.wind(spans)
	return a
}

// To returns the vertex that half h leads to.
func (a *Arrangement) To(h int) int { return a.Halves[h^1].From }

// Turned returns the half that is n places counterclockwise of h at its vertex.
func (a *Arrangement) Turned(h, n int) int {
	around := a.Around[a.Halves[h].From]
	return around[(a.Halves[h].rank+n+len(around))%len(around)]
}

// Next returns the half that follows h around the face on its left.
func (a *Arrangement) Next(h int) int { return a.Turned(h^1, -1) }

func (a *Arrangement) split(index int, r run) {
	a.Runs[index] = Segment{a.Points[r.from], a.Points[r.to]}
	slices.SortFunc(r.stops, func(s, t stop) int { return Compare(a.Points[s.vertex], a.Points[t.vertex]) })
	var step Winding
	for i, s := range r.stops[:len(r.stops)-1] {
		step = step.plus(s.change)
		if next := r.stops[i+1].vertex; next != s.vertex {
			a.Halves = append(a.Halves,
				Half{From: s.vertex, Run: index, step: step},
				Half{From: next, Run: index, step: Winding{}.minus(step)})
		}
	}
}

// link orders the halves at each vertex. The runs are sorted by direction and
// all point rightwards or straight up, so the even halves and then the odd
// ones are in order already.
func (a *Arrangement) link() {
	degree := make([]int, len(a.Points))
	for _, half := range a.Halves {
		degree[half.From]++
	}
	room := make([]int, len(a.Halves))
	a.Around = make([][]int, len(a.Points))
	for v, n := range degree {
		a.Around[v], room = room[:0:n], room[n:]
	}
	for parity := range 2 {
		for h := parity; h < len(a.Halves); h += 2 {
			half := &a.Halves[h]
			half.rank = len(a.Around[half.From])
			a.Around[half.From] = append(a.Around[half.From], h)
		}
	}
}

// wind finds the winding beside every half. It starts each connected part at its
// least vertex, where the outside of that part lies left of the last half.
func (a *Arrangement) wind(spans []span) {
	part := make([]int, len(a.Points))
	known := make([]bool, len(a.Halves))
	for seed := range a.Points {
		if part[seed] != 0 || len(a.Around[seed]) == 0 {
			continue
		}
		least := a.flood(seed, part)
		start := a.Around[least][len(a.Around[least])-1]
		a.Halves[start].Left = a.windingAt(least, spans, part)
		known[start] = true
		for todo := []int{start}; len(todo) > 0; {
			h := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			left := a.Halves[h].Left
			if next := a.Next(h); !known[next] {
				known[next] = true
				a.Halves[next].Left = left
				todo = append(todo, next)
			}
			if !known[h^1] {
				known[h^1] = true
				a.Halves[h^1].Left = left.minus(a.Halves[h].step)
				todo = append(todo, h^1)
			}
		}
	}
}

// flood labels the connected part of seed, and returns its least vertex.
func (a *Arrangement) flood(seed int, part []int) int {
	least := seed
	part[seed] = seed + 1
	for todo := []int{seed}; len(todo) > 0; {
		v := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if Compare(a.Points[v], a.Points[least]) < 0 {
			least = v
		}
		for _, h := range a.Around[v] {
			if w := a.To(h); part[w] == 0 {
				part[w], todo = seed+1, append(todo, w)
			}
		}
	}
	return least
}

// windingAt sums the steps of the other parts' spans that pass below vertex v.
func (a *Arrangement) windingAt(v int, spans []span, part []int) Winding {
	var sum Winding
	p := a.Points[v]
	for _, s := range spans {
		if part[s.from] == part[v] || s.step == (Winding{}) {
			continue
		}
		from, to := a.Points[s.from], a.Points[s.to]
		if from.X.Cmp(p.X) <= 0 && p.X.Cmp(to.X) < 0 && Orient(from, to, p) > 0 {
			sum = sum.plus(s.step)
		}
	}
	return sum
}
