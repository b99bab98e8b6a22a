package kind

import (
	"cmp"
	"testing"
)

func TestVerdictsRankThemselves(t *testing.T) {
	worstFirst := []Verdict{
		{Reason: "broken"},
		{Valid: true},
		{Valid: true, Quality: 0.9},
		{Valid: true, Rank: 1, Quality: 0.2},
		{Valid: true, Rank: 1, Quality: 0.3},
		{Valid: true, Exact: true, Quality: 1},
	}
	for i, v := range worstFirst {
		for j, w := range worstFirst {
			if got := v.Compare(w); got != cmp.Compare(i, j) {
				t.Errorf("%+v against %+v gives %d", v, w, got)
			}
		}
	}
}

type described Description

func (d described) Describe() Description      { return Description(d) }
func (described) Read(string) (Problem, error) { return nil, ErrForeign }

func TestAKindMustNameItsFilesPlainly(t *testing.T) {
	if err := HandleOf(described{Name: "toy"}).Validate(); err != nil {
		t.Error(err)
	}
	for _, h := range []Handle{{}, HandleOf(described{}),
		HandleOf(described{Name: "toy", FileFormat: FileFormat{Extension: "/../x"}})} {
		if h.Validate() == nil {
			t.Errorf("%+v is valid", h.Describe())
		}
	}
}
