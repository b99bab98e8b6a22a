package external

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/stumper/stumper/kind"
)

const (
	// The first draws are plain ones, and changes start after a few more.
	plainDraws, drawsBeforeChanges = 8, 30
	// Each draw is chosen among this many.
	rivalDraws = 48
	// mostTrials bounds what is remembered, and mostParents what may be changed.
	mostTrials, mostParents = 600, 12
	// noiseSteps is how far the effort of a quick run varies.
	noiseSteps = 2000
)

// trial is what the solver took on a draw.
type trial struct {
	draw
	effort
	isKept bool
}

// effort is that of one run. A run that was cut short would have taken more.
type effort struct {
	steps           kind.Steps
	isCut, hasNoKey bool
}

// meets reports whether an effort is known to suit an aim.
func (e effort) meets(aim kind.Aim) bool {
	return !e.hasNoKey && e.steps >= aim.Least && (aim.Most == 0 || !e.isCut && e.steps <= aim.Most)
}

// nearness is 1 for an effort that meets an aim, and otherwise the factor by which it misses.
func (e effort) nearness(aim kind.Aim) float64 {
	const unknownExcess = 3
	steps := float64(e.steps + noiseSteps)
	if e.isCut {
		steps *= unknownExcess
	}
	switch {
	case e.meets(aim):
		return 1
	case e.steps < aim.Least:
		return min(steps/float64(aim.Least+noiseSteps), 1)
	case aim.Most > 0:
		return min(float64(aim.Most+noiseSteps)/steps, 1)
	}
	return 1.0 / keyFactor
}

// parent is a problem that may be changed into a harder one. Those of a family descend from one draw or sample.
type parent struct {
	testCase
	effort
	family int
}

// hardSearch chooses what to probe next. It learns from the probes for every aim, and is safe for concurrent use.
type hardSearch struct {
	mutex   sync.Mutex // guards the rest
	trials  []trial
	parents []parent
	// spentFamilies have given a puzzle, and would only give more of the same.
	spentFamilies    map[int]bool
	usedSamples      map[*sample]bool
	probes, families int
}

func (s *hardSearch) isEarly() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.probes < checkedKeys
}

// next returns a case and its family. Samples are puzzles themselves only where there is no generator.
func (s *hardSearch) next(p *puzzle, aim kind.Aim, rng *rand.Rand) (c testCase, family int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.families++
	if p.generators == nil {
		if unused := s.unusedSample(p, aim); unused != nil {
			return testCase{p: p, sample: unused}, s.families
		} else if !p.canMutate() {
			return testCase{p: p, sample: p.samples[rng.IntN(len(p.samples))]}, s.families
		}
		return s.changed(p, aim, rng)
	}
	g := p.generators[rng.IntN(len(p.generators))]
	switch {
	case aim.IsPlain() || len(s.trials) < plainDraws:
		return testCase{p: p, draw: new(g.plainDraw(rng))}, s.families
	case p.canMutate() && len(s.parents) > 0 && rng.Float64() < s.changeShare(aim):
		return s.changed(p, aim, rng)
	}
	return testCase{p: p, draw: new(s.promisingDraw(p.generators, aim, rng))}, s.families
}

// unusedSample takes the slot's own for a plain draw, and otherwise the largest.
func (s *hardSearch) unusedSample(p *puzzle, aim kind.Aim) *sample {
	if s.usedSamples == nil {
		s.usedSamples = map[*sample]bool{}
	}
	for i, candidate := range slices.Backward(p.samples) {
		if !s.usedSamples[candidate] && (!aim.IsPlain() || i == aim.Slot) {
			s.usedSamples[candidate] = true
			return candidate
		}
	}
	return nil
}

// changeShare is small while draws meet the aim, as those are more varied, and large once changes get nearer.
func (s *hardSearch) changeShare(aim kind.Aim) float64 {
	if len(s.trials) < drawsBeforeChanges {
		return 0
	}
	recent, drawn := s.trials[len(s.trials)-drawsBeforeChanges:], 0.0
	if slices.ContainsFunc(recent, func(t trial) bool { return t.meets(aim) }) {
		return 0.05
	}
	for _, t := range s.trials {
		drawn = max(drawn, t.nearness(aim))
	}
	if slices.ContainsFunc(s.parents, func(p parent) bool { return p.nearness(aim) > 1.5*drawn }) {
		return 0.8
	}
	return 0.35
}

// fitness favours the larger of problems that seem equally easy.
func (p parent) fitness(aim kind.Aim) float64 {
	fitness := math.Log(p.nearness(aim))
	if p.steps < aim.Least {
		fitness += 0.15 * math.Log(float64(len(p.text())+1))
	}
	return fitness
}

func (s *hardSearch) changed(p *puzzle, aim kind.Aim, rng *rand.Rand) (testCase, int) {
	from := parent{family: s.families}
	if n := len(s.parents); n > 0 && (p.samples == nil || !aim.IsPlain() && rng.IntN(10) > 0) {
		slices.SortStableFunc(s.parents, func(a, b parent) int { return cmp.Compare(b.fitness(aim), a.fitness(aim)) })
		from = s.parents[min(rng.IntN(n), rng.IntN(n), rng.IntN(n))]
	} else {
		chosen := p.samples[rng.IntN(len(p.samples))]
		q, err := chosen.read(p)
		if from.testCase = (testCase{p: p, sample: chosen}); err != nil {
			return from.testCase, from.family // reading it again tells why
		}
		from.testCase = from.withProblem(q)
	}
	return from.mutated(fileLimit/4, rng), from.family
}

// promisingDraw picks among some rivals, of which half lie near the best trials, by the cube of their promise.
// It costs a pass over the trials for each.
func (s *hardSearch) promisingDraw(generators []*generator, aim kind.Aim, rng *rand.Rand) draw {
	nearness, mean := make([]float64, len(s.trials)), 0.0
	for i, t := range s.trials {
		nearness[i] = t.nearness(aim)
		mean += nearness[i] / float64(len(s.trials))
	}
	rivals := make([]draw, rivalDraws)
	for i := range rivals {
		if rivals[i] = generators[rng.IntN(len(generators))].anyDraw(rng); i%2 == 1 {
			good := weightedIndex(len(s.trials), func(k int) float64 { return nearness[k] * nearness[k] }, rng)
			rivals[i] = s.trials[good].near(0.01*math.Pow(30, rng.Float64()), rng)
		}
	}
	return rivals[weightedIndex(len(rivals), func(i int) float64 {
		return math.Pow(s.promise(rivals[i], aim, nearness, mean), 3)
	}, rng)]
}

// promise estimates the chance that a draw meets the aim, by kernel regression on the trials of its generator.
//
// The nearness of its neighbours gives a first guess, which is hopeful where there are none. Their hits and misses then
// correct that, so a place that only ever comes near is given up. A kept puzzle close by counts against it.
func (s *hardSearch) promise(d draw, aim kind.Aim, nearness []float64, mean float64) float64 {
	const hopeWeight, guessWeight, closeBy = 0.3, 1.5, 0.02
	dimensions := float64(max(len(d.at), 1))
	width := 0.25 * math.Pow(float64(len(s.trials)), -1/(dimensions+2)) * math.Sqrt(dimensions)
	var weight, near, hits, crowd float64
	for i, t := range s.trials {
		if t.generator != d.generator {
			continue
		}
		squared := d.squaredDistance(d.at, t.at)
		falloff := 1 + squared/(width*width/2)
		w := 1 / (falloff * falloff)
		weight, near = weight+w, near+w*nearness[i]
		if t.meets(aim) {
			hits += w
		}
		if t.isKept && squared < closeBy*closeBy {
			crowd++
		}
	}
	hope := min(mean, 0.1)
	guess := (near + hopeWeight*hope) / (weight + hopeWeight) / 2
	return (hits + guessWeight*guess) / (weight + guessWeight) / math.Cbrt(1+crowd)
}

func (s *hardSearch) learn(c testCase, family int, aim kind.Aim, out kind.Probe) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.probes++
	if aim.IsPlain() || out.Rejection == kind.NotAllowed {
		return
	}
	e := effort{out.Steps, !out.IsSolved, out.Rejection == kind.NoKey}
	isKept := out.Rejection == ""
	if c.draw != nil {
		s.trials = append(s.trials, trial{*c.draw, e, isKept})
	}
	if oldMiss := slices.IndexFunc(s.trials, func(t trial) bool { return !t.isKept }); len(s.trials) > mostTrials {
		s.trials = slices.Delete(s.trials, max(oldMiss, 0), max(oldMiss, 0)+1)
	}
	if s.spentFamilies == nil {
		s.spentFamilies = map[int]bool{}
	}
	switch {
	case !c.p.canMutate() || e.hasNoKey || s.spentFamilies[family]:
	case isKept:
		s.spentFamilies[family] = true
		s.parents = slices.DeleteFunc(s.parents, func(p parent) bool { return p.family == family })
	case len(c.text()) <= fileLimit/4:
		c.key = ""
		s.parents = append(s.parents, parent{c, e, family})
		slices.SortStableFunc(s.parents, func(a, b parent) int { return cmp.Compare(b.fitness(aim), a.fitness(aim)) })
		s.parents = s.parents[:min(len(s.parents), mostParents)]
	}
}
