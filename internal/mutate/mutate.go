// Package mutate changes and shrinks the input of a program without knowing its format.
//
// It reads a text as lines of words, and guesses which numbers count the lines or words that follow. A change may
// well break the format: the caller asks a validator, and tells the Mutator, which learns what holds.
package mutate

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Text is lines of words. It is immutable, so texts share the lines that they have in common.
type Text [][]string

// Parse splits a text into its lines and words.
func Parse(content string) (t Text) {
	for line := range strings.Lines(content) {
		t = append(t, strings.Fields(line))
	}
	return t
}

// String puts one space between words, and ends every line.
func (t Text) String() string {
	var b strings.Builder
	for _, line := range t {
		b.WriteString(strings.Join(line, " "))
		b.WriteByte('\n')
	}
	return b.String()
}

// place is that of a word.
type place struct{ line, word int }

func (t Text) number(at place) (int64, bool) {
	n, err := strconv.ParseInt(t[at.line][at.word], 10, 64)
	return n, err == nil
}

// with returns the text with the words at some places changed.
func (t Text) with(places []place, change func(i int, word string) string) Text {
	changed, isCopied := slices.Clone(t), map[int]bool{}
	for i, at := range places {
		if !isCopied[at.line] {
			changed[at.line], isCopied[at.line] = slices.Clone(t[at.line]), true
		}
		changed[at.line][at.word] = change(i, t[at.line][at.word])
	}
	return changed
}

func (t Text) withWord(at place, word string) Text {
	return t.with([]place{at}, func(int, string) string { return word })
}

// placesFrom lists the words of the lines from one on.
func (t Text) placesFrom(first int) (places []place) {
	for line := first; line < len(t); line++ {
		for word := range t[line] {
			places = append(places, place{line, word})
		}
	}
	return places
}

func decimal[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// Move names a sort of change, with the guess that it rests on. It is the same in other texts of the format.
type Move string

// countPosition is the start of a count's name, which says where its number stands. Any other move stays as it is.
func (m Move) countPosition() Move {
	where, _, _ := strings.Cut(string(m), ":")
	return Move(where)
}

// record is how often the validator has passed a move.
type record struct{ tried, passed float64 }

func (r record) plus(other record) record {
	return record{r.tried + other.tried, r.passed + other.passed}
}

// reductionRecord is how often a move has been tried as a reduction, and how often it was then kept.
type reductionRecord struct{ tried, kept int }

// Mutator changes the texts of one format. Its zero value is ready, and safe for concurrent use.
type Mutator struct {
	mutex sync.Mutex // guards the rest
	// byPosition sums the records of the moves with one countPosition.
	records, byPosition map[Move]record
	reductions          map[Move]reductionRecord
	// largest is the greatest number, without its sign, in any text that passed.
	largest int64
}

// Learn notes whether the validator passed a text, which some moves have made. A sample has none.
func (m *Mutator) Learn(t Text, moves []Move, hasPassed bool) {
	largest := int64(0)
	if hasPassed {
		for _, line := range t {
			for _, word := range line {
				n, err := strconv.ParseInt(word, 10, 64)
				if err == nil {
					largest = max(largest, n, -n)
				}
			}
		}
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.records == nil {
		m.records, m.byPosition = map[Move]record{}, map[Move]record{}
	}
	m.largest = max(m.largest, largest)
	for _, move := range moves {
		outcome := record{1, 1}
		if !hasPassed {
			outcome = record{tried: 1 / float64(len(moves))} // the blame is shared
		}
		m.records[move] = m.records[move].plus(outcome)
		m.byPosition[move.countPosition()] = m.byPosition[move.countPosition()].plus(outcome)
	}
}

// promise is the square of a move's rate of passing, so that one which never passes soon costs next to nothing.
func (m *Mutator) promise(move Move) float64 {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	r := m.records[move]
	rate := (r.passed + 0.5) / (r.tried + 1)
	return rate * rate
}

// isHopeless reports whether a move has been refused often, and has never passed. One without a name never is.
func (m *Mutator) isHopeless(move Move) bool {
	const patience = 8
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return move != "" && m.records[move].passed == 0 && m.records[move].tried >= patience
}

// Keep notes that a reduction has given a text that still fails.
func (m *Mutator) Keep(move Move) { m.noteReduction(move, 0, 1) }

func (m *Mutator) noteReduction(move Move, tried, kept int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.reductions == nil {
		m.reductions = map[Move]reductionRecord{}
	}
	m.reductions[move] = reductionRecord{m.reductions[move].tried + tried, m.reductions[move].kept + kept}
}

// isDoubtful reports whether a reduction has been tried often for how seldom it was kept, or takes a number for a
// count that has never proved to be one. Small numbers fit many guesses by chance, and each would get its own tries.
func (m *Mutator) isDoubtful(move Move) bool {
	const patience, triesForEach, positionPatience = 3, 25, 12
	m.mutex.Lock()
	defer m.mutex.Unlock()
	r, position := m.reductions[move], m.byPosition[move.countPosition()]
	isSeldomKept := r.tried >= patience+triesForEach*r.kept
	return move != "" && (isSeldomKept || position.passed == 0 && position.tried >= positionPatience)
}

func (m *Mutator) largestSeen() int64 {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.largest
}

// weighted picks an index in proportion to its weight.
func weighted(count int, weight func(int) float64, rng *rand.Rand) (chosen int) {
	total := 0.0
	for i := range count {
		w := weight(i)
		if total += w; rng.Float64()*total < w {
			chosen = i
		}
	}
	return chosen
}

func anyOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }
