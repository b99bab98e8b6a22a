package contest

import (
	"fmt"
	"strings"
)

// phase is where a contest stands.
type phase string

const before, running, over phase = "before", "running", "over"

func (s Settings) phaseAt(at Unix) phase {
	switch {
	case at < s.Start:
		return before
	case at >= s.End:
		return over
	}
	return running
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
		say(fmt.Sprintf("Each team may publish one problem of its own at each snapshot from %v to %v: "+
			"see the page Set a problem.", s.FirstPublish, s.LastPublish))
	}
	if s.Lightning != 0 {
		say(fmt.Sprintf("The standings at %v decide the lightning round.", s.Lightning))
	}
	if s.Freeze != 0 {
		say(fmt.Sprintf("The public standings are frozen at %v.", s.Freeze))
	}
	say("The organiser gives you a key. Paste answers into the page of their problem, run stumper play, " +
		"or use the API of the ICFP Contest 2016 under /api/, with the key in the header X-API-Key.")
	if s.Gap > 0 {
		say(fmt.Sprintf("Leave %g s between requests.", s.Gap))
	}
	if s.Quota > 0 {
		say(fmt.Sprintf("You may make %d submissions, and as many requests of each other sort, in every %v from the start.",
			s.Quota, s.Window))
	}
	return strings.Join(paragraphs, "\n\n")
}
