package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// repeatCommand returns the command that makes a solver's run again, but for the problem's name at its end.
func (r *Report) repeatCommand(name string) string {
	p := r.plan
	var words []string
	switch s := p.Solvers[slices.Index(p.solverNames(), name)]; {
	case s.answers() != "":
		words = append(words, "--answers", strings.ReplaceAll(s.Name, "=", "-")+"="+s.answers())
	case s.program() != "":
		words = append(words, "--program", strings.ReplaceAll(s.Name, "=", "-")+"="+s.program())
	default:
		words = append(words, "--solver", s.toRun().String())
	}
	words = append(words, "--timeout", fmt.Sprintf("%gs", p.Timeout))
	if p.Challenges {
		words = append(words, "--challenges")
	}
	if p.Grace > 0 {
		words = append(words, "--grace", fmt.Sprintf("%gs", p.Grace))
	}
	if p.Memory > 0 {
		words = append(words, "--memory", fmt.Sprint(p.Memory))
	}
	line := shellLine([]string{"stumper", "bench", cmp.Or(p.Source, "PROBLEMS")}) + " " + p.ruleFlags() + " " +
		shellLine(append(words, "--only"))
	if p.WorkDir != "" {
		line = shellLine([]string{"cd", p.WorkDir}) + " && " + line
	}
	return line
}

// checkCommand names no path, as it is for an entrant's own machine.
func (r *Report) checkCommand() string {
	p := r.plan
	if p.KindPath != "" {
		p.KindPath = "./" + string(p.Kind)
	}
	return "stumper check " + p.ruleFlags() + " PROBLEM ANSWER"
}

func (p plan) ruleFlags() string { return kind.RuleFlags(cmp.Or(p.KindPath, string(p.Kind)), p.Rules) }

func shellLine(words []string) string {
	for i, word := range words {
		words[i] = text.ShellWord(word)
	}
	return strings.Join(words, " ")
}
