package contest

import (
	"fmt"
	"strings"

	"github.com/stumper/stumper/kind"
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

// resemblanceWords defines what resemblanceOf computes.
func resemblanceWords(d kind.Description) string {
	const start = "Its resemblance runs from 0 to 1"
	switch {
	case d.Scores != "":
		return start + ": it is the ratio of its score to that of the setter's own answer, with the smaller on top. " +
			"An answer is exact if its score is at least as good as the setter's."
	case d.IsExternal():
		return "This puzzle has no partial answers."
	case d.Rank != "":
		return fmt.Sprintf("%s. It is (r + q) / (n + 1), where r counts the answer's %s, n counts those of an exact answer, "+
			"and q is its %s: the share of the problem that it covers.", start, d.Rank, d.Quality)
	case d.Quality != "resemblance":
		return fmt.Sprintf("%s, and is the same as its %s, which the rules below define.", start, d.Quality)
	}
	return start + ", and the rules below define it."
}

// terms puts the settings in words, for entrants.
func (s Settings) terms(d kind.Description) string {
	var paragraphs []string
	say := func(paragraph string) { paragraphs = append(paragraphs, paragraph) }
	say(fmt.Sprintf("The contest runs from %v to %v. A snapshot of the problems and the standings is taken every %v. "+
		"Your best answer to each problem counts.", s.Start, s.End, s.Interval))
	say("An answer is valid if it breaks none of the rules below, and exact if it solves its problem in full. " +
		"A partial answer is valid, but not exact. " + resemblanceWords(d))
	if s.Rule == Plain {
		say(fmt.Sprintf("An exact answer earns %d points, and a partial one %d times its resemblance. "+
			"A team's own problem earns it %[1]d / n, where n is one more than the number of its exact solvers.",
			kind.ExactPoints, kind.PartialPoints))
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
	say("The organiser gives your team a key, which is its password. Paste answers into the page of their problem, " +
		"run stumper play, " +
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
