package layers

import (
	"math/bits"
	"slices"
)

// set holds small numbers, a bit each.
type set []uint64

func words(size int) int { return (size + 63) / 64 }

func newSet(size int) set { return make(set, words(size)) }

// newSets makes many in one piece of memory.
func newSets(count, size int) []set {
	sets := make([]set, count)
	room := make(set, count*words(size))
	n := words(size)
	for i := range sets {
		sets[i] = room[i*n : (i+1)*n : (i+1)*n]
	}
	return sets
}

func fullSet(size int) set {
	s := newSet(size)
	for i := range size {
		s.add(i)
	}
	return s
}

func (s set) has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }
func (s set) add(i int)      { s[i>>6] |= 1 << (i & 63) }
func (s set) drop(i int)     { s[i>>6] &^= 1 << (i & 63) }
func (s set) flip(i int)     { s[i>>6] ^= 1 << (i & 63) }

func (s set) addAll(t set) {
	for i, word := range t {
		s[i] |= word
	}
}

// intersect makes s the members of both t and u.
func (s set) intersect(t, u set) set {
	for i := range s {
		s[i] = t[i] & u[i]
	}
	return s
}

func (s set) within(t set) bool {
	for i, word := range s {
		if word&^t[i] != 0 {
			return false
		}
	}
	return true
}

func (s set) size() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s set) list() []int { return slices.Collect(s.all) }

// all yields the members from the least.
func (s set) all(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i<<6 | bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
