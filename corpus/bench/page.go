package bench

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind"
)

//go:embed page
var pageFiles embed.FS

// page is the whole report, or one solver's feedback. Its script is told the fields that have JSON names.
type page struct {
	Title, Subtitle string      `json:"-"`
	Warnings, Notes []string    `json:"-"`
	Header          []string    `json:"-"`
	Ranking         []rankedRow `json:"-"`
	Baseline        *table      `json:"-"`
	Breakdowns      []table     `json:"-"`
	IsFeedback      bool        `json:"isFeedback"`

	IsScored bool          `json:"isScored"`
	Timeout  float64       `json:"timeout"`
	Quality  string        `json:"quality"`
	Rank     string        `json:"rank"`
	Problems []pageProblem `json:"problems"`
	// Solvers are in the order of the ranking.
	Solvers       []pageSolver               `json:"solvers"`
	ProblemsOwner owner                      `json:"problemsOwner"`
	BlockSize     int                        `json:"blockSize"`
	Details       map[string]json.RawMessage `json:"details"`
}

type rankedRow struct {
	Solver   string
	Place    int
	IsWinner bool
	Cells    []string
	// Reason says why a program has no exact answer.
	Reason   string
	Feedback outputs.Name
}

type pageProblem struct {
	Name string `json:"name"`
	// Word is the name for a shell, if that differs.
	Word  string       `json:"word,omitempty"`
	Title string       `json:"title,omitempty"`
	Level kind.Level   `json:"level,omitempty"`
	Style kind.Style   `json:"style,omitempty"`
	Board [2]int       `json:"board,omitzero"`
	Axes  kind.Numbers `json:"axes,omitempty"`
}

// pageSolver has a list for each figure, with a place for each problem.
type pageSolver struct {
	Name  string `json:"name"`
	Owner owner  `json:"owner"`
	// Command repeats a run, once the problem's name is added. In feedback it is whole, and only judges.
	Command  string     `json:"command"`
	Verdicts []Verdict  `json:"verdicts"`
	Seconds  []*float64 `json:"seconds"`
	// Penalized is what each run adds to PAR-2.
	Penalized []*float64         `json:"penalized"`
	Quality   []float64          `json:"quality"`
	Rank      []int              `json:"rank"`
	Changes   map[int]Difference `json:"changes"`
}

func (s *store) writeReport(ctx context.Context, r *Report) error {
	if s.folder == nil {
		return nil
	}
	err := errors.Join(s.restoreMissed(), s.folder.Save(csvName, r.writeCSV), s.folder.Save(rankingName, r.writeRanking),
		s.folder.Remove(s.oldReport()...))
	if err != nil {
		return err
	}
	details, err := s.writeDetails(ctx, r)
	if err != nil {
		return err
	}
	feedback := r.plan.feedbackNames()
	for _, solver := range r.plan.Solvers {
		if err := s.writeFeedback(r, solver, feedback[solver.Name], details); err != nil {
			return err
		}
	}
	p := r.page()
	p.Details = details.inline(r.plan.owners())
	return s.folder.Save(pageName, p.write)
}

func (p page) write(w io.Writer) error {
	layout := web.Layout{
		Body:   web.Join(pageFiles, "page", "report.html"),
		Style:  web.Join(pageFiles, "page", "report.css"),
		Script: web.Join(pageFiles, "page", "runs.js", "chart.js", "series.js", "plots.js", "table.js"),
	}
	return web.Write(w, layout, p.Title+": "+p.Subtitle, p)
}

func (r *Report) page() page {
	ranking := r.tableOf(r.Standings).withoutEmptyColumns().withFirst(r.rankingHeaders(), "why")
	p := page{
		Title: "Benchmark", Subtitle: r.subtitle(), Warnings: r.warnings(), Notes: r.notes(),
		Header:  ranking.Rows[0][1:],
		Timeout: r.plan.Timeout, Quality: r.description.Quality, Rank: r.description.Rank, Problems: []pageProblem{},
		BlockSize: blockSize, ProblemsOwner: problemsOwner,
	}
	if r.description.Scores != "" {
		p.Quality, p.IsScored = "relative score", true
	}
	for _, t := range r.breakdowns() {
		p.Breakdowns = append(p.Breakdowns, t.withoutEmptyColumns().withFirst(nil, "why"))
	}
	if r.Comparisons != nil {
		p.Baseline = new(r.comparisons())
	}
	places := map[string]int{}
	for i, x := range r.plan.Problems {
		shown := pageProblem{Name: x.Name, Title: x.Title, Level: x.Level, Style: x.Style, Board: x.Board, Axes: x.Axes}
		if shown.Style == kind.PlainStyle {
			shown.Style = ""
		}
		if word := text.ShellWord(x.Name); word != x.Name {
			shown.Word = word
		}
		p.Problems, places[x.Name] = append(p.Problems, shown), i
	}
	feedback := r.plan.feedbackNames()
	for i, s := range r.Standings {
		cells := ranking.Rows[i+1][1:]
		p.Ranking = append(p.Ranking, rankedRow{s.Solver, s.Place, r.isWinner(s), cells, s.Reason, feedback[s.Solver]})
		p.Solvers = append(p.Solvers, r.pageSolver(s.Solver, places))
	}
	return p
}

func (r *Report) subtitle() string {
	subtitle := text.Count(len(r.plan.Problems), string(r.plan.Kind)+" problem")
	if len(r.plan.Solvers) > 1 {
		subtitle = text.Count(len(r.plan.Solvers), "solver") + " on " + subtitle
	}
	if r.plan.runsAny() {
		subtitle += fmt.Sprintf(", %gs each", r.plan.Timeout)
	}
	return subtitle
}

func (r *Report) pageSolver(name string, places map[string]int) pageSolver {
	n := len(r.plan.Problems)
	s := pageSolver{
		Name: name, Owner: ownerOf(name), Command: r.repeatCommand(name), Changes: map[int]Difference{},
		Verdicts: make([]Verdict, n), Seconds: make([]*float64, n), Quality: make([]float64, n), Rank: make([]int, n),
		Penalized: make([]*float64, n),
	}
	for _, x := range r.bySolver[name] {
		i := places[x.Problem]
		if s.Verdicts[i] = x.Verdict; x.isMissing() {
			s.Verdicts[i] = missing
		}
		s.Seconds[i], s.Penalized[i] = x.WallSeconds, r.penalizedTime(x)
		if s.Quality[i] = x.Quality; r.description.Scores != "" {
			s.Quality[i] = r.relativeScore(x)
		}
		s.Rank[i] = x.Judged.Rank
	}
	for _, c := range r.Comparisons {
		if c.Solver != name {
			continue
		}
		for _, d := range c.Differences {
			s.Changes[places[d.Problem]] = d
		}
	}
	return s
}
