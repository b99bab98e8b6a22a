package bench

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/view"
)

// detail is what a page shows of a run beyond its cell. That of a problem has only a picture.
type detail struct {
	Picture view.View `json:"picture,omitzero"`
	// Undrawn says that the answer would have had a picture, but for the limits.
	Undrawn bool   `json:"undrawn,omitempty"`
	Summary string `json:"summary,omitempty"`
	Reason  string `json:"reason,omitempty"`
	// Answer and Stderr lose their middles if they are long. Their files have all.
	Answer     string       `json:"answer,omitempty"`
	Stderr     string       `json:"stderr,omitempty"`
	AnswerFile outputs.Name `json:"answerFile,omitempty"`
	StderrFile outputs.Name `json:"stderrFile,omitempty"`
	HandedIn   string       `json:"handedIn,omitempty"`
	CPUSeconds *float64     `json:"cpu,omitempty"`
	PeakBytes  *int64       `json:"peak,omitempty"`
	Repeats    []Repeat     `json:"repeats,omitempty"`
}

// detailBuilder makes the details of one block of problems.
type detailBuilder struct {
	*store
	ctx context.Context
	// It draws answers until the deadline, or until they have taken its room in bytes.
	start, deadline time.Time
	bytesLeft       int
}

// describe returns a detail for each problem, for each owner.
func (e *detailBuilder) describe(r *Report, block []problem) map[owner][]detail {
	all := map[owner][]detail{}
	for _, o := range r.plan.owners() {
		all[o] = make([]detail, len(block))
	}
	for _, isExact := range []bool{false, true} {
		for i, p := range block {
			parsed := e.parse(p)
			if parsed != nil && !isExact {
				all[problemsOwner][i].Picture, _ = view.Inline(parsed.Draw("")) // an SVG in memory cannot fail
			}
			drawn := map[string]detail{}
			for _, x := range r.byProblem[p.Name] {
				if (x.Verdict == Exact) == isExact {
					all[ownerOf(x.Solver)][i] = e.detailOf(x, parsed, drawn)
				}
			}
		}
	}
	return all
}

// parse returns nil if neither the set nor missed/ has the problem any more, or there is no time to draw it.
func (e *detailBuilder) parse(p problem) kind.Problem {
	if e.isCutShort() {
		return nil
	}
	copied := e.folder.Path(e.filesOf(runKey{problem: p.Name}).problem)
	for _, path := range []string{filepath.Join(e.plan.Source, p.File), copied} {
		if _, parsed, err := (problem{path: path}).read(e.kind); err == nil && corpus.IDOf(parsed.String()) == p.Hash {
			return parsed
		}
	}
	return nil
}

// isCutShort gives the report of an interrupted benchmark a moment for its pictures.
func (e *detailBuilder) isCutShort() bool {
	const moment = 500 * time.Millisecond
	return e.ctx.Err() != nil && time.Since(e.start) > moment
}

// detailOf takes the pictures of like answers from drawn, and adds its own.
func (e *detailBuilder) detailOf(x Result, p kind.Problem, drawn map[string]detail) detail {
	at := e.filesOf(x.key())
	answer, _ := text.ReadFile(e.folder.Path(at.answer), e.description.FileLimit) // one that was deleted is not shown
	stderr, _ := os.ReadFile(e.folder.Path(at.stderr))                            // most runs have none
	d, isKnown := drawn[answer]
	switch {
	case p == nil || answer == "":
	case e.bytesLeft <= 0 || !isKnown && (time.Now().After(e.deadline) || e.isCutShort()):
		d = detail{Undrawn: x.Judged.Valid}
	case !isKnown:
		d = drawAnswer(p, answer, x.Judged.Valid, x.Verdict == Partial && e.description.Scores == "")
		drawn[answer] = d
	}
	e.bytesLeft -= len(d.Picture.Source)
	if e.description.Scores != "" && x.Judged.Valid {
		d.Summary = "score " + string(x.Judged.Measures[kind.ScoreMeasure])
	}
	d.Reason = x.Reason
	d.HandedIn = x.File
	d.CPUSeconds = x.CPUSeconds
	d.PeakBytes = x.PeakBytes
	d.Repeats = x.Repeats
	if answer != "" {
		d.Answer, d.AnswerFile = excerpt(strings.ReplaceAll(answer, "\x1b", "␛")), at.answer
	}
	if len(stderr) > 0 {
		d.Stderr, d.StderrFile = excerpt(text.WithoutEscapes(string(stderr))), at.stderr
	}
	return d
}

func drawAnswer(p kind.Problem, answer string, isValid, needsSummary bool) (d detail) {
	verdict := kind.Verdict{Valid: isValid}
	if needsSummary { // the judge's words are not stored
		judged, _ := p.Check(context.Background(), answer) // a judge that fails now has none
		verdict.Summary = judged.Summary
	}
	d.Picture, _ = view.OfAnswer(p, answer, verdict.Valid)
	if verdict.Valid {
		d.Summary = verdict.Summary
	}
	return d
}

// excerpt is long enough for any origami of 5,000 bytes.
func excerpt(s string) string {
	const half = 4 << 10
	if len(s) <= 2*half {
		return s
	}
	return s[:half] + "\n[the middle is left out]\n" + s[len(s)-half:]
}
