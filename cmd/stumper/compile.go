package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/kind"
)

func compileCommand() *cli.Command {
	return &cli.Command{
		Name: "compile", Category: designGroup, Usage: "print the problem that a solution answers", ArgsUsage: "SOLUTION",
		Description: "An origami is a valid, normalized solution or a FOLD crease pattern.\n" +
			"A box is drawn as a grid of letters.\n\n" +
			"Example: stumper compile crane.txt > problem.txt",
		Flags:  kindFlags(kind.Judging),
		Action: runCompile,
	}
}

func runCompile(c *cli.Context) error {
	args, err := operands(c, 1, 1)
	if err != nil {
		return err
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	compiler, ok := in.handle.Rules().(kind.Compiler)
	if !ok {
		return fmt.Errorf("compile makes no sense for the kind %s", in.handle)
	}
	design, err := in.text()
	if err != nil {
		return err
	}
	p, _, err := compiler.Compile(design)
	if err != nil {
		return negative{in.blame(err)}
	}
	fmt.Fprint(c.App.Writer, p)
	return nil
}
