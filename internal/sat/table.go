package sat

import "slices"

// Table finds what a search has already made, by a hash of its geometry. Two
// things with one hash are taken to be the same: if they are not, the search
// misses a solution or offers a wrong one, which the judge refuses.
type Table struct {
	entries []entry
	count   int
}

type entry struct {
	hash   uint64
	index1 int32 // the index plus one; zero in a free entry
}

// Intern returns the index stored for the hash, storing next if there is none.
func (t *Table) Intern(hash uint64, next int) (index int32, fresh bool) {
	if 2*t.count >= len(t.entries) {
		old := t.entries
		t.entries = make([]entry, max(256, 4*len(old)))
		for _, e := range old {
			if e.index1 != 0 {
				*t.find(e.hash) = e
			}
		}
	}
	e := t.find(hash)
	fresh = e.index1 == 0
	if fresh {
		*e = entry{hash, int32(next) + 1}
		t.count++
	}
	return e.index1 - 1, fresh
}

func (t *Table) find(hash uint64) *entry {
	for i := hash; ; i++ {
		if e := &t.entries[i&uint64(len(t.entries)-1)]; e.index1 == 0 || e.hash == hash {
			return e
		}
	}
}

// Push appends to a list that only grows. It doubles the room, where append adds a
// quarter: copying was a sixth of a search's time.
func Push[T any](list *[]T, item T) {
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, max(len(*list), 32))
	}
	*list = append(*list, item)
}
