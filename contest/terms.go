package contest

import (
	"fmt"
	"strings"
)

// phase tells where the contest stands at a snapshot.
func (s Settings) phase(at Unix) string {
	switch {
	case at < s.Start:
		return fmt.Sprintf("The contest starts at %v.", s.Start)
	case at >= s.End:
		return fmt.Sprintf("The contest ended at %v.", s.End)
	}
	return fmt.Sprintf("The contest ends at %v. This page is next brought up to date at %v.", s.End, at.Add(s.Interval))
}

// terms puts the settings in words, for entrants.
func (s Settings) terms() string {
	var paragraphs []string
	say := func(paragraph string) { paragraphs = append(paragraphs, paragraph) }
	say(fmt.Sprintf("The contest runs from %v to %v. A snapshot of the problems and the standings is taken every %v. "+
		"Your best answer to each problem counts.", s.Start, s.End, s.Interval))
	if s.Rule == Plain {
		say(fmt.Sprintf("Points are as follows, whatever the rules below say. "+
			"An exact answer earns %d, and any other %d times its resemblance, from 0 to 1. "+
			"A team's own problem earns it %[1]d / n, where n is one more than its exact solvers.",
			plainExact, plainPartial))
	}
	if s.FirstPublish != 0 {
		say(fmt.Sprintf("Each team may publish one problem of its own at each snapshot from %v to %v.",
			s.FirstPublish, s.LastPublish))
	}
	if s.Lightning != 0 {
		say(fmt.Sprintf("The standings at %v decide the lightning round.", s.Lightning))
	}
	if s.Freeze != 0 {
		say(fmt.Sprintf("The public standings are frozen at %v.", s.Freeze))
	}
	say("The organiser gives you a key. Paste answers into the page Hand in, run stumper play, or use the API of the " +
		"ICFP Contest 2016 under /api/, with the key in the header X-API-Key.")
	if s.Gap > 0 {
		say(fmt.Sprintf("Leave %g s between requests.", s.Gap))
	}
	if s.Quota > 0 {
		say(fmt.Sprintf("You may make %d submissions, and as many requests of each other sort, in every %v from the start.",
			s.Quota, s.Window))
	}
	return strings.Join(paragraphs, "\n\n")
}
