package tournament

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/text"
)

// Report is how a tournament stands.
type Report struct {
	Seed   uint32 `json:"seed"`
	Rounds int    `json:"rounds"`
	// Total counts the matches of all shards, and Reused those that an earlier run had played.
	Total  int `json:"total"`
	Reused int `json:"reused"`
	// Ranking has the best first.
	Ranking []Standing `json:"ranking"`
	Matches []Match    `json:"matches"`
	// Page is the path of the report, if one was written.
	Page string `json:"-"`
}

// Standing is a brain's row. A win has 2 points, and a draw 1.
type Standing struct {
	Place  int    `json:"place"`
	Brain  string `json:"brain"`
	Points int    `json:"points"`
	Won    int    `json:"won"`
	Drawn  int    `json:"drawn"`
	Lost   int    `json:"lost"`
	Food   int    `json:"food"`
}

// Match is one that was played.
type Match struct {
	World string `json:"world"`
	Red   string `json:"red"`
	Black string `json:"black"`
	ants.Result
}

func (s *Standing) count(food, foeFood int) {
	switch {
	case food > foeFood:
		s.Won++
	case food < foeFood:
		s.Lost++
	default:
		s.Drawn++
	}
	s.Points, s.Food = 2*s.Won+s.Drawn, s.Food+food
}

func (s *store) report() (*Report, error) {
	p := s.plan
	r := &Report{Seed: p.Seed, Rounds: p.Rounds, Reused: s.reused, Matches: []Match{}}
	for _, b := range p.Brains {
		r.Ranking = append(r.Ranking, Standing{Brain: b.Name})
	}
	for _, m := range p.pairings() {
		r.Total++
		if result, isPlayed := s.results[p.keyOf(m)]; isPlayed {
			r.Matches = append(r.Matches, Match{p.Worlds[m.world].Name, p.Brains[m.red].Name, p.Brains[m.black].Name, result})
			r.Ranking[m.red].count(result.RedFood, result.BlackFood)
			r.Ranking[m.black].count(result.BlackFood, result.RedFood)
		}
	}
	slices.SortStableFunc(r.Ranking, func(a, b Standing) int { return cmp.Or(b.Points-a.Points, b.Food-a.Food) })
	for i := range r.Ranking {
		r.Ranking[i].Place = 1 + slices.IndexFunc(r.Ranking, func(s Standing) bool { return s.Points == r.Ranking[i].Points })
	}
	if s.folder == nil {
		return r, nil
	}
	r.Page = s.folder.Path(reportName)
	page := func(w io.Writer) error { return s.writePage(w, r) }
	return r, errors.Join(s.folder.Save(reportName, page), s.folder.Save(tableName, r.writeTable))
}

func (r *Report) writeTable(w io.Writer) error {
	rows := [][]string{{"world", "red", "black", "red_food", "black_food", "red_alive", "black_alive"}}
	for _, m := range r.Matches {
		rows = append(rows, append([]string{text.Cell(m.World), text.Cell(m.Red), text.Cell(m.Black)},
			numbers(m.RedFood, m.BlackFood, m.RedAlive, m.BlackAlive)...))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func numbers(all ...int) (words []string) {
	for _, n := range all {
		words = append(words, strconv.Itoa(n))
	}
	return words
}

// String gives the ranking as a table.
func (r Report) String() string {
	rows := [][]string{{"place", "brain", "points", "won", "drawn", "lost", "food"}}
	for _, s := range r.Ranking {
		counts := numbers(s.Points, s.Won, s.Drawn, s.Lost, s.Food)
		rows = append(rows, append([]string{strconv.Itoa(s.Place), s.Brain}, counts...))
	}
	if len(r.Matches) < r.Total {
		return text.Table(rows) + fmt.Sprintf("This is after only %d of the %d matches.\n", len(r.Matches), r.Total)
	}
	return text.Table(rows)
}
