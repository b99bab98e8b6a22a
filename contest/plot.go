package contest

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// plot has the scores of the leading teams over time, in a square of side 100 with y downwards.
type plot struct {
	Top   float64
	Lines []line
}

type line struct {
	Name, Colour, Dashes string
	// Points is as an SVG polyline takes them.
	Points string
}

func (t *site) plotOf(ctx context.Context, standings Standings, until Unix) (p plot, err error) {
	const mostSamples = 100
	// These can be told apart with any sort of colour vision.
	colours := []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#1f2a3a"}
	s := t.settings
	intervals := s.intervalsTo(until)
	leaders := standings[:min(len(standings), 2*len(colours))]
	if intervals < 1 || len(leaders) == 0 {
		return p, nil
	}
	samples := min(intervals, mostSamples)
	type sample struct{ share, score float64 } // the share is of the time so far
	scores := make([][]sample, len(leaders))
	for i := range samples + 1 {
		passed := i * intervals / samples
		then, err := t.standingsOf(ctx, s.tick(passed))
		if err != nil {
			return p, err
		}
		for k, leader := range leaders {
			if j := slices.IndexFunc(then, func(s Standing) bool { return s.Username == leader.Username }); j >= 0 {
				scores[k] = append(scores[k], sample{float64(passed) / float64(intervals), then[j].Score})
				p.Top = max(p.Top, math.Ceil(then[j].Score), 1)
			}
		}
	}
	for k, leader := range leaders {
		l := line{Name: leader.Name, Colour: colours[k%len(colours)], Dashes: "none"}
		if isSecondUse := k >= len(colours); isSecondUse {
			l.Dashes = "6 4"
		}
		for _, point := range scores[k] {
			l.Points += fmt.Sprintf("%.2f,%.2f ", 100*point.share, 100*(1-point.score/p.Top))
		}
		p.Lines = append(p.Lines, l)
	}
	return p, nil
}
