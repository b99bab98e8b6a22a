package problempackage

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// texSigns has what LaTeX would take as an order, and the signs of mathematics that its fonts lack.
var texSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\^{}`, '~': `\~{}`, '<': `$<$`, '>': `$>$`, '|': `$|$`, '-': `-{}`, '[': `{[}`, ']': `{]}`, '`': "\\`{}",
	'≤': `$\le$`, '≥': `$\ge$`, '≠': `$\ne$`, '×': `$\times$`, '·': `$\cdot$`, '−': `$-$`, '→': `$\to$`, '∞': `$\infty$`,
	'…': `\ldots{}`, '–': `--`, '—': `---`, '‘': "`", '’': `'`, '“': "``", '”': `''`,
}

// escapeTeX keeps a user's text as text. A letter that pdflatex cannot set is named by its number.
func escapeTeX(s string) string {
	const lastLatin = 0xff
	var tex strings.Builder
	for _, r := range s {
		if sign, isSign := texSigns[r]; isSign {
			tex.WriteString(sign)
		} else if r > lastLatin || unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&tex, "{[}U+%04X{]}", r)
		} else {
			tex.WriteRune(r)
		}
	}
	return tex.String()
}

// texOf sets Markdown in the LaTeX that judges support. It leaves out HTML, and keeps only the words of a link or a
// picture.
func texOf(p parser.Parser, source []byte) string {
	var tex strings.Builder
	// This walk cannot fail.
	_ = ast.Walk(p.Parse(text.NewReader(source)), func(n ast.Node, isEntering bool) (ast.WalkStatus, error) {
		before, after := texAround(n, source)
		if isEntering {
			tex.WriteString(before)
		} else {
			tex.WriteString(after)
		}
		return ast.WalkContinue, nil
	})
	return tex.String()
}

// texAround returns what stands before and after the children of a node.
func texAround(n ast.Node, source []byte) (before, after string) {
	switch n := n.(type) {
	case *ast.Text:
		words := string(n.Value(source))
		if !n.IsRaw() {
			words = html.UnescapeString(string(util.UnescapePunctuations([]byte(words))))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			words += "\n"
		}
		return escapeTeX(words), ""
	case *ast.AutoLink:
		return escapeTeX(string(n.Label(source))), ""
	case *ast.CodeSpan:
		return `\texttt{`, "}"
	case *ast.Emphasis:
		return []string{`\emph{`, `\textbf{`}[min(n.Level, 2)-1], "}"
	case *ast.Heading:
		return `\section*{`, "}\n\n"
	case *ast.Paragraph:
		return "", "\n\n"
	case *ast.List:
		environment := map[bool]string{false: "itemize", true: "enumerate"}[n.IsOrdered()]
		return `\begin{` + environment + "}\n", `\end{` + environment + "}\n\n"
	case *ast.ListItem:
		return `\item `, "\n"
	case *ast.Blockquote:
		return "\\begin{quote}\n", "\\end{quote}\n\n"
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return texLines(string(n.Lines().Value(source))), ""
	case *tables.Table:
		return `\noindent\begin{tabular}{` + strings.Repeat("l", len(n.Alignments)) + "}\n", "\\end{tabular}\n\n"
	case *tables.TableHeader:
		return "", " \\\\ \\hline\n"
	case *tables.TableRow:
		return "", " \\\\\n"
	case *tables.TableCell:
		if n.PreviousSibling() != nil {
			return " & ", ""
		}
	}
	return "", ""
}

// texLines does without verbatim, which a line of the user's could end.
func texLines(content string) string {
	var lines []string
	for line := range strings.Lines(content) {
		lines = append(lines, `\mbox{}\texttt{`+strings.ReplaceAll(escapeTeX(strings.TrimRight(line, "\n")), " ", "~")+"}")
	}
	return "\\begin{quote}\n" + strings.Join(lines, "\\\\\n") + "\n\\end{quote}\n\n"
}
