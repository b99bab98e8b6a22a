package mutate

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Reduction is a way to make a text smaller. Its text is made only if it is asked for.
type Reduction struct {
	Move Move
	Text func() Text
}

// reducer yields the reductions of one text.
type reducer struct {
	*Mutator
	t         Text
	yield     func(Reduction) bool
	isStopped bool
	// deferred has the doubtful reductions, which come after all others.
	deferred []Reduction
	// isEvident marks the moves whose count fits too well to be chance. They may pass once other parts have gone.
	isEvident map[Move]bool
}

// Reductions lists texts that are likely to be smaller, the boldest first.
//
// It is delta debugging. At each level it cuts every list into twice as many chunks, and tries each chunk alone and
// the rest without it. Numbers get shorter only after that, as a fault that needs large ones would
// otherwise need many. It leaves out moves that the validator has always refused, and puts off those
// that have seldom helped.
func (m *Mutator) Reductions(t Text) iter.Seq[Reduction] {
	return func(yield func(Reduction) bool) {
		const coarsest, coarse, long = 2, 16, 200
		r := &reducer{Mutator: m, t: t, yield: yield, isEvident: map[Move]bool{}}
		counts := r.likelyCounts()
		longest := len(t)
		for _, line := range t {
			longest = max(longest, len(line), len(slices.MaxFunc(append([]string{""}, line...), byLength)))
		}
		for chunks := coarsest; chunks <= coarse; chunks *= 2 {
			r.dropChunks(counts, chunks)
		}
		if longest > long { // the fine levels would be many
			r.yieldDeferred()
		}
		if r.isStopped {
			return
		}
		groups := t.groups()
		r.renumberGroups(groups)
		for chunks := 2 * coarse; chunks < 2*longest && !r.isStopped; chunks *= 2 {
			r.dropChunks(counts, chunks)
			if longest > long && chunks == 2*coarse {
				r.shortenGroups(groups)
			}
		}
		r.yieldDeferred()
		r.shortenGroups(groups)
		r.yieldDeferred()
		r.simplifyWords()
	}
}

func byLength(a, b string) int { return len(a) - len(b) }

func (r *reducer) try(move Move, text func() Text) {
	reduction := Reduction{move, func() Text {
		r.noteReduction(move, 1, 0)
		return text()
	}}
	switch {
	case r.isStopped || r.isHopeless(move) && !r.isEvident[move]:
	case r.isDoubtful(move):
		r.deferred = append(r.deferred, reduction)
	default:
		r.isStopped = !r.yield(reduction)
	}
}

func (r *reducer) yieldDeferred() {
	for _, reduction := range r.deferred {
		isWorthIt := !r.isHopeless(reduction.Move) || r.isEvident[reduction.Move]
		r.isStopped = r.isStopped || isWorthIt && !r.yield(reduction)
	}
	r.deferred = nil
}

// likelyCounts has the most promising guesses first.
func (r *reducer) likelyCounts() []count {
	const most = 16
	counts, worth := r.t.counts(), map[string]float64{}
	for _, c := range counts {
		for _, repair := range repairsOf(c) {
			r.isEvident[moveOf(c, repair)] = c.n >= 50 && c.prior >= 1
			// A guess that fits a large number is no chance.
			worth[c.name] = max(worth[c.name], c.prior*r.promise(moveOf(c, repair))*float64(min(c.n, 10)))
		}
	}
	slices.SortStableFunc(counts, func(a, b count) int { return cmp.Compare(worth[b.name], worth[a.name]) })
	return counts[:min(len(counts), most)]
}

// choices lists what is left of n items as each of some chunks is dropped. It has nothing once the chunks would be
// less than half an item. Of a long list it first keeps single chunks, which is bolder.
func choices(n, chunks int) iter.Seq[func() []int] {
	return func(yield func(func() []int) bool) {
		if chunks >= 2*n && chunks > 2 {
			return
		}
		const long, bold = 64, 16
		if chunks == 2 && n >= long {
			for _, from := range []int{0, n - n/bold} {
				if !yield(func() []int { return indices(n)[from : from+n/bold] }) {
					return
				}
			}
		}
		chunks = min(chunks, n)
		for i := chunks - 1; i >= 0; i-- {
			if !yield(func() []int { return slices.Delete(indices(n), i*n/chunks, (i+1)*n/chunks) }) {
				return
			}
		}
	}
}

func (r *reducer) dropChunks(counts []count, chunks int) {
	t := r.t
	for _, c := range counts {
		for _, repair := range repairsOf(c) {
			for chosen := range choices(c.n, chunks) {
				r.try(moveOf(c, repair), func() Text { return t.resized(c, chosen(), repair) })
			}
		}
	}
	for chosen := range choices(len(t), chunks) {
		r.try("drop lines", func() Text { return choose(len(t), chosen(), t) })
	}
	const mostLines = 50
	for i, line := range t[:min(len(t), mostLines)] {
		for chosen := range choices(len(line), chunks) {
			r.try(Move("drop words of line "+decimal(min(i, 3))), func() Text {
				return slices.Concat(t[:i], Text{choose(len(line), chosen(), line)}, t[i+1:])
			})
		}
		for k, word := range line[:min(len(line), 3)] {
			if _, isNumber := t.number(place{i, k}); isNumber {
				continue
			}
			for chosen := range choices(len(word), chunks) {
				r.try("drop letters", func() Text {
					return t.withWord(place{i, k}, string(choose(len(word), chosen(), []byte(word))))
				})
			}
		}
	}
}

// groups has the words that are likely to mean the same: those of a line, or of some columns.
func (t Text) groups() map[Move][]place {
	const mostLines, widest = 4, 5
	groups := map[Move][]place{}
	for _, at := range t.placesFrom(1) {
		var names []string
		if width := len(t[at.line]); width <= widest {
			names = append(names, fmt.Sprintf("column %d of %d", at.word, width))
			if at.word < 2 {
				names = append(names, fmt.Sprint("pairs of ", width))
			}
		} else if at.line <= mostLines {
			names = append(names, fmt.Sprint("line ", at.line))
		}
		for _, name := range append(names, "all") {
			groups[Move(name)] = append(groups[Move(name)], at)
		}
	}
	return groups
}

// renumberGroups makes many numbers small at once, all equal or in the same order.
func (r *reducer) renumberGroups(groups map[Move][]place) {
	t := r.t
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		group := groups[name]
		for _, least := range []string{"0", "1"} {
			r.try(name+" to "+Move(least), func() Text { return t.with(group, func(int, string) string { return least }) })
			ranked := func() Text { return t.withWords(group, ranksOf(t.wordsAt(group), least == "0")) }
			r.try(name+" to ranks from "+Move(least), ranked)
			if len(t[0]) > 0 { // the first number may be that of the vertices, of which fewer are now in use
				r.try(name+" to fewer vertices from "+Move(least), func() Text {
					return ranked().withWord(place{}, decimal(len(slices.Compact(slices.Sorted(slices.Values(t.wordsAt(group)))))))
				})
			}
		}
	}
}

// shortenGroups takes a digit off many numbers at once.
func (r *reducer) shortenGroups(groups map[Move][]place) {
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		r.try(name+" by a tenth", func() Text {
			return r.t.with(groups[name], func(_ int, word string) string {
				return word[:max(len(word)-1, min(len(word), 1+strings.Count(word, "-")))]
			})
		})
	}
}

// simplifyWords lowers each word alone, and with its equals.
func (r *reducer) simplifyWords() {
	t, places, copies := r.t, r.t.placesFrom(0), map[string]int{}
	for _, word := range t.wordsAt(places) {
		copies[word]++
	}
	for _, at := range places {
		word := t[at.line][at.word]
		for _, simpler := range simplerWords(word) {
			if copies[word] > 1 {
				r.try("", func() Text { return t.replaced(word, simpler, 0) })
				r.try("", func() Text { return t.replaced(word, simpler, 1) })
			}
			r.try("", func() Text { return t.withWord(at, simpler) })
		}
		if copies[word] = 0; r.isStopped {
			return
		}
	}
}

// simplerWords lists those that are shorter, or as long and earlier in the alphabet.
func simplerWords(word string) []string {
	simpler := []string{"0", "1", strings.TrimPrefix(word, "-")}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		digits := len(strings.TrimPrefix(word, "-"))
		round := word[:len(word)-digits+1] + strings.Repeat("0", digits-1)
		simpler = append(simpler, "2", word[:(len(word)+1)/2], decimal(n/10), decimal(n/2), round)
		if digits <= 2 {
			simpler = append(simpler, decimal(n-int64(cmp.Compare(n, 0))))
		}
	} else if word != "" {
		whole, _, _ := strings.Cut(word, ".")
		simpler = append(simpler, whole, strings.Repeat(string(slices.Min([]byte(word))), len(word)))
	}
	return slices.DeleteFunc(simpler, func(other string) bool {
		return other == "" || other == "-" || cmp.Or(byLength(other, word), strings.Compare(other, word)) >= 0
	})
}
