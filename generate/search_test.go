package generate

import (
	"slices"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

func TestABrutalRoundHasEveryStyleButClassic(t *testing.T) {
	k := all.Kinds()[0]
	d := designer{kind: k, handle: kind.HandleOf(k)}
	d.manifest.Settings = corpus.Settings{Level: kind.Brutal, Style: kind.AnyStyle}
	var styles []kind.Style
	for slot := range 4 {
		styles = append(styles, d.brief(slot, 0).Style)
	}
	if want := []kind.Style{"grid", "fan", "hub", "grid"}; !slices.Equal(styles, want) {
		t.Errorf("the slots have %v", styles)
	}
}
