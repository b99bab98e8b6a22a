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

func TestEveryStyleMeetsEverySetting(t *testing.T) {
	k := all.Kinds()[0]
	for settings := 2; settings <= 6; settings++ {
		d := designer{kind: k, handle: kind.HandleOf(k), settings: make([]string, settings)}
		d.manifest.Settings = corpus.Settings{Level: kind.AnyLevel, Style: kind.AnyStyle}
		pairs, want := map[kind.Brief]bool{}, settings*len(k.Describe().Styles)
		for slot := range want {
			b := d.brief(slot, 0)
			pairs[kind.Brief{Style: b.Style, Setting: b.Setting}] = true
		}
		if len(pairs) != want {
			t.Errorf("%d slots have only %d pairs of a style and one of %d settings", want, len(pairs), settings)
		}
	}
}
