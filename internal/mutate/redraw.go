package mutate

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// someGroup picks words that are likely to mean the same: those of a line, or some columns of the lines of one width.
func (c *changer) someGroup(t Text) []place {
	at := c.someWord(t)
	if at.line == 0 {
		at = c.someWord(t)
	}
	return c.groupOf(t, at)
}

func (c *changer) groupOf(t Text, at place) (group []place) {
	line := t[at.line]
	from, to := 0, len(line)
	switch c.rng.IntN(5) {
	case 0:
		from, to = at.word, at.word+1
	case 1:
		from, to = anyOf(c.rng, 0, at.word), anyOf(c.rng, at.word+1, len(line))
	}
	isAlone, byFirstWord := c.rng.IntN(6) == 0 || at.line == 0, from > 0 && c.rng.IntN(2) == 0
	for i, other := range t {
		if i == at.line || !isAlone && i > 0 && len(other) == len(line) && (!byFirstWord || other[0] == line[0]) {
			for word := from; word < to; word++ {
				group = append(group, place{i, word})
			}
		}
	}
	return group
}

// redraw draws the numbers of a group afresh, at the same scale or another.
func (c *changer) redraw(t Text) Text { return c.redrawGroup(t, c.someGroup(t)) }

func (c *changer) redrawGroup(t Text, group []place) Text {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, at := range group {
		if n, isNumber := t.number(at); isNumber {
			low, high = min(low, n), max(high, n)
		}
	}
	if low > high || c.rng.IntN(12) == 0 {
		return t.with(group, func(_ int, word string) string { return c.respelled(t, word) })
	}
	bound, edge, few := c.someHeaderNumber(t), c.someEdge(), 1+c.rng.Int64N(6)
	ranges := map[Move][2]int64{
		"as it is": {low, high}, "few values": {low, low + few}, "from 0": {0, few}, "around 0": {-few * few, few * few},
		"below a count": {0, bound - 1}, "from 0 to a count": {0, bound}, "up to a count": {1, bound},
		"wider":         {low, 2*high + 1},
		"up to an edge": {0, edge}, "within an edge": {-edge, edge}, "at an edge": {edge - anyOf(c.rng, 0, few), edge},
	}
	names := slices.Sorted(maps.Keys(ranges))
	where := Move(fmt.Sprintf("%d words from %d, ", min(len(t[group[0].line]), 5), min(group[0].word, 5)))
	name := names[weighted(len(names), func(i int) float64 {
		isAlike := 0 <= low && ranges[names[i]][0] >= 0 && high <= ranges[names[i]][1] &&
			ranges[names[i]][1] <= max(high, bound)
		return likelihood(isAlike) * math.Sqrt(c.promise(where+names[i]))
	}, c.rng)]
	c.moves = append(c.moves, where+name)
	chosen := patterns[weighted(len(patterns), func(i int) float64 {
		return likelihood(patterns[i].holds(t, group)) * c.promise(where+Move(patterns[i]))
	}, c.rng)]
	c.moves = append(c.moves, where+Move(chosen))
	return t.withWords(group, c.drawWords(t, group, ranges[name], chosen))
}

// pattern is a rule that fresh numbers may have to keep.
type pattern string

const (
	independent pattern = "independent"
	// The numbers of each line rise, as the ends of a range do.
	rising pattern = "rising"
	// They differ, and no two lines have the same ones, as with the edges of a simple graph.
	distinct pattern = "distinct"
)

var patterns = []pattern{independent, rising, distinct}

// likelihood favours a guess that the text at hand bears out.
func likelihood(fits bool) float64 {
	if fits {
		return 4
	}
	return 1
}

// holds reports whether the first lines of a group keep to a pattern. That is no evidence for independent numbers.
func (p pattern) holds(t Text, group []place) bool {
	const enough = 60
	lines := map[int][]int64{}
	for _, at := range group[:min(len(group), enough)] {
		n, _ := t.number(at)
		lines[at.line] = append(lines[at.line], n)
	}
	isTaken := map[string]bool{}
	for _, line := range lines {
		set := slices.Compact(slices.Sorted(slices.Values(line)))
		if p == independent || len(set) < len(line) || p == rising && !slices.Equal(set, line) || isTaken[fmt.Sprint(set)] {
			return false
		}
		isTaken[fmt.Sprint(set)] = p == distinct
	}
	return true
}

// drawWords draws the numbers of a group line by line. It may keep some lines or words as they are. It gives up on a
// pattern that the span has no room for.
func (c *changer) drawWords(t Text, group []place, span [2]int64, p pattern) (words []string) {
	const tries = 12
	keptShare, isTaken := anyOf(c.rng, 0, 0, 0.5, 0.9), map[string]bool{}
	for len(group) > 0 {
		length := 1
		for length < len(group) && group[length].line == group[0].line {
			length++
		}
		old, isAlone := t.wordsAt(group[:length]), words == nil && length == len(group)
		line := old
		for try := 0; try < tries; try++ {
			if isAlone {
				line = c.drawLine(old, span, p, keptShare)
			} else if try > 0 || c.rng.Float64() >= keptShare {
				line = c.drawLine(old, span, p, 0)
			}
			if key := strings.Join(slices.Sorted(slices.Values(line)), " "); p != distinct || !isTaken[key] {
				isTaken[key] = true
				break
			}
		}
		words, group = append(words, line...), group[length:]
	}
	return words
}

func (c *changer) drawLine(old []string, span [2]int64, p pattern, keptShare float64) []string {
	const tries = 8
	line, isTaken := slices.Clone(old), map[int64]bool{}
	var numbers []int64
	var at []int
	for i, word := range old {
		n, err := strconv.ParseInt(word, 10, 64)
		isKept := c.rng.Float64() < keptShare
		for try := 0; try < tries && (try == 0 && !isKept || p != independent && isTaken[n]); try++ {
			n = span[0] + int64(c.rng.Uint64N(max(uint64(span[1]-span[0])+1, 1)))
		}
		if err == nil {
			numbers, at, isTaken[n] = append(numbers, n), append(at, i), true
		}
	}
	if p == rising {
		slices.Sort(numbers)
	}
	for k, i := range at {
		line[i] = decimal(numbers[k])
	}
	return line
}

func (c *changer) someHeaderNumber(t Text) int64 {
	if len(t[0]) == 0 {
		return 1
	}
	n, _ := t.number(place{0, anyOf(c.rng, 0, c.rng.IntN(len(t[0])))})
	return max(n, 1)
}

// edges are where setters put their bounds, and where programs overflow.
var edges = []int64{
	9, 10, 100, 127, 255, 1000, 10_000, 32_767, 65_536, 100_000, 200_000, 500_000, 1e6, 1e7, 1e8, 998_244_352, 1e9,
	1e9 + 6, 1<<30 - 1, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1e12, 1e15, 1 << 53, 1e18, 1<<63 - 1,
}

// someEdge favours the largest number that has passed, and those edges that have not been refused.
func (c *changer) someEdge() int64 {
	largest := c.largestSeen()
	if c.rng.IntN(3) == 0 {
		return max(largest, 1)
	}
	edge := edges[weighted(len(edges), func(i int) float64 {
		if edges[i] <= largest {
			return 0.1
		}
		return c.promise(Move("edge " + decimal(edges[i])))
	}, c.rng)]
	if edge > largest {
		c.moves = append(c.moves, Move("edge "+decimal(edge)))
	}
	return edge
}
