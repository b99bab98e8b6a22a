package bench

import (
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
)

const feedbackFolder = "feedback"

// feedbackNames returns the file of each solver's page.
func (p plan) feedbackNames() map[string]outputs.Name {
	solvers, names := p.solverNames(), map[string]outputs.Name{}
	for i, stem := range files.ReadableNames(solvers) {
		names[solvers[i]] = outputs.Name(feedbackFolder + "/" + stem + ".html")
	}
	return names
}

// writeFeedback writes a page that knows of one solver only, so that nothing of the others can show.
func (s *store) writeFeedback(r *Report, solver Solver, name outputs.Name, d *details) error {
	alone := r.plan
	alone.Solvers, alone.Problems = []Solver{solver}, slices.Clone(alone.Problems)
	if !solver.isBuiltIn() {
		alone.Earlier = nil
	}
	for i := 0; i < len(alone.Problems) && r.plan.Naming[solver.Name] != ""; i++ {
		alone.Problems[i].Level, alone.Problems[i].Style = "", ""
	}
	own := newReport(alone, r.kind, r.bySolver[solver.Name])
	for _, note := range r.remarks {
		if note.solver == solver.Name {
			own.remarks = append(own.remarks, note)
		}
	}
	own.bestMerits = r.bestMerits
	own.Standings = own.rank()
	p := own.page()
	p.Title, p.IsFeedback, p.Solvers[0].Command = "Feedback for "+solver.Name, true, r.checkCommand()
	p.Details = d.inline([]owner{p.ProblemsOwner, p.Solvers[0].Owner})
	return s.folder.Save(name, p.write)
}
