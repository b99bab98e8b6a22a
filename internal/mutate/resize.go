package mutate

import (
	"slices"
	"sort"
	"strconv"
)

// repair mends the numbers that refer to items, once some items have gone.
type repair string

const (
	asItIs repair = ""
	// Numbers up to the old count keep their order among the items that are left.
	fromZero repair = ", renumbered from 0"
	fromOne  repair = ", renumbered from 1"
	// The lists stay permutations.
	reranked repair = ", reranked"
	// The lines are the edges of a tree, and the ends of each that goes become one vertex.
	contracted repair = ", contracted"
)

// repairsOf lists those that may suit a count.
func repairsOf(c count) []repair {
	repairs := []repair{asItIs, fromZero, fromOne}
	if c.within != nil && !c.within[0].isLetters {
		repairs = append(repairs, reranked)
	}
	if len(c.runs) == 1 && c.runs[0].items() == c.n-1 {
		repairs = append(repairs, contracted)
	}
	return repairs
}

// resized returns the text with the chosen items of a count, which come in order and may repeat.
func (t Text) resized(c count, chosen []int, r repair) Text {
	t = t.withWord(c.at, decimal(len(chosen)))
	if r == contracted {
		t = t.contracted(c.runs[0], choose(c.n, chosen, indices(c.runs[0].items())))
	}
	for _, list := range c.within {
		line, from := t[list.from.line], list.from.word
		if list.isLetters {
			t[list.from.line] = slices.Concat([]string{string(choose(c.n, chosen, []byte(line[0])))}, line[1:])
			continue
		}
		words := choose(c.n, chosen, line[from:])
		if r == reranked {
			words = permutationOf(words, slices.Contains(line[from:], "0"))
		}
		t[list.from.line] = slices.Concat(line[:from], words)
	}
	for _, run := range slices.Backward(c.runs) {
		var lines Text
		for _, item := range choose(c.n, chosen, indices(run.items())) {
			lines = append(lines, t[run[item]:run[item+1]]...)
		}
		t = slices.Concat(t[:run[0]], lines, t[run[run.items()]:])
	}
	if r == fromZero || r == fromOne {
		t = t.renumbered(c, chosen, r)
	}
	return t
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// choose takes the chosen of n items from a list, which may have one fewer or one more.
func choose[T any](n int, chosen []int, list []T) (taken []T) {
	short := max(n-len(list), 0)
	for _, i := range chosen[min(short, len(chosen)):] {
		taken = append(taken, list[max(i-short, 0)])
	}
	return append(taken, list[min(n, len(list)):]...)
}

func (t Text) renumbered(c count, chosen []int, r repair) Text {
	return t.with(t.placesFrom(c.at.line+1), func(_ int, word string) string {
		n, err := strconv.Atoi(word)
		if err != nil || n < 2 || n > c.n {
			return word
		}
		before := sort.SearchInts(chosen, n)
		if r == fromZero {
			return decimal(max(min(before, len(chosen)-1), 0))
		}
		return decimal(max(before, 1))
	})
}

// ranksOf replaces each number by its place among the distinct ones. Other words stay.
func ranksOf(words []string, isFromZero bool) []string {
	var distinct []int64
	for _, word := range words {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			distinct = append(distinct, n)
		}
	}
	slices.Sort(distinct)
	distinct = slices.Compact(distinct)
	ranks := slices.Clone(words)
	for i, word := range words {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			rank, _ := slices.BinarySearch(distinct, n)
			if !isFromZero {
				rank++
			}
			ranks[i] = decimal(rank)
		}
	}
	return ranks
}

// permutationOf is ranksOf, but for equal numbers, which rank in their order.
func permutationOf(words []string, isFromZero bool) []string {
	ranks := ranksOf(words, true)
	for i, word := range ranks {
		if rank, err := strconv.Atoi(word); err == nil {
			ranks[i] = decimal(rank*len(words) + i)
		}
	}
	return ranksOf(ranks, isFromZero)
}

func (t Text) wordsAt(places []place) []string {
	words := make([]string, len(places))
	for i, at := range places {
		words[i] = t[at.line][at.word]
	}
	return words
}

func (t Text) withWords(places []place, words []string) Text {
	return t.with(places, func(i int, _ string) string { return words[i] })
}

// contracted joins the ends of the edges that are not kept, by union-find, and numbers the vertices of the rest anew.
func (t Text) contracted(edges lineRun, kept []int) Text {
	parents := map[string]string{}
	root := func(v string) string {
		for parents[v] != "" {
			if up := parents[parents[v]]; up != "" {
				parents[v] = up
			}
			v = parents[v]
		}
		return v
	}
	var ends []place
	isFromZero := false
	for item, line := range edges[:edges.items()] {
		if len(t[line]) < 2 {
			return t
		}
		isFromZero = isFromZero || slices.Contains(t[line][:2], "0")
		if _, isKept := slices.BinarySearch(kept, item); isKept {
			ends = append(ends, place{line, 0}, place{line, 1})
		} else if a, b := root(t[line][0]), root(t[line][1]); a != b {
			parents[b] = a
		}
	}
	vertices := t.wordsAt(ends)
	for i, v := range vertices {
		vertices[i] = root(v)
	}
	return t.withWords(ends, ranksOf(vertices, isFromZero))
}
