package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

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

// naming is what an entrant who handed in answers to a corpus knows its problems by. Feedback shows no more than that.
type naming string

const (
	byID          naming = "ids"
	byOpenNumber  naming = "open round"
	byBlindNumber naming = "blind round"
)

func (n naming) isNumbered() bool { return n == byOpenNumber || n == byBlindNumber }

// ownerOf returns the owner of the details that an entrant's feedback shows in place of another's.
func (n naming) ownerOf(o owner) owner {
	if !n.isNumbered() {
		return o
	}
	return owner(fileName(string(n))+"/") + o
}

// writeFeedback writes a page that knows of one solver only, so that nothing of the others can show.
func (s *store) writeFeedback(r *Report, solver Solver, name outputs.Name, d *details) error {
	n := r.plan.Naming[solver.Name]
	alone, places := r.plan.asKnownBy(n)
	alone.Solvers = []Solver{solver}
	if !solver.isBuiltIn() {
		alone.Earlier = nil
	}
	var renames []string
	names := map[string]string{}
	for i, p := range alone.Problems {
		old := r.plan.Problems[places[i]].Name
		names[old], renames = p.Name, append(renames, old, p.Name)
	}
	results := slices.Clone(r.bySolver[solver.Name])
	for i := range results {
		results[i].Problem = names[results[i].Problem]
	}
	own := newReport(alone, r.kind, results)
	for _, note := range r.remarks {
		if note.solver == solver.Name {
			own.remarks = append(own.remarks, fileNote{text: strings.NewReplacer(renames...).Replace(note.text)})
		}
	}
	own.Standings = own.rank()
	p := own.page()
	p.Title, p.IsFeedback, p.Solvers[0].Command = "Feedback for "+solver.Name, true, r.checkCommand()
	for _, o := range []*owner{&p.ProblemsOwner, &p.Solvers[0].Owner} {
		if err := d.reorder(*o, n.ownerOf(*o), places); err != nil {
			return err
		}
		*o = n.ownerOf(*o)
	}
	p.Details = d.inline([]owner{p.ProblemsOwner, p.Solvers[0].Owner})
	return s.folder.Save(name, p.write)
}

// asKnownBy returns the plan with its problems as a round showed them, and the place that each had before.
func (p plan) asKnownBy(n naming) (known plan, places []int) {
	number := func(i int) int {
		if n == byBlindNumber {
			return p.Problems[i].BlindNumber
		}
		return p.Problems[i].Number
	}
	for i := range p.Problems {
		places = append(places, i)
	}
	slices.SortFunc(places, func(i, j int) int { return cmp.Or(number(i)-number(j), i-j) })
	known = p
	known.Problems = nil
	digits := max(len(strconv.Itoa(max(len(p.Problems), p.ChosenFrom))), 2)
	for _, i := range places {
		shown := p.Problems[i]
		if n.isNumbered() {
			shown.Name, shown.Number = fmt.Sprintf("%0*d", digits, number(i)+1), number(i)
		}
		if n == byID || n == byBlindNumber {
			shown.Level, shown.Style = "", ""
		}
		known.Problems = append(known.Problems, shown)
	}
	return known, places
}

// reorder copies one owner's details to another, in a new order and without the names of files, unless that has
// them already.
func (d *details) reorder(from, to owner, places []int) error {
	if _, isDone := d.sizes[to]; isDone || from == to {
		return nil
	}
	var all []detail
	for block := 0; len(all) < len(places); block++ {
		script, err := os.ReadFile(d.folder.Path(from.script(block)))
		var list []detail
		if err == nil {
			_, data, _ := bytes.Cut(bytes.TrimSuffix(script, []byte(";\n")), []byte("] = "))
			err = json.Unmarshal(data, &list)
		}
		if err != nil {
			return err
		}
		all = append(all, list...)
	}
	d.kept[to] = map[string]json.RawMessage{}
	for block, chunk := range slices.Collect(slices.Chunk(places, blockSize)) {
		var list []detail
		for _, i := range chunk {
			all[i].AnswerFile, all[i].StderrFile = "", ""
			list = append(list, all[i])
		}
		if err := d.save(to, block, list); err != nil {
			return err
		}
	}
	return nil
}
