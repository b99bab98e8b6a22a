package mutate

import (
	"cmp"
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
	for first := true; len(t.placesFrom(max(len(t)-8, 0))) > 0 && (first || rng.IntN(4) == 0); first = false {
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
	return c.resizeCount(t, guess, r)
}

func (c *changer) resizeCount(t Text, guess count, r repair) Text {
	most := float64(guess.n)*min(c.growth, 1<<12) + 1
	n := anyOf(c.rng, guess.n-1, guess.n+1, 1+c.rng.IntN(8), 2*guess.n, int(math.Pow(most, c.rng.Float64())+0.5),
		int(most))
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

// resizeAndRedraw mostly redraws the items that it has resized, as copies alone may not be allowed.
func (c *changer) resizeAndRedraw(t Text) Text {
	guess, r, isGuessed := c.someCount(t.counts())
	if !isGuessed {
		return c.redraw(t)
	}
	resized := c.resizeCount(t, guess, r)
	if len(resized.placesFrom(max(len(resized)-8, 0))) == 0 {
		return resized
	}
	first, lines := 0, 0
	if guess.runs != nil {
		run := guess.runs[0]
		first, lines = run[0], run[run.items()]-run[0]+len(resized)-len(t)
	} else {
		first, lines = guess.within[0].from.line, 1
	}
	at := first + c.rng.IntN(max(lines, 1))
	if at >= len(resized) || len(resized[at]) == 0 || c.rng.IntN(6) == 0 {
		return c.redraw(resized)
	}
	return c.redrawGroup(resized, c.groupOf(resized, place{at, c.rng.IntN(len(resized[at]))}))
}

// someWord favours no long line over a short one. The text must have a word.
func (c *changer) someWord(t Text) place {
	for {
		if line := c.rng.IntN(len(t)); len(t[line]) > 0 {
			return place{line, c.rng.IntN(len(t[line]))}
		}
	}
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
