package mutate

import (
	"fmt"
	"slices"
)

// count is a guess that a number says how many items some lists have.
type count struct {
	at place
	n  int
	// within lists the items that lie in lines, and runs those that are lines themselves.
	within []wordList
	runs   []lineRun
	name   string
	// prior is how likely the guess looks before the validator has been asked.
	prior float64
}

// wordList is the words of a line from one on or, if isLetters, the letters of that one.
type wordList struct {
	from      place
	isLetters bool
}

// lineRun has the line on which each of its items starts, and then its end.
type lineRun []int

func (r lineRun) items() int { return len(r) - 1 }

// counts lists the guesses for every number that may be a count. It costs a pass over the lines for each of those,
// of which it takes a few dozen.
func (t Text) counts() (all []count) {
	for _, at := range t.possibleCounts() {
		n, _ := t.number(at)
		base := count{at: at, n: int(n), prior: 1}
		for _, inner := range t.guessWithin(base) {
			for _, c := range t.guessRuns(inner) {
				if c.within != nil || c.runs != nil {
					c.name = fmt.Sprintf("%d,%d:%s", min(at.line, 3), min(at.word, 5), c.name)
					all = append(all, c)
				}
			}
		}
	}
	return all
}

// possibleCounts lists the whole numbers on short lines that come first or stand out, and at the start of lines whose
// length they tell.
func (t Text) possibleCounts() (places []place) {
	const most, widest, firstLines, largest = 24, 6, 3, 1 << 24
	for i := 0; i < len(t) && len(places) < most; i++ {
		standsOut := i < firstLines || len(t[i]) != len(t[i-1]) && len(t[i]) <= 3
		for word := range min(len(t[i]), widest) {
			n, isNumber := t.number(place{i, word})
			tellsLength := word <= 1 && int(n) == len(t[i])-word-1
			if isNumber && 0 < n && n < largest && (standsOut && len(t[i]) <= widest || tellsLength) {
				places = append(places, place{i, word})
			}
		}
	}
	return places
}

// guessWithin extends a guess by each choice of the words or letters that it may count, and by none.
func (t Text) guessWithin(c count) []count {
	var equal, near, letters []wordList
	for i := c.at.line + 1; i < len(t); i++ {
		if len(t[i]) == c.n {
			equal = append(equal, wordList{from: place{i, 0}})
		}
		if off := len(t[i]) - c.n; i <= c.at.line+3 && len(t[i]) > 0 && -1 <= off && off <= 1 {
			near = append(near, wordList{from: place{i, 0}})
		}
		if len(t[i]) > 0 && len(t[i][0]) == c.n && (c.n > 1 || len(t[i]) == 1) {
			letters = append(letters, wordList{place{i, 0}, true})
		}
	}
	guesses := []count{c}
	add := func(name string, prior float64, lists []wordList) {
		isKnown := slices.ContainsFunc(guesses, func(g count) bool { return slices.Equal(g.within, lists) })
		if g := c; !isKnown {
			g.name, g.prior, g.within = name, prior, lists
			guesses = append(guesses, g)
		}
	}
	if len(t[c.at.line])-c.at.word-1 == c.n {
		add("its line", 0.5, []wordList{{from: place{c.at.line, c.at.word + 1}}})
	}
	if equal != nil {
		add(fmt.Sprint("line +", min(equal[0].from.line-c.at.line, 4)), 1, equal[:1])
		add("two lines", 0.5, equal[:min(len(equal), 2)])
		add("all lines", 0.5, equal)
	}
	if near != nil {
		add("a line of about", 0.2, near[:1])
		add("lines of about", 0.2, near)
	}
	add("letters", 0.5, letters)
	return guesses
}

// guessRuns extends a guess by each run of lines that it may count, and by none. A run may be one line short, as the
// edges of a tree are.
func (t Text) guessRuns(c count) []count {
	guesses, next := []count{c}, c.at.line+1
	add := func(name string, prior float64, runs ...lineRun) {
		isKnown := slices.ContainsFunc(guesses, func(g count) bool { return slices.EqualFunc(g.runs, runs, slices.Equal) })
		if c.within != nil { // a number seldom counts both words and lines
			prior /= 3
		}
		if g := c; !isKnown {
			g.name, g.prior, g.runs = c.name+", "+name, c.prior*prior, runs
			guesses = append(guesses, g)
		}
	}
	isEdge := func(line int) bool { return line == next || line == len(t) || len(t[line]) != len(t[line-1]) }
	for short, prior := range []float64{1, 0.3} {
		length := c.n - short
		if length < 1 || next+length > len(t) {
			continue
		}
		add(fmt.Sprint("last lines -", short), prior, evenRun(len(t)-length, length))
		for start := next; start <= next+3 && start+length <= len(t); start++ {
			if isEdge(start) && (isEdge(start+length) || start == next) {
				add(fmt.Sprint("lines +", start-next, " -", short), prior/2, evenRun(start, length))
			}
		}
	}
	if len(t)-next == 2*c.n {
		add("two runs", 0.3, evenRun(next, c.n), evenRun(next+c.n, c.n))
	}
	if c.within == nil && len(t[c.at.line]) == 1 {
		if tests := t.testsFrom(next, c.n); tests != nil {
			add("tests", 1, tests)
		}
	}
	return guesses
}

func evenRun(start, items int) lineRun {
	run := make(lineRun, items+1)
	for i := range run {
		run[i] = start + i
	}
	return run
}

// testsFrom returns the lines from one on as so many tests, or nil. A test has a few lines, and perhaps as many more as
// some of the numbers on its first line say.
func (t Text) testsFrom(start, tests int) lineRun {
	for _, words := range [][]int{{0}, {1}, {0, 1}, {2}, {}} {
		for fixed := 0; fixed <= 4; fixed++ {
			run := lineRun{start}
			for at := start; at < len(t) && len(run) <= tests && len(t[at]) == len(t[start]); at = run[len(run)-1] {
				length := int64(fixed)
				for _, word := range words {
					if word < len(t[at]) {
						n, _ := t.number(place{at, word})
						length += min(max(n, 0), int64(len(t)))
					}
				}
				run = append(run, at+int(max(length, 1)))
			}
			if run.items() == tests && run[tests] == len(t) {
				return run
			}
		}
	}
	return nil
}
