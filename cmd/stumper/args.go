package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves a command's flags ahead of its other arguments, and the command
// ahead of its flags. The library would take a late flag for a file name.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	at := slices.IndexFunc(args[1:], func(arg string) bool { return app.Command(arg) != nil }) + 1
	if at == 0 || at > 1 && (!strings.HasPrefix(args[1], "-") || slices.Contains([]string{"-v", "--version"}, args[1])) {
		return args, nil
	}
	command := app.Command(args[at])
	flags, rest := []string{args[0], args[at]}, slices.Concat(args[1:at], args[at+1:])
	var operands []string
	for len(rest) > 0 {
		arg := rest[0]
		rest = rest[1:]
		switch {
		case arg == "--":
			operands, rest = append(operands, rest...), nil
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			operands = append(operands, arg)
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case len(rest) == 0:
			return nil, fmt.Errorf("%s needs a value. See stumper %s --help", arg, command.Name)
		default:
			flags, rest = append(flags, arg, rest[0]), rest[1:]
		}
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		operands = nil
	}
	return slices.Concat(flags, []string{"--"}, operands), nil
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(f cli.Flag) bool {
		documented, ok := f.(cli.DocGenerationFlag)
		return ok && documented.TakesValue() && slices.Contains(f.Names(), name)
	})
}

func usageError(c *cli.Context, err error, _ bool) error {
	plain := strings.NewReplacer("flag provided but not defined: -", "there is no flag --", "for flag -", "for --")
	message := plain.Replace(err.Error())
	return fmt.Errorf("%s. See %s --help", message, c.Command.HelpName)
}

// operands returns the arguments, if there are from least to most of them. Most is -1 for any number.
func operands(c *cli.Context, least, most int) ([]string, error) {
	args := c.Args().Slice()
	switch {
	case len(args) < least:
		return nil, fmt.Errorf("too few arguments: write %s %s", c.Command.HelpName, c.Command.ArgsUsage)
	case most >= 0 && len(args) > most:
		return nil, fmt.Errorf("unexpected argument %q. See %s --help", args[most], c.Command.HelpName)
	case slices.Contains(args[slices.Index(args, "-")+1:], "-"):
		return nil, errTwoStdins
	}
	return args, nil
}
