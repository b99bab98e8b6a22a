package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves a command's flags ahead of its other arguments, and the command
// ahead of its flags. The library would take a late flag for a file name.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	at := commandAt(app, args)
	if at == 0 || at > 1 && (!strings.HasPrefix(args[1], "-") || slices.Contains([]string{"-v", "--version"}, args[1])) {
		return args, nil
	}
	command := app.Command(args[at])
	flags, rest := []string{args[0], args[at]}, slices.Concat(args[1:at], args[at+1:])
	if command.Subcommands != nil {
		i := slices.IndexFunc(rest, func(word string) bool { return command.Command(word) != nil })
		if i < 0 {
			return append(flags, rest...), nil
		}
		command, flags = command.Command(rest[i]), append(flags, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	name := strings.Join(flags[1:], " ")
	var operands []string
	for len(rest) > 0 {
		arg := rest[0]
		rest = rest[1:]
		switch {
		case arg == "--":
			operands, rest = append(operands, rest...), nil
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			operands = append(operands, arg)
		case strings.Contains(arg, "="):
			flag, value, _ := strings.Cut(arg, "=")
			flags = append(flags, flag+"="+asDecimal(command, flag, value))
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case len(rest) == 0:
			return nil, fmt.Errorf("%s needs a value. See stumper %s --help", arg, name)
		default:
			flags, rest = append(flags, arg, asDecimal(command, arg, rest[0])), rest[1:]
		}
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		operands = nil
	}
	return slices.Concat(flags, []string{"--"}, operands), nil
}

// asDecimal drops the zeros before a whole number, which the library would read as octal. A flag's
// Base does not help: it applies only to values from the environment.
func asDecimal(command *cli.Command, flag, value string) string {
	n, err := strconv.ParseUint(value, 10, 64)
	isForNumber := slices.ContainsFunc(command.Flags, func(f cli.Flag) bool {
		switch f.(type) {
		case *cli.IntFlag, *cli.Int64Flag, *cli.Uint64Flag:
			return slices.Contains(f.Names(), strings.TrimLeft(flag, "-"))
		}
		return false
	})
	if err != nil || !isForNumber {
		return value
	}
	return strconv.FormatUint(n, 10)
}

// commandAt returns the place of the first word that names a command, and is not the value
// of one of some command's flags. It returns 0 if there is none.
func commandAt(app *cli.App, args []string) int {
	for i := 1; i < len(args); i++ {
		if app.Command(args[i]) != nil {
			return i
		}
		name, isFlag := strings.CutPrefix(args[i], "-")
		hasValue := func(command *cli.Command) bool { return takesValue(command, strings.TrimPrefix(name, "-")) }
		if isFlag && slices.ContainsFunc(app.Commands, hasValue) {
			i++
		}
	}
	return 0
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
