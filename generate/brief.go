package generate

import (
	"fmt"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// brief deals out levels, settings, styles and niches by the slot's number. A slot that
// keeps failing moves on to the next style, and then to the next setting.
func (d designer) brief(slot, attempt int) kind.Brief {
	s := d.manifest.Settings
	b := kind.Brief{Niche: slot, Setting: slot, Style: s.Style, Level: s.Level, Samples: s.KeepRejected > 0}
	settings := max(len(d.settings), 1)
	if s.Level == kind.Mixed {
		levels := kind.MixedLevels()
		b.Level, b.Niche = levels[slot%len(levels)], slot/len(levels)
		if settings%len(levels) == 0 { // each setting would meet one level for ever
			b.Setting += slot / settings
		}
	}
	b.Setting = (b.Setting + attempt/maxFailures) % settings
	if effort, err := parseEffort(s.Effort); err == nil {
		b.Effort = effort.at(slot, d.manifest.Count)
	}
	if s.Level == kind.Rising {
		b.IsRising = true
		b.Effort = risingEffort(d.ladderFor(d.withStyle(b, attempt)), slot)
	}
	if b.Effort > 0 {
		b.Level = levelFor(b.Effort, d.ladderFor(d.withStyle(b, attempt)))
	}
	return d.withStyle(b, attempt)
}

// withStyle deals a style to a brief that asks for any.
func (d designer) withStyle(b kind.Brief, attempt int) kind.Brief {
	if b.Style != kind.AnyStyle {
		return b
	}
	plan := d.handle.Describe()
	isUnsuited := func(style kind.Style) bool { return slices.Contains(plan.Unsuited[b.Level], style) }
	styles := plan.Styles
	if suited := slices.DeleteFunc(slices.Clone(styles), isUnsuited); len(suited) > 0 {
		styles = suited
	}
	turn := b.Niche + attempt
	if len(d.settings) > 1 { // once styles and settings have both come round, they would meet in the same pairs again
		turn += b.Niche / leastCommonMultiple(len(styles), len(d.settings))
	}
	b.Style = styles[turn%len(styles)]
	b.Niche = b.Niche/len(styles) + b.Niche%len(styles)
	return b
}

func leastCommonMultiple(a, b int) int {
	multiple := a
	for multiple%b != 0 {
		multiple += a
	}
	return multiple
}

// expectedWork guesses the steps that a slot's search will take, to weigh it against the other slots.
func (d designer) expectedWork(slot int) float64 {
	b := d.brief(slot, 0)
	ladder := d.ladderFor(b)
	// Building candidates costs about as much as attacks at a medium effort.
	building := float64(ladder.Hard) / 3
	if b.Effort > 0 {
		return building + float64(b.Effort)
	}
	threshold := map[kind.Level]kind.Steps{kind.Hard: 4 * ladder.Hard, kind.Brutal: 4 * ladder.Brutal}[b.Level]
	return max(building+float64(threshold), 1)
}

// aim says in a few words what a brief asks for.
func (d designer) aim(b kind.Brief) string {
	aim := string(b.Level)
	if b.Effort > 0 {
		aim = "solved in about " + corpus.StepsText(int64(b.Effort))
	}
	if len(d.settings) == 0 {
		return aim
	}
	return fmt.Sprintf("%s at %s", aim, d.settings[b.Setting])
}

// notes says which levels and settings a corpus has no puzzle of, and why.
func (d designer) notes(entries []corpus.Entry, count int) (notes []string) {
	if len(d.settings) < 2 {
		return nil
	}
	isTold := map[string]bool{}
	for _, e := range entries {
		asked, got := d.aim(d.brief(e.Slot, 0)), d.aim(d.brief(e.Slot, e.Attempt))
		if asked != got && !isTold[asked] {
			isTold[asked] = true
			notes = append(notes, fmt.Sprintf("No new puzzle was found that is %s, so slot %d is %s.", asked, e.Slot, got))
		}
	}
	all := len(d.settings)
	if d.manifest.Settings.Level == kind.Mixed {
		all *= len(kind.MixedLevels())
	}
	var unasked []string
	for slot := count; slot < all; slot++ {
		unasked = append(unasked, d.aim(d.brief(slot, 0)))
	}
	if unasked != nil {
		notes = append(notes, fmt.Sprintf("Every combination needs --count %d. No slot is %s.", all, text.Some(unasked)))
	}
	return notes
}
