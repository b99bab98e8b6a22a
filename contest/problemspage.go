package contest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/stumper/stumper/kind/view"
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

// card is what the pages say of a problem.
type card struct {
	ID            problemID
	Title, Setter string
	// KeySize is zero under a rule by which it does not count.
	KeySize        int
	Exact, Partial int
	Extension      string
}

func (t *site) cardsOf(ctx context.Context, problems []problem, at Unix) (cards []card, err error) {
	l, answersErr := t.bestAnswersOf(ctx, problems, t.shownAt(at))
	standings, standingsErr := t.standingsOf(ctx, at)
	for _, p := range problems {
		var counts Standing
		for _, e := range l.best[p.id] {
			counts.count(e, 0)
		}
		c := card{
			ID: p.id, Title: p.title, Exact: counts.Exact, Partial: counts.Partial, Extension: t.kind.Describe().Extension,
		}
		if t.settings.Rule == Rule2016 {
			c.KeySize = p.keySize
		}
		if i := slices.IndexFunc(standings, func(s Standing) bool { return s.Username == p.owner.String() }); i >= 0 {
			c.Setter = standings[i].Name
		}
		cards = append(cards, c)
	}
	return cards, errors.Join(answersErr, standingsErr)
}

func (t *site) problemsPage(ctx context.Context, w io.Writer, r *http.Request) error {
	const perPage = 48
	var page struct {
		Cards      []card
		Pagination pagination
	}
	at := t.latest()
	problems, err := t.published(ctx, at)
	if err != nil {
		return err
	}
	problems, page.Pagination = paginate(r, problems, perPage)
	if page.Cards, err = t.cardsOf(ctx, problems, at); err != nil {
		return err
	}
	return writePage(t, w, problemsLayout, page)
}

func (t *site) problemPage(ctx context.Context, w io.Writer, r *http.Request) error {
	id, _ := integer(r.URL.Query().Get("id")) // no problem has the id 0
	row, err := t.publicProblem(ctx, problemID(id))
	if err != nil {
		return err
	}
	cards, cardsErr := t.cardsOf(ctx, []problem{row}, t.latest())
	p, err := t.parsed(ctx, row)
	if err := errors.Join(cardsErr, err); err != nil {
		return err
	}
	picture, _, err := view.Of(p.Draw(""))
	if err != nil {
		return err
	}
	layout := problemLayout
	layout.title = fmt.Sprint("problem ", row.id)
	return writePage(t, w, layout, struct {
		Card       card
		Task, Text string
		Labels     []string
	}{cards[0], t.kind.Describe().Task, p.String(), picture.Labels})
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
