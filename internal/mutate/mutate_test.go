package mutate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// format is a validator, a large input, and a bug that a small one shows.
type format struct {
	isValid, fails func(lines [][]int) bool
	large          func(rng *rand.Rand) string
}

func numbersOf(t Text) (lines [][]int, ok bool) {
	for _, words := range t {
		line := []int{}
		for _, word := range words {
			n, err := strconv.Atoi(word)
			if err != nil || n < 0 || n > 1e9 {
				return nil, false
			}
			line = append(line, n)
		}
		lines = append(lines, line)
	}
	return lines, len(lines) > 0
}

func repeated(n int, between string, item func(i int) string) string {
	var items []string
	for i := range n {
		items = append(items, item(i))
	}
	return strings.Join(items, between) + "\n"
}

func every(lines [][]int, holds func([]int) bool) bool {
	return !slices.ContainsFunc(lines, func(line []int) bool { return !holds(line) })
}

var formats = map[string]format{
	"range queries": {
		isValid: func(l [][]int) bool {
			return len(l) > 2 && len(l[0]) == 2 && len(l[1]) == l[0][0] && len(l) == 2+l[0][1] &&
				every(l[2:], func(q []int) bool { return len(q) == 2 && q[0] < q[1] && q[1] <= l[0][0] })
		},
		fails: func(l [][]int) bool {
			return !every(l[2:], func(q []int) bool {
				sum := 0
				for _, n := range l[1][q[0]:q[1]] {
					sum += n
				}
				return sum < 1<<31
			})
		},
		large: func(rng *rand.Rand) string {
			return "3000 2000\n" + repeated(3000, " ", func(int) string { return fmt.Sprint(rng.IntN(1e9)) }) +
				repeated(2000, "\n", func(int) string { return fmt.Sprint(rng.IntN(1500), 1500+rng.IntN(1500)) })
		},
	},
	"a tree": {
		isValid: func(l [][]int) bool {
			if len(l[0]) != 1 || len(l) != l[0][0] {
				return false
			}
			part := indices(len(l) + 1)
			root := func(v int) int {
				for part[v] != v {
					v = part[v]
				}
				return v
			}
			return every(l[1:], func(e []int) bool {
				if len(e) != 2 || min(e[0], e[1]) < 1 || max(e[0], e[1]) > len(l) || root(e[0]) == root(e[1]) {
					return false
				}
				part[root(e[1])] = root(e[0])
				return true
			})
		},
		fails: func(l [][]int) bool {
			degrees := make([]int, len(l)+1)
			for _, v := range slices.Concat(l[1:]...) {
				degrees[v]++
			}
			return slices.Max(degrees) >= 5
		},
		large: func(rng *rand.Rand) string {
			names, order := rng.Perm(2000), rng.Perm(1999)
			return "2000\n" + repeated(1999, "\n", func(i int) string {
				return fmt.Sprint(1+names[rng.IntN(order[i]+1)], 1+names[order[i]+1])
			})
		},
	},
	"a graph": {
		isValid: func(l [][]int) bool {
			isTaken := map[[2]int]bool{}
			return len(l[0]) == 2 && len(l) == 1+l[0][1] && every(l[1:], func(e []int) bool {
				if len(e) != 2 || e[0] < 1 || e[0] >= e[1] || e[1] > l[0][0] || isTaken[[2]int(e)] {
					return false
				}
				isTaken[[2]int(e)] = true
				return true
			})
		},
		fails: func(l [][]int) bool { // it has a path of five edges whose vertices rise
			lengths := map[int]int{}
			for _, e := range slices.SortedFunc(slices.Values(l[1:]), slices.Compare) {
				if lengths[e[1]] = max(lengths[e[1]], lengths[e[0]]+1); lengths[e[1]] == 5 {
					return true
				}
			}
			return false
		},
		large: func(rng *rand.Rand) string {
			var edges strings.Builder
			for i := range 40 * 40 {
				if a, b := 1+i/40, 1+i%40; a < b && rng.IntN(8) == 0 {
					fmt.Fprintln(&edges, a, b)
				}
			}
			return fmt.Sprintln(40, strings.Count(edges.String(), "\n")) + edges.String()
		},
	},
	"several permutations": {
		isValid: func(l [][]int) bool {
			if len(l[0]) != 1 || len(l) != 1+2*l[0][0] {
				return false
			}
			for i := 1; i < len(l); i += 2 {
				if !slices.Equal(l[i], []int{len(l[i+1])}) ||
					!slices.Equal(slices.Sorted(slices.Values(l[i+1])), indices(l[i][0])) {
					return false
				}
			}
			return true
		},
		fails: func(l [][]int) bool {
			return !every(l[1:], func(p []int) bool { return len(p) < 6 || p[0] < p[len(p)-1] })
		},
		large: func(rng *rand.Rand) string {
			return "40\n" + repeated(40, "\n", func(int) string {
				return "100\n" + strings.Trim(fmt.Sprint(rng.Perm(100)), "[]")
			})
		},
	},
}

func (f format) judge(m *Mutator, t Text, moves ...Move) (isValid, fails bool) {
	lines, isValid := numbersOf(t)
	isValid = isValid && f.isValid(lines)
	m.Learn(t, moves, isValid)
	return isValid, isValid && f.fails(lines)
}

// shrink returns what is left of a large input, and how many texts the validator passed and refused on the way.
func (f format) shrink(seed uint64) (smallest Text, passed, refused int) {
	var m Mutator
	smallest = Parse(f.large(rand.New(rand.NewPCG(seed, 2))))
	for isSmaller := true; isSmaller; {
		isSmaller = false
		was := smallest.String()
		for r := range m.Reductions(smallest) {
			next := r.Text()
			if is := next.String(); len(is) > len(was) || len(is) == len(was) && is >= was {
				continue
			}
			var isValid bool
			if isValid, isSmaller = f.judge(&m, next, r.Move); isValid {
				passed++
			} else {
				refused++
			}
			if isSmaller {
				smallest = next
				m.Keep(r.Move)
				break
			}
		}
	}
	return smallest, passed, refused
}

func TestALargeInputShrinksInFewTries(t *testing.T) {
	for name, f := range formats {
		if smallest, passed, refused := f.shrink(1); len(smallest.String()) > 100 || passed+refused > 3000 {
			t.Errorf("%s: %d tries left\n%.300s", name, passed+refused, smallest)
		}
	}
}

// BenchmarkReductions counts the tries, each of which would run a validator.
func BenchmarkReductions(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(formats)) {
		b.Run(name, func(b *testing.B) {
			var seed uint64
			var bytes, allPassed, allRefused int
			for b.Loop() {
				seed++
				smallest, passed, refused := formats[name].shrink(seed)
				bytes, allPassed, allRefused = bytes+len(smallest.String()), allPassed+passed, allRefused+refused
			}
			for unit, sum := range map[string]int{"bytes": bytes, "passed": allPassed, "refused": allRefused} {
				b.ReportMetric(float64(sum)/float64(seed), unit)
			}
		})
	}
}

func TestMutationsLearnTheFormatAndFindItsBug(t *testing.T) {
	samples := map[string]string{
		"range queries": "3 2\n5 1 7\n0 2\n1 3\n", "several permutations": "2\n3\n2 0 1\n2\n0 1\n",
	}
	for name, sample := range samples {
		var m Mutator
		rng, pool, failures := rand.New(rand.NewPCG(1, 2)), []Text{Parse(sample)}, 0
		const tries = 3000
		for range tries {
			parent := anyOf(rng, pool...)
			next, moves := m.Mutate(parent, max(100/float64(len(parent.String())), 1), rng)
			isValid, fails := formats[name].judge(&m, next, moves...)
			if isValid {
				pool = append(pool, next)
			}
			if fails {
				failures++
			}
		}
		if len(pool) < tries/6 || failures == 0 {
			t.Errorf("%s: %d of %d were valid, and %d showed the bug", name, len(pool), tries, failures)
		}
	}
}

func TestAnyTextCanBeChangedAndStaysAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.StringMatching(`((([0-4]|-?\d{1,20}|[ab#.é]{1,4}|1\.5) ){0,4}\n){0,7}`).Draw(t, "text")
		var m Mutator
		parsed, rng := Parse(content), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 30 {
			next, moves := m.Mutate(parsed, anyOf(rng, 0.5, 1, 4), rng)
			m.Learn(next, moves, true)
		}
		for r := range m.Reductions(parsed) {
			r.Text()
		}
		if parsed.String() != Parse(content).String() {
			t.Errorf("it has become %q", parsed)
		}
	})
}
