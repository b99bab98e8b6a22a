package text

import (
	"slices"
	"testing"
)

func TestNamesSortAsPeopleExpect(t *testing.T) {
	want := []string{"1", "02", "10", "apple", "Banana", "p2", "p10", "p10b", "zoo"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, CompareNames); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNamesThatLookAlikeShareAKey(t *testing.T) {
	for _, name := range []string{"zoë", "ZOË", "Zoe\u0308", "Zo\u200bë", "Ｚoë", " Zo ë\u3164"} {
		if NameKey(name) != NameKey("Zoë") {
			t.Errorf("%q is another name", name)
		}
	}
	if NameKey("Zoe") == NameKey("Zoë") {
		t.Error("an accent was dropped")
	}
}

func TestNoPartOfACellIsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", " @x": "' @x", "x;=1+1": "x;'=1+1", "x\t-1": "x\t'-1", "a-b; c": "a-b; c", "": "",
	} {
		if got := Cell(cell); got != want {
			t.Errorf("%q became %q, want %q", cell, got, want)
		}
	}
}
