package problempackage

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/view"
)

// statements has one in LaTeX for the format's tools, which add the sample, and one in HTML at the root for DOMjudge.
func (b *builder) statements() ([]file, error) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table))
	source := []byte(b.statement())
	var page bytes.Buffer
	title := html.EscapeString(b.Title)
	fmt.Fprintf(&page,
		"<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>%s</title>\n<h1>%[1]s</h1>\n", title)
	if err := markdown.Convert(source, &page); err != nil {
		return nil, err
	}
	if t := b.tests[0]; strings.HasPrefix(t.path, "data/sample") {
		fmt.Fprintf(&page, "<h2>Sample input</h2>\n<pre>%s</pre>\n<h2>Sample output</h2>\n<pre>%s</pre>\n",
			html.EscapeString(t.problem), html.EscapeString(t.key))
	}
	dir := map[Format]string{Current: "statement", Legacy: "problem_statement"}[b.Format]
	tex := "\\problemname{" + escapeTeX(b.Title) + "}\n\n" + texOf(markdown.Parser(), source)
	return []file{
		{path: "problem.html", content: page.Bytes()}, {path: dir + "/problem.en.tex", content: []byte(tex)},
	}, nil
}

// statement is Markdown. It ends with what this package judges.
func (b *builder) statement() string {
	d := b.description
	rules := view.Markdown(d)
	if strings.HasPrefix(rules, "# ") { // the title takes its place
		_, rules, _ = strings.Cut(rules, "\n")
	}
	judged := "Only an exact solution is accepted. If there are several, any will do."
	switch {
	case d.Scores != "":
		judged = fmt.Sprintf("Every valid answer is accepted, and a %s score is better. It earns the whole of its test "+
			"if its score is as good as the setter's, and otherwise the ratio of the two scores.", d.Scores)
	case b.source != nil && b.source.Check == "":
		judged = "It must have the same words as the setter's, in the same order."
	case b.source != nil:
		judged = "Any right answer is accepted."
	}
	page := rules + "\n\n## Judging\n\nRead one problem from standard input, and write your answer to standard output. " +
		judged
	if d.Example.Note != "" {
		page += "\n\n## The sample\n\n" + view.Markdown(kind.Description{Rules: d.Example.Note})
	}
	return page + "\n"
}
