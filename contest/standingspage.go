package contest

import (
	"context"
	"fmt"
	"io"
	"net/http"
)

// standingsView is the page of the standings.
type standingsView struct {
	At       Unix
	Finality Finality
	// IsChosen says that the address names the time, so that the page does not follow the contest.
	IsChosen bool
	// Times lists the snapshots that may be chosen, the latest first.
	Times      []Unix
	Problems   []problemID
	Pagination pagination
	Rows       []standingsRow
	Plot       plot
}

type standingsRow struct {
	Standing
	Cells []cell
}

// cell is what a team has from a problem.
type cell struct {
	Class      cellClass
	Text, Hint string
}

// cellClass is one of the style sheet. It is empty for a team that has nothing.
type cellClass string

const exactCell, partialCell, setterCell cellClass = "exact", "partial", "setter"

// requestedTime returns the time whose standings a request may see, and the latest that it could ask for.
func (t *site) requestedTime(r *http.Request) (at, latest Unix) {
	latest = t.shownAt(t.latest())
	asked, _ := integer(r.URL.Query().Get("at")) // 0 is no snapshot's time
	if t.settings.isTick(Unix(asked)) {
		return min(Unix(asked), latest), latest
	}
	return latest, latest
}

func (t *site) standingsTable(ctx context.Context, w io.Writer, r *http.Request) error {
	at, _ := t.requestedTime(r)
	standings, err := t.standingsOf(ctx, at)
	if err != nil {
		return err
	}
	return standings.WriteCSV(w, at, t.finalityAt(at))
}

// finalityAt returns that of the standings which the pages show for a snapshot.
func (t *site) finalityAt(at Unix) Finality {
	if t.isFrozen() && at == t.settings.Freeze {
		return Frozen
	}
	return t.settings.FinalityAt(at)
}

func (t *site) standingsPage(ctx context.Context, w io.Writer, r *http.Request) error {
	const columns = 50
	at, latest := t.requestedTime(r)
	b := standingsView{At: at, Finality: t.finalityAt(at), IsChosen: r.URL.Query().Get("at") != ""}
	for tick := latest; tick >= t.settings.Start; tick = tick.Add(-t.settings.Interval) {
		b.Times = append(b.Times, tick)
	}
	problems, err := t.published(ctx, at-1) // one scores from the snapshot after its own
	if err != nil {
		return err
	}
	problems, b.Pagination = paginate(r, problems, columns)
	l, err := t.bestAnswersOf(ctx, problems, at)
	if err != nil {
		return err
	}
	standings, err := t.standingsOf(ctx, at)
	if err != nil {
		return err
	}
	for _, s := range standings {
		b.Rows = append(b.Rows, standingsRow{Standing: s})
	}
	for _, p := range problems {
		b.addColumn(p, t.settings.Rule, l.ranking(p.id))
	}
	if b.Plot, err = t.plotOf(ctx, standings, at); err != nil {
		return err
	}
	return writePage(t, w, standingsLayout, b)
}

func (b *standingsView) addColumn(p problem, rule Rule, ranking []entry) {
	solvers, setter := rule.points(p, ranking)
	cells := map[string]cell{p.owner.String(): {setterCell, fmt.Sprintf("%.0f", setter), "its own problem"}}
	for i, e := range ranking {
		cells[e.team.String()] = cell{classOf(e.resemblance), fmt.Sprintf("%.0f", solvers[i]), e.resemblance.String()}
	}
	b.Problems = append(b.Problems, p.id)
	for i := range b.Rows {
		b.Rows[i].Cells = append(b.Rows[i].Cells, cells[b.Rows[i].Username])
	}
}
