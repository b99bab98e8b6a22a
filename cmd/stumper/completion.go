package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Category: otherGroup, Usage: "print a completion script for a shell", ArgsUsage: "bash|zsh|fish",
		Description: "Example: source <(stumper completion bash)",
		Action:      runCompletion,
	}
}

func runCompletion(c *cli.Context) error {
	args, err := operands(c, 1, 1)
	if err != nil {
		return err
	}
	var script string
	switch args[0] {
	case "bash":
		script = bashCompletion(c.App)
	case "zsh":
		script = "autoload -U +X compinit bashcompinit\n(( $+functions[compdef] )) || compinit\nbashcompinit\n" +
			bashCompletion(c.App)
	case "fish":
		script, err = c.App.ToFishCompletion()
		// The library forbids file names after every flag. Those that take a value get them back.
		script = regexp.MustCompile(`(?m) -f (-l \S+.* -r\b)`).ReplaceAllString(script, " -F $1")
	default:
		err = fmt.Errorf("there is no completion for %q: choose bash, zsh or fish", args[0])
	}
	fmt.Fprint(c.App.Writer, script)
	return err
}

// bashCompletion completes commands and flags, and leaves the rest to file names.
func bashCompletion(app *cli.App) string {
	var names []string
	var cases, groups strings.Builder
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
		flags, inner := []string{"--help"}, []string{}
		for _, sub := range append([]*cli.Command{command}, command.Subcommands...) {
			inner = append(inner, sub.Name)
			for _, flag := range sub.Flags {
				flags = append(flags, "--"+flag.Names()[0])
			}
		}
		fmt.Fprintf(&cases, "      %s) choices=%q ;;\n", command.Name, strings.Join(flags, " "))
		if len(inner) > 1 {
			fmt.Fprintf(&groups, "  elif [ \"$COMP_CWORD\" -eq 2 ] && [ \"${COMP_WORDS[1]}\" = %s ]; then\n    choices=%q\n",
				command.Name, strings.Join(inner[1:], " "))
		}
	}
	return fmt.Sprintf(`_stumper() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if [ "$COMP_CWORD" -eq 1 ]; then
    choices="%s --help --version"
%s  elif [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%s    esac
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _stumper stumper
`, strings.Join(names, " "), groups.String(), cases.String())
}
