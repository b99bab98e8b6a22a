package mutate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// changer makes one mutation, of one or more changes.
type changer struct {
	*Mutator
	rng *rand.Rand
	// growth is how many times larger the text may become.
	growth float64
	moves  []Move
}

// change is a sort of change, and how often to try it while it passes as often as the others.
type change struct {
	name   Move
	weight float64
	// leastRate is the share of its weight that it keeps while it fails, as its guesses take long to learn.
	leastRate float64
	apply     func(*changer, Text) Text
}

var changes = []change{
	{"resize", 5, 0.6, (*changer).resize},
	{"resize and redraw", 6, 0.3, (*changer).resizeAndRedraw},
	{"redraw", 6, 0, (*changer).redraw},
	{"set a word", 5, 0, (*changer).setWord},
	{"set equal words", 1, 0, (*changer).setEqualWords},
	{"swap words", 1, 0, (*changer).swapWords},
	{"order", 1, 0, (*changer).reorder},
	{"drop or copy a line", 1, 0, (*changer).dropOrCopyLine},
	{"drop or copy a word", 0.5, 0, (*changer).dropOrCopyWord},
	{"respell", 1, 0, (*changer).respell},
}

// Mutate returns a text that differs in a few ways, and the moves that made it. It may become up to growth times
// as large. With a growth below 1, it is first cut down to a few items.
func (m *Mutator) Mutate(t Text, growth float64, rng *rand.Rand) (Text, []Move) {
	c := &changer{Mutator: m, rng: rng, growth: growth}
	if growth < 1 {
		return c.cutDown(t), c.moves
	}
	for first := true; len(t.placesFrom(max(len(t)-8, 0))) > 0 && (first || rng.IntN(3) == 0); first = false {
		chosen := changes[weighted(len(changes), func(i int) float64 {
			return changes[i].weight * max(math.Sqrt(m.promise(changes[i].name)), changes[i].leastRate)
		}, rng)]
		c.moves = append(c.moves, chosen.name)
		t = chosen.apply(c, t)
	}
	return t, c.moves
}

// someCount picks a guess and a repair by their promise. It returns false if there is no guess.
func (c *changer) someCount(counts []count) (count, repair, bool) {
	type choice struct {
		count
		repair repair
	}
	var choices []choice
	for _, guess := range counts {
		for _, r := range repairsOf(guess) {
			choices = append(choices, choice{guess, r})
		}
	}
	if choices == nil {
		return count{}, asItIs, false
	}
	chosen := choices[weighted(len(choices), func(i int) float64 {
		return choices[i].prior * c.promise(moveOf(choices[i].count, choices[i].repair))
	}, c.rng)]
	c.moves = append(c.moves, moveOf(chosen.count, chosen.repair))
	return chosen.count, chosen.repair, true
}

func moveOf(c count, r repair) Move { return Move(c.name + string(r)) }

// resizedTo keeps some of the items, or all and copies of some.
func (c *changer) resizedTo(t Text, guess count, r repair, n int) Text {
	chosen := indices(min(n, guess.n))
	if n < guess.n && c.rng.IntN(3) > 0 {
		chosen = c.rng.Perm(guess.n)[:n]
	}
	for len(chosen) < n {
		chosen = append(chosen, c.rng.IntN(guess.n))
	}
	slices.Sort(chosen)
	return t.resized(guess, chosen, r)
}

func (c *changer) resize(t Text) Text {
	guess, r, isGuessed := c.someCount(t.counts())
	if !isGuessed {
		return c.dropOrCopyLine(t)
	}
	most := float64(guess.n)*min(c.growth, 1<<12) + 1
	n := anyOf(c.rng, guess.n-1, guess.n+1, 1+c.rng.IntN(8), 2*guess.n, int(math.Pow(most, c.rng.Float64())+0.5), int(most))
	return c.resizedTo(t, guess, r, min(n, int(most)))
}

// cutDown resizes each large count to a few items, the last first, as later lines may refer to earlier ones.
func (c *changer) cutDown(t Text) Text {
	const few, rounds = 12, 4
	for range rounds {
		counts := slices.DeleteFunc(t.counts(), func(guess count) bool { return guess.n <= few })
		if len(counts) == 0 {
			break
		}
		last := anyOf(c.rng, counts[len(counts)-1], anyOf(c.rng, counts...)).at
		guess, r, _ := c.someCount(slices.DeleteFunc(counts, func(guess count) bool { return guess.at != last }))
		t = c.resizedTo(t, guess, r, 1+c.rng.IntN(few))
	}
	return t
}

func (c *changer) resizeAndRedraw(t Text) Text {
	if t = c.resize(t); len(t.placesFrom(max(len(t)-8, 0))) == 0 {
		return t
	}
	return c.redraw(t)
}

// someWord favours no long line over a short one. The text must have a word.
func (c *changer) someWord(t Text) place {
	for {
		if line := c.rng.IntN(len(t)); len(t[line]) > 0 {
			return place{line, c.rng.IntN(len(t[line]))}
		}
	}
}

// someGroup picks words that are likely to mean the same: those of a line, or some columns of the lines of one width.
func (c *changer) someGroup(t Text) (group []place) {
	at := c.someWord(t)
	if at.line == 0 {
		at = c.someWord(t)
	}
	line := t[at.line]
	from, to := 0, len(line)
	switch c.rng.IntN(4) {
	case 0:
		from, to = at.word, at.word+1
	case 1:
		from, to = anyOf(c.rng, 0, at.word), anyOf(c.rng, at.word+1, len(line))
	}
	isAlone, byFirstWord := c.rng.IntN(4) == 0 || at.line == 0, from > 0 && c.rng.IntN(2) == 0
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
func (c *changer) redraw(t Text) Text {
	group := c.someGroup(t)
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
		"below a count": {0, bound - 1}, "up to a count": {1, bound}, "wider": {low, 2*high + 1},
		"up to an edge": {0, edge}, "within an edge": {-edge, edge}, "at an edge": {edge - anyOf(c.rng, 0, few), edge},
	}
	names := slices.Sorted(maps.Keys(ranges))
	where := Move(fmt.Sprintf("%d words from %d, ", min(len(t[group[0].line]), 5), min(group[0].word, 5)))
	name := names[weighted(len(names), func(i int) float64 { return math.Sqrt(c.promise(where + names[i])) }, c.rng)]
	c.moves = append(c.moves, where+name)
	span := ranges[name]
	isPartial := c.rng.IntN(4) == 0
	return t.with(group, func(_ int, word string) string {
		if _, err := strconv.ParseInt(word, 10, 64); err != nil || isPartial && c.rng.IntN(2) == 0 {
			return word
		}
		return decimal(span[0] + int64(c.rng.Uint64N(max(uint64(span[1]-span[0])+1, 1))))
	})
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

// otherWord returns one that might stand in the place of a word.
func (c *changer) otherWord(t Text, word string) string {
	neighbour := c.someWord(t)
	n, err := strconv.ParseInt(word, 10, 64)
	if x, floatErr := strconv.ParseFloat(word, 64); err != nil && floatErr == nil {
		_, digits, _ := strings.Cut(word, ".")
		x = anyOf(c.rng, 0, 1, -x, x/10, x*10, x*2*c.rng.Float64(), math.Round(x))
		return strconv.FormatFloat(x, 'f', len(digits), 64)
	}
	switch choice := c.rng.IntN(8); {
	case choice == 0:
		return t[neighbour.line][neighbour.word]
	case err != nil:
		return c.respelled(t, word)
	case choice == 1:
		return decimal(c.someEdge() - anyOf[int64](c.rng, 0, 0, 1))
	case choice == 2:
		return decimal(int64(math.Pow(float64(c.someEdge()), c.rng.Float64())))
	}
	return decimal(anyOf(c.rng, 0, 1, 2, n-1, n-1, n+1, n+1, 2*n, n/2, -n, c.rng.Int64N(10)))
}

func (c *changer) setWord(t Text) Text {
	at := c.someWord(t)
	return t.withWord(at, c.otherWord(t, t[at.line][at.word]))
}

func (c *changer) setEqualWords(t Text) Text {
	at := c.someWord(t)
	word := t[at.line][at.word]
	return t.replaced(word, c.otherWord(t, word), anyOf(c.rng, 0, min(at.line, 1)))
}

// replaced changes every copy of a word, from some line on.
func (t Text) replaced(word, by string, firstLine int) Text {
	places := slices.DeleteFunc(t.placesFrom(firstLine), func(at place) bool { return t[at.line][at.word] != word })
	return t.with(places, func(int, string) string { return by })
}

func (c *changer) swapWords(t Text) Text {
	group := c.someGroup(t)
	a, b := anyOf(c.rng, group...), anyOf(c.rng, group...)
	return t.withWords([]place{a, b}, t.wordsAt([]place{b, a}))
}

// reorder sorts, reverses or shuffles a group.
func (c *changer) reorder(t Text) Text {
	group := c.someGroup(t)
	words := t.wordsAt(group)
	switch c.rng.IntN(3) {
	case 0:
		slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	case 1:
		slices.Reverse(words)
	default:
		c.rng.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	}
	return t.withWords(group, words)
}

func dropOrCopy[T any](list []T, rng *rand.Rand) []T {
	i := rng.IntN(len(list))
	if rng.IntN(2) == 0 {
		return slices.Concat(list[:i], list[i+1:])
	}
	return slices.Insert(slices.Clone(list), i, anyOf(rng, list...))
}

func (c *changer) dropOrCopyLine(t Text) Text { return dropOrCopy(t, c.rng) }

func (c *changer) dropOrCopyWord(t Text) Text {
	at, changed := c.someWord(t), slices.Clone(t)
	changed[at.line] = dropOrCopy(t[at.line], c.rng)
	return changed
}

func (c *changer) respell(t Text) Text {
	at := c.someWord(t)
	return t.withWord(at, c.respelled(t, t[at.line][at.word]))
}

// respelled changes a word with its own letters and those of another. It may change its length.
func (c *changer) respelled(t Text, word string) string {
	other := c.someWord(t)
	letters, alphabet := []rune(word), []rune(word+anyOf(c.rng, "", t[other.line][other.word]))
	if len(letters) == 0 {
		return word
	}
	switch c.rng.IntN(6) {
	case 0:
		letters = dropOrCopy(letters, c.rng)
	case 1:
		letters = slices.Repeat(letters, 1+int(min(c.growth, 2)))[:1+c.rng.IntN(2*len(letters))]
	case 2:
		letters[c.rng.IntN(len(letters))] = anyOf(c.rng, alphabet...) + anyOf[rune](c.rng, 0, 0, 0, 1)
	case 3:
		alphabet = []rune{anyOf(c.rng, alphabet...), anyOf(c.rng, alphabet...)}
		fallthrough
	default:
		for i := range letters {
			letters[i] = anyOf(c.rng, alphabet...)
		}
	}
	return string(letters)
}
