package contest

import (
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
)

// board is the page of the standings.
type board struct {
	At       Unix
	IsFrozen bool
	// Times lists the snapshots that may be chosen, the latest first.
	Times    []Unix
	Problems []problemID
	Leaf     leaf
	Rows     []boardRow
	Plot     plot
}

type boardRow struct {
	Standing
	Cells []cell
}

// cell is what a team has from a problem.
type cell struct {
	// Class is exact, partial, setter or empty.
	Class, Text, Hint string
}

// chosen returns the time whose standings a request may see, and the latest that it could ask for.
func (t *site) chosen(r *http.Request) (at, latest Unix) {
	latest = t.latest()
	if !t.thaws {
		latest = t.settings.shownAt(latest)
	}
	asked, _ := integer(r.URL.Query().Get("at")) // 0 is no snapshot's time
	if t.settings.isTick(Unix(asked)) {
		return min(Unix(asked), latest), latest
	}
	return latest, latest
}

func (t *site) standingsTable(ctx context.Context, w io.Writer, r *http.Request) error {
	at, _ := t.chosen(r)
	standings, err := t.standingsOf(ctx, at)
	if err != nil {
		return err
	}
	return standings.WriteCSV(w)
}

func (t *site) standingsPage(ctx context.Context, w io.Writer, r *http.Request) error {
	const columns = 50
	at, latest := t.chosen(r)
	b := board{At: at, IsFrozen: latest < t.latest()}
	for tick := latest; tick >= t.settings.Start; tick -= Unix(t.settings.Interval) {
		b.Times = append(b.Times, tick)
	}
	problems, err := t.published(ctx, at-1) // one scores from the snapshot after its own
	if err != nil {
		return err
	}
	problems, b.Leaf = leafOf(r, problems, columns)
	l, err := t.ledgerOf(ctx, problems, at)
	if err != nil {
		return err
	}
	standings, err := t.standingsOf(ctx, at)
	if err != nil {
		return err
	}
	for _, s := range standings {
		b.Rows = append(b.Rows, boardRow{Standing: s})
	}
	for _, p := range problems {
		b.addColumn(p, t.settings.Rule, l.ranking(p.id))
	}
	if b.Plot, err = t.plotOf(ctx, standings, at); err != nil {
		return err
	}
	return writePage(t, w, "standings", b)
}

func (b *board) addColumn(p problem, rule Rule, ranking []entry) {
	solvers, setter := rule.points(p, ranking)
	cells := map[string]cell{p.owner.String(): {"setter", fmt.Sprintf("%.0f", setter), "its own problem"}}
	for i, e := range ranking {
		c := cell{"partial", fmt.Sprintf("%.0f", solvers[i]), fmt.Sprintf("resemblance %.6f", e.resemblance.fraction())}
		if e.resemblance == exact {
			c.Class, c.Hint = "exact", "exact"
		}
		cells[e.team.String()] = c
	}
	b.Problems = append(b.Problems, p.id)
	for i := range b.Rows {
		b.Rows[i].Cells = append(b.Rows[i].Cells, cells[b.Rows[i].Username])
	}
}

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
	intervals := int64(until-s.Start) / s.Interval
	leaders := standings[:min(len(standings), 2*len(colours))]
	if intervals < 1 || len(leaders) == 0 {
		return p, nil
	}
	samples := min(intervals, mostSamples)
	scores := make([][]complex128, len(leaders))
	for i := range samples + 1 {
		passed := i * intervals / samples
		then, err := t.standingsOf(ctx, s.Start+Unix(passed*s.Interval))
		if err != nil {
			return p, err
		}
		for k, leader := range leaders {
			if j := slices.IndexFunc(then, func(s Standing) bool { return s.Username == leader.Username }); j >= 0 {
				scores[k] = append(scores[k], complex(float64(passed)/float64(intervals), then[j].Score))
				p.Top = max(p.Top, math.Ceil(then[j].Score), 1)
			}
		}
	}
	for k, leader := range leaders {
		l := line{Name: leader.Name, Colour: colours[k%len(colours)], Dashes: []string{"none", "6 4"}[k/len(colours)]}
		for _, point := range scores[k] {
			l.Points += fmt.Sprintf("%.2f,%.2f ", 100*real(point), 100*(1-imag(point)/p.Top))
		}
		p.Lines = append(p.Lines, l)
	}
	return p, nil
}
