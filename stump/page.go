package stump

import (
	_ "embed"
	"html/template"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind/judge"
	"github.com/stumper/stumper/kind/view"
)

var (
	//go:embed report.html
	reportBody string
	//go:embed report.css
	reportStyle string
)

type reportPage struct {
	Report
	Solver, Kind string
	Sections     []section
}

// section is a failure whose texts are cut to a length that a page can show.
type section struct {
	Failure
	Sides        []side
	ProblemLines []line
}

// side is an answer or a key. It has no Source if there is nothing to draw.
type side struct {
	Heading string
	Lines   []line
	Source  template.URL
	Labels  []string
}

// line is one of a text. IsCited says that the reason names it.
type line struct {
	Text    string
	IsCited bool
}

func (s *session) writePage(report Report) error {
	page := reportPage{Solver: s.against.Name, Kind: s.handle.String(), Report: report}
	for i, f := range s.kept {
		section, err := sectionOf(f, report.Failures[i])
		if err != nil {
			return err
		}
		page.Sections = append(page.Sections, section)
	}
	return files.Save(filepath.Join(s.Out, outputs.CorpusReport), func(out io.Writer) error {
		return web.Write(out, web.Layout{Body: reportBody, Style: reportStyle}, "Where "+page.Solver+" fails", page)
	})
}

const longestText = 5000

func sectionOf(f finding, failure Failure) (section, error) {
	failure.Stderr = text.Clip(text.WithoutEscapes(failure.Stderr), longestText)
	key, err := view.Inline(f.problem.Draw(f.key))
	answer, _ := view.OfAnswer(f.problem, f.result.Answer, f.result.Verdict == judge.Partial)
	reason := ""
	if f.result.Verdict == judge.Invalid { // the line of a crash is in the solver's source
		reason = failure.Reason
	}
	return section{Failure: failure, ProblemLines: linesOf(failure.Problem, ""), Sides: []side{
		{"The solver's answer", linesOf(failure.Answer, reason), template.URL(answer.Source), answer.Labels},
		{"The key", linesOf(failure.Key, ""), template.URL(key.Source), key.Labels},
	}}, err
}

var citedLine = regexp.MustCompile(`\blines? (\d+)(?: and (\d+))?`)

func linesOf(content, reason string) (lines []line) {
	for words := range strings.Lines(text.Clip(text.WithoutEscapes(content), longestText)) {
		lines = append(lines, line{Text: strings.TrimRight(words, "\r\n")})
	}
	for _, match := range citedLine.FindAllStringSubmatch(reason, -1) {
		for _, digits := range match[1:] {
			if n, err := strconv.Atoi(digits); err == nil && 1 <= n && n <= len(lines) {
				lines[n-1].IsCited = true
			}
		}
	}
	return lines
}
