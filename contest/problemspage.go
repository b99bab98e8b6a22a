package contest

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/web/view"
)

// pagination is one of the pages that a long list is cut into.
type pagination struct {
	Number  int
	Numbers []int
}

// paginate returns the items of the page that a request asks for.
func paginate[T any](r *http.Request, items []T, size int) ([]T, pagination) {
	number, _ := strconv.Atoi(r.URL.Query().Get("page")) // anything else is the first
	count := max((len(items)+size-1)/size, 1)
	l := pagination{Number: min(max(number, 1), count)}
	for n := 1; n <= count && count > 1; n++ {
		l.Numbers = append(l.Numbers, n)
	}
	return items[(l.Number-1)*size : min(l.Number*size, len(items))], l
}

func (t *site) problemsPage(ctx context.Context, w io.Writer, r *http.Request) error {
	const perPage = 48
	type card struct {
		ID             problemID
		Title, Setter  string
		KeySize        int
		Exact, Partial int
	}
	var page struct {
		Cards      []card
		Pagination pagination
		Extension  string
		SizeCounts bool
	}
	at := t.latest()
	problems, err := t.published(ctx, at)
	if err != nil {
		return err
	}
	problems, page.Pagination = paginate(r, problems, perPage)
	l, answersErr := t.bestAnswersOf(ctx, problems, t.shownAt(at))
	standings, standingsErr := t.standingsOf(ctx, at)
	if err := cmp.Or(answersErr, standingsErr); err != nil {
		return err
	}
	for _, p := range problems {
		var counts Standing
		for _, e := range l.best[p.id] {
			counts.count(e, 0)
		}
		c := card{ID: p.id, Title: p.title, KeySize: p.keySize, Exact: counts.Exact, Partial: counts.Partial}
		if i := slices.IndexFunc(standings, func(s Standing) bool { return s.Username == p.owner.String() }); i >= 0 {
			c.Setter = standings[i].Name
		}
		page.Cards = append(page.Cards, c)
	}
	page.Extension, page.SizeCounts = t.kind.Describe().Extension, t.settings.Rule == Rule2016
	return writePage(t, w, "problems", page)
}

func (t *site) requestedProblem(ctx context.Context, r *http.Request) (problem, error) {
	id, _ := integer(r.PathValue("id")) // no problem has the id 0
	return t.publicProblem(ctx, problemID(id))
}

func (t *site) problemText(ctx context.Context, w io.Writer, r *http.Request) error {
	row, err := t.requestedProblem(ctx, r)
	if err != nil {
		return err
	}
	content, err := t.textOf(ctx, row)
	if err == nil {
		_, err = io.WriteString(w, content)
	}
	return err
}

func (t *site) problemPicture(ctx context.Context, w io.Writer, r *http.Request) error {
	row, err := t.requestedProblem(ctx, r)
	if err != nil {
		return err
	}
	p, err := t.parsed(ctx, row)
	if err != nil {
		return err
	}
	_, svg, err := view.Of(p.Draw(""))
	if err == nil {
		_, err = w.Write(svg)
	}
	return err
}
