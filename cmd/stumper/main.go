// Command stumper designs hard puzzles, verifies them against its own solver, draws
// them, and benchmarks other solvers on them. Run stumper --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/version"
)

// The groups of commands in --help, which sorts them.
const (
	designGroup  = "1. Design"
	solveGroup   = "2. Solve"
	curateGroup  = "3. Curate"
	contestGroup = "4. Compete"
	otherGroup   = "5. The rest"
)

func main() {
	os.Exit(run(os.Args, os.Stdin, os.Stdout, os.Stderr))
}

// catchInterrupt makes the first Ctrl-C end the command's context, so that it can stop
// in good order. The second ends the program, as the first does for other commands.
func catchInterrupt(c *cli.Context) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup must keep working
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(c.Context, signals...)
	context.AfterFunc(ctx, stop)
	c.Context = ctx
}

// negative is an answer of "no", as opposed to a failure to answer. It exits with 1.
type negative struct{ error }

// undecided is a question that time ran out on. It exits with 3.
type undecided struct{ error }

func (n negative) Unwrap() error  { return n.error }
func (u undecided) Unwrap() error { return u.error }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &checkedWriter{Writer: stdout}
	app := newApp()
	app.Reader, app.Writer, app.ErrWriter = stdin, out, stderr
	args, err := flagsFirst(app, args)
	if err == nil {
		err = app.Run(args)
	}
	if out.err != nil {
		err = out.err
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		err = negative{errors.New("interrupted")}
	}
	fmt.Fprintln(stderr, "stumper:", setting.AsFlags(err))
	switch {
	case errors.As(err, new(negative)):
		return 1
	case errors.As(err, new(undecided)):
		return 3
	}
	return 2
}

// checkedWriter remembers a failed write, so that results lost to a full disk are never a success.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if w.err == nil {
		w.err = err
	}
	return n, err
}

func newApp() *cli.App {
	app := &cli.App{
		Name: "stumper", HelpName: "stumper", Version: version.Current,
		Usage:     "make hard problems, and find the bugs in programs that solve them",
		UsageText: "stumper COMMAND [ARGUMENTS] [OPTIONS]",
		Description: "To make origami puzzles: stumper generate\n" +
			"To start a puzzle of your own: stumper example puzzle\nEach command's --help has an example.",
		Commands: []*cli.Command{
			generateCommand(), studioCommand(), outlineCommand(), scoreCommand(), compileCommand(), renderCommand(),
			solveCommand(), checkCommand(), layersCommand(), benchCommand(), stumpCommand(), shrinkCommand(),
			listCommand(), browseCommand(), pickCommand(), publishCommand(), bookletCommand(), packageCommand(), verifyCommand(),
			contestCommand(), playCommand(), antsCommand(),
			mergeCommand(), exportCommand(), fitCommand(), seedCommand(), exampleCommand(), completionCommand(),
		},
		Action:                    helpOrSuggest,
		DisableSliceFlagSeparator: true,
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	for _, command := range everyCommand(app) {
		command.OnUsageError, command.HideHelpCommand = usageError, true
		if takesValue(command, "kind") {
			command.Action = withOwnPuzzle(command.Action)
		}
	}
	return app
}

// everyCommand lists the commands and those beneath them, by their whole names.
func everyCommand(app *cli.App) map[string]*cli.Command {
	commands := map[string]*cli.Command{}
	for _, command := range app.Commands {
		commands[command.Name] = command
		for _, inner := range command.Subcommands {
			commands[command.Name+" "+inner.Name] = inner
		}
	}
	return commands
}

// helpOrSuggest is the action of the program, and of a command that only has others beneath it.
func helpOrSuggest(c *cli.Context) error {
	if name := c.Args().First(); name != "" {
		suggestion := cli.SuggestCommand(c.Command.Subcommands, name)
		return fmt.Errorf("there is no command %q. %s See %s --help", name, suggestion, c.Command.HelpName)
	}
	if c.Command.Name == c.App.Name {
		return cli.ShowAppHelp(c)
	}
	return cli.ShowSubcommandHelp(c)
}
