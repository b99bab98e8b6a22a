package generate

import "testing"

// FuzzEffort wants a range to be stored as it was read, and its slots to rise within it.
func FuzzEffort(f *testing.F) {
	for _, typed := range []string{"60s", "1ms..1s", " 0.1ms .. 1h", "1s..1ms"} {
		f.Add(typed, uint8(16))
	}
	f.Fuzz(func(t *testing.T, typed string, count uint8) {
		r, err := parseEffort(typed)
		if err != nil {
			return
		}
		if again, err := parseEffort(r.String()); again != r {
			t.Errorf("%v is read back as %v: %v", r, again, err)
		}
		last := r.first
		for slot := range int(count) {
			at := r.at(slot, int(count))
			if at < last || at > r.last {
				t.Fatalf("slot %d of %v has %d, after %d", slot, r, at, last)
			}
			last = at
		}
	})
}
