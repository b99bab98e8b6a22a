package external

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/stumper/stumper/kind"
)

const (
	// smallSample is the most bytes of a sample that is a corner case.
	smallSample = 64 << 10
	// A parent of up to smallParent bytes is changed as it is, and one of up to largeParent is first cut down.
	smallParent, largeParent = 16 << 10, 1 << 20
	// checkedKeys is how many keys are checked at once. Later ones are when an answer is rejected, which saves a run.
	checkedKeys = 4
)

// caseSource is a way of making cases: a generator, the samples, or changes to earlier cases of about one size.
type caseSource struct {
	// parents are to be changed. seen counts all that could have been kept among them.
	parents []testCase
	seen    int
	// spent is the time that its cases have taken to prepare, and count their number.
	spent time.Duration
	count int
	// failures counts the draws that a generator has spoilt.
	failures int
}

// caseSources gives each source a share of the time, so that slow generators do not crowd out quick changes.
type caseSources struct {
	mutex   sync.Mutex // guards the rest, and the sources
	drawing map[*generator]*caseSource
	// changing is by the number of bits in a size. Samples stay apart, so that they are never crowded out.
	changing                    [bits.UintSize]caseSource
	changingSamples, largeTests caseSource
	// nextSample is the first of the large ones that has not been handed out.
	nextSample, prepared int
	// drawTime and changeTime are the times that have gone to draws and large samples, and to changes.
	drawTime, changeTime time.Duration
	// drawsUnderWay counts the draws that are being prepared.
	drawsUnderWay int
}

func (p *puzzle) CaseSizing() kind.CaseSizing {
	// A small problem may have a large answer, and only parameters could then make it smaller.
	return kind.CaseSizing{OfBoth: !p.canMutate(), Least: 8, Default: fileLimit}
}

// corners lists the small samples, and a draw of each generator with the lowest parameters.
func (p *puzzle) corners() (corners []testCase) {
	for _, s := range p.samples {
		if s.bytes > smallSample {
			break
		}
		c := testCase{p: p, sample: s}
		if q, err := s.read(p); err == nil { // otherwise preparing it tells why
			c = c.withProblem(q)
		}
		corners = append(corners, c)
	}
	for _, g := range p.generators {
		if len(g.parameters) > 0 {
			corners = append(corners, testCase{p: p, draw: &draw{g, make(point, len(g.parameters)), 1}})
		}
	}
	return corners
}

func (p *puzzle) CornerCases() (cases []kind.Case) {
	for _, c := range p.corners() {
		cases = append(cases, c)
	}
	return cases
}

func (p *puzzle) CaseOf(given kind.Problem, key string) (kind.Case, error) {
	q, isOwn := given.(problem)
	if !isOwn {
		return nil, kind.ErrForeign
	}
	return testCase{p: p}.withProblem(q.withKey(key)), nil
}

// offer is a source, how much of the time it should get, and how to make its next case.
type offer struct {
	source *caseSource
	share  float64
	next   func() testCase
}

// DrawCase picks a source in inverse proportion to what its cases have cost.
func (p *puzzle) DrawCase(size int, rng *rand.Rand) kind.Case {
	const untried = time.Millisecond
	p.cases.mutex.Lock()
	offers := p.offers(size, rng)
	if offers == nil {
		p.cases.mutex.Unlock()
		return testCase{p: p, sample: p.samples[rng.IntN(len(p.samples))]}
	}
	chosen := offers[weightedIndex(len(offers), func(i int) float64 {
		s := offers[i].source
		return offers[i].share * float64(s.count+1) / (s.spent + untried).Seconds()
	}, rng)]
	p.cases.mutex.Unlock()
	c := chosen.next()
	c.source = chosen.source
	return c
}

func (p *puzzle) offers(size int, rng *rand.Rand) (offers []offer) {
	s := &p.cases
	offers = p.changeOffers(size, rng)
	// One draw may print megabytes, and take as long as a thousand changes.
	const changesFirst, headStart = 2, 300 * time.Millisecond
	if offers != nil && (s.drawsUnderWay > 0 || changesFirst*s.drawTime > s.changeTime+headStart) {
		return offers
	}
	if s.drawing == nil {
		s.drawing = map[*generator]*caseSource{}
	}
	for _, g := range p.generators {
		if s.drawing[g] == nil {
			s.drawing[g] = &caseSource{}
		}
		share, source := 1/float64(len(p.generators)), s.drawing[g]
		if len(g.parameters) == 0 && g.sizes.predict(nil) > 2*float64(size) || 2*source.failures > source.count {
			share /= 100
		}
		offers = append(offers, offer{s.drawing[g], share, func() testCase {
			return testCase{p: p, draw: new(g.drawWithin(size, rng))}
		}})
	}
	for s.nextSample < len(p.samples) && p.samples[s.nextSample].bytes <= smallSample {
		s.nextSample++
	}
	if n := s.nextSample; n < len(p.samples) && p.samples[n].bytes/2 <= int64(size) {
		offers = append(offers, offer{&s.largeTests, 4, func() testCase {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.nextSample = max(s.nextSample, n+1)
			return testCase{p: p, sample: p.samples[n]}
		}})
	}
	return offers
}

// changeOffers have shares that add up to 1. Small parents get the most, as most faults show on small cases.
func (p *puzzle) changeOffers(size int, rng *rand.Rand) (offers []offer) {
	const tiny, roomToGrow = 512, 64
	total := 0.0
	add := func(source *caseSource, share float64) {
		if len(source.parents) == 0 {
			return
		}
		parent, most := source.parents[rng.IntN(len(source.parents))], max(size, roomToGrow)
		switch length := len(parent.text()); {
		case length > smallParent:
			share, most = share/8, 1
		case length > 4*most:
			share /= 8
		case length > tiny:
			share /= 3
		}
		offers = append(offers, offer{source, share, func() testCase { return parent.mutated(most, rng) }})
		total += share
	}
	add(&p.cases.changingSamples, 1)
	for i := range p.cases.changing {
		add(&p.cases.changing[i], 1)
	}
	for i := range offers {
		offers[i].share /= total
	}
	return offers
}

func (p *puzzle) Prepare(ctx context.Context, given kind.Case) (_ kind.Case, why kind.Rejection, err error) {
	c, isOwn := given.(testCase)
	if !isOwn {
		return nil, "", kind.ErrForeign
	} else if c.isAllowed && c.hasKey {
		return c, "", nil
	}
	defer p.cases.charge(c)()
	c, why, err = p.admit(ctx, c)
	if c.draw != nil && errors.Is(err, ErrBroken) && p.hasOtherSource(c.draw.generator) {
		p.warnOnce(c.draw.line, func() string { return err.Error() + "\nThe search goes on without such draws." })
		return c, kind.NotAllowed, nil
	}
	if err == nil && why == "" {
		c, why, err = p.withAnyKey(ctx, c)
	}
	if err == nil && why == "" && (c.isChanged || p.cases.isEarly()) {
		why, err = p.checkKeyOf(ctx, c)
	}
	if err == nil && why == "" {
		p.record(c)
	}
	return c, why, err
}

// charge starts the clock for a case, and returns the function that stops it.
func (s *caseSources) charge(c testCase) (stop func()) {
	begun, underWay := time.Now(), 0
	if c.text == nil {
		underWay = 1
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.drawsUnderWay += underWay
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.drawsUnderWay -= underWay
		if c.source == nil {
			return
		}
		took := time.Since(begun)
		if c.source.spent, c.source.count = c.source.spent+took, c.source.count+1; c.isChanged {
			s.changeTime += took
		} else {
			s.drawTime += took
		}
	}
}

// hasOtherSource notes that a generator has failed, and reports whether a search can go on: on the samples, or on
// another generator that does not fail more often than not.
func (p *puzzle) hasOtherSource(failed *generator) bool {
	s := &p.cases
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if source := s.drawing[failed]; source != nil {
		source.failures++
	}
	return p.samples != nil || slices.ContainsFunc(p.generators, func(g *generator) bool {
		return g != failed && (s.drawing[g] == nil || 2*s.drawing[g].failures <= s.drawing[g].count)
	})
}

func (s *caseSources) isEarly() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.prepared < checkedKeys
}

// record learns the size of a sound case, and may keep it as a parent.
func (p *puzzle) record(c testCase) {
	if c.draw != nil {
		size := kind.KeySize(c.text())
		if p.CaseSizing().OfBoth {
			size += kind.KeySize(c.key)
		}
		c.draw.sizes.add(c.draw.at, size)
	}
	s := &p.cases
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.prepared++
	if length := len(c.text()); !p.canMutate() || length > largeParent {
		return
	} else if c.sample != nil && length <= smallParent {
		s.changingSamples.keep(c, 200)
	} else if length <= smallParent {
		s.changing[bits.Len(uint(length))].keep(c, 32)
	} else {
		s.changing[bits.Len(uint(length))].keep(c, 2)
	}
}

// keep replaces a parent at random once there are enough, and ever less often.
func (s *caseSource) keep(c testCase, most int) {
	const memory = 8
	s.seen++
	c.key, c.source = "", nil
	if len(s.parents) < most {
		s.parents = append(s.parents, c)
	} else if i := rand.IntN(min(s.seen, memory*most)); i < most {
		s.parents[i] = c
	}
}
