package view

import (
	"context"
	_ "embed" // for the page
	"errors"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind"
)

//go:embed rules.html
var rulesBody string

const (
	rulesStyle  = `body { max-width: 48rem; } ul, ol { padding-left: 1.5rem; }`
	rulesScript = `for (const id of page.example ? ["asked", "answered"] : []) byId(id).append(panels(page.example[id]));`
)

// Frame is what a round adds to the rules.
type Frame struct {
	// Intro is plain text. Outro follows the rules, and has their form.
	Title, Intro, Outro string
	Links               []Link
	// Script is the project's own, and runs after the page's.
	Script string
}

// Link leads to another page of the round.
type Link struct{ Address, Label string }

// rulesPage is a kind's rules for one round.
type rulesPage struct {
	Frame   `json:"-"`
	Heading string  `json:"-"`
	Blocks  []block `json:"-"`
	// Markdown has no HTML of the user's, and no link that runs a script.
	Markdown template.HTML `json:"-"`
	Example  *example      `json:"example"`
}

type example struct {
	kind.Example `json:"-"`
	Verdict      string `json:"-"`
	Asked        View   `json:"asked"`
	Answered     View   `json:"answered"`
}

// form is how a block of the rules is set.
type form string

const (
	paragraph form = "paragraph"
	verbatim  form = "verbatim"
	bullets   form = "bullets"
	numbered  form = "numbered"
)

// block has a part for each item of a list, and otherwise one.
type block struct {
	Form  form
	Parts []string
}

// WriteRules writes the page of a kind's rules, with a worked example.
func WriteRules(ctx context.Context, w io.Writer, k kind.Handle, f Frame) (err error) {
	p, rules := rulesPage{Frame: f}, k.Describe().Rules+"\n"+f.Outro
	if k.Describe().RulesAreMarkdown {
		var page strings.Builder
		if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(rules), &page); err != nil {
			return err
		}
		p.Markdown, rules = template.HTML(page.String()), ""
	}
	p.Heading, rules = cutHeading(rules)
	p.Blocks = blocksOf(rules)
	if p.Example, err = exampleOf(ctx, k); err != nil {
		return fmt.Errorf("the example of the kind %s: %w", k, err)
	}
	layout := web.Layout{Body: rulesBody, Style: rulesStyle, Script: rulesScript + "\n" + f.Script}
	return web.Write(w, layout, f.Title+": rules", p)
}

// Text returns the rules within their frame, as plain text.
func (f Frame) Text(k kind.Handle) string {
	return strings.TrimSpace(f.Intro+"\n\n"+strings.TrimRight(k.Describe().Rules, "\n")+"\n\n"+f.Outro) + "\n"
}

// Markdown returns a kind's rules in that form, without a heading of plain ones.
func Markdown(d kind.Description) string {
	if d.RulesAreMarkdown {
		return d.Rules
	}
	_, rules := cutHeading(d.Rules)
	var page strings.Builder
	sign := regexp.MustCompile(`[[:punct:]]`)
	for _, b := range blocksOf(rules) {
		for _, part := range b.Parts {
			escaped := sign.ReplaceAllString(part, `\$0`)
			switch b.Form {
			case verbatim:
				page.WriteString("~~~~~~~~\n" + part + "\n~~~~~~~~\n")
			case bullets:
				page.WriteString("- " + escaped + "\n")
			case numbered:
				page.WriteString("1. " + escaped + "\n")
			case paragraph:
				page.WriteString(escaped + "\n")
			}
		}
		page.WriteString("\n")
	}
	return page.String()
}

func cutHeading(rules string) (heading, rest string) {
	if first, rest, hasMore := strings.Cut(rules, "\n\n"); hasMore && !strings.Contains(first, "\n") {
		return first, rest
	}
	return "", rules
}

// blocksOf reads a text in the way that kind.Description.Rules describes.
func blocksOf(rules string) (blocks []block) {
	marker := regexp.MustCompile(`^ +(-|\d+\.) `)
	var open *block // the block that the next line may go on with
	for line := range strings.SplitSeq(rules, "\n") {
		mark := marker.FindString(line)
		f, words := formOf(line, mark), strings.TrimSpace(line[len(mark):])
		isInList := open != nil && (open.Form == bullets || open.Form == numbered)
		switch {
		case words == "":
			open = nil
		case mark != "" && open != nil && open.Form == f:
			open.Parts = append(open.Parts, words)
		case f == verbatim && isInList, f == paragraph && open != nil && open.Form == f:
			open.Parts[len(open.Parts)-1] += " " + words
		case f == verbatim && open != nil && open.Form == f:
			open.Parts[0] += "\n" + line
		default:
			if f == verbatim {
				words = line
			}
			blocks = append(blocks, block{f, []string{words}})
			open = &blocks[len(blocks)-1]
		}
	}
	return blocks
}

func formOf(line, mark string) form {
	switch {
	case strings.Contains(mark, "-"):
		return bullets
	case mark != "":
		return numbered
	case strings.HasPrefix(line, " "):
		return verbatim
	}
	return paragraph
}

// exampleOf returns nil for a kind that has none.
func exampleOf(ctx context.Context, k kind.Handle) (*example, error) {
	e := &example{Example: k.Describe().Example}
	if e.Problem == "" {
		return nil, nil
	}
	p, err := k.Read(e.Problem)
	if err != nil {
		return nil, err
	}
	verdict, err := p.Check(ctx, e.Answer)
	if err != nil {
		return nil, err
	}
	e.Verdict = strings.TrimSuffix("exact, "+verdict.Summary, ", ")
	var askedErr, answeredErr error
	e.Asked, askedErr = Inline(p.Draw(""))
	e.Answered, answeredErr = Inline(p.Draw(e.Answer))
	return e, errors.Join(verdict.Flaw(), askedErr, answeredErr)
}
