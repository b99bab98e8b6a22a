package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name: "check", Category: solveGroup, Usage: "judge a solution", ArgsUsage: "PROBLEM SOLUTION",
		Description: "It exits with 0 only for an exact solution.\n\n" +
			"Example: stumper solve problem.txt | stumper check problem.txt - --json",
		Flags: append([]cli.Flag{
			switchFlag("json", "print the verdict as JSON"),
			switchFlag("strict", "refuse a problem whose file is not just as Stumper writes it"),
		}, kindFlags(kind.Judging)...),
		Action: runCheck,
	}
}

func runCheck(c *cli.Context) error {
	args, err := operands(c, 2, 2)
	if err != nil {
		return err
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	in.suspect = args[1]
	var pipedProblem bytes.Buffer
	if in.path == "-" {
		in.stdin = io.TeeReader(in.stdin, &pipedProblem)
	}
	p, err := in.problem()
	if err != nil {
		return err
	}
	if c.Bool("strict") && string(bytesOf(in.path, pipedProblem.Bytes())) != p.String() {
		return in.blame(errors.New("it can be read, but is not just as Stumper writes it"))
	}
	solution := in.beside(args[1])
	var piped bytes.Buffer
	solution.stdin = io.TeeReader(solution.stdin, &piped)
	_, v, err := solution.validAnswer(c.Context, p)
	if note := in.handle.Describe().NotASCII; note != "" && v.Valid && !isASCII(bytesOf(solution.path, piped.Bytes())) {
		fmt.Fprintf(c.App.ErrWriter, "note: %s: %s\n", solution.name(), note)
	}
	if errors.Is(err, text.ErrTooLarge) {
		v, err = kind.Invalid(err), negative{err}
	}
	if err != nil && !errors.As(err, new(negative)) {
		return err
	}
	if printErr := printVerdict(c, v); printErr != nil {
		return printErr
	}
	if v.Valid && !v.Exact {
		return negative{solution.blame(errors.New("valid, but not exact"))}
	}
	return err
}

// bytesOf returns those of a file that has just been read, or else those that were piped.
func bytesOf(path string, piped []byte) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || path == "-" {
		return piped
	}
	data, _ := os.ReadFile(path)
	return data
}

func isASCII(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b > unicode.MaxASCII })
}

func printVerdict(c *cli.Context, v kind.Verdict) error {
	line := "invalid"
	switch {
	case c.Bool("json"):
		object, err := files.WithFields(struct {
			Valid  bool   `json:"valid"`
			Exact  bool   `json:"exact"`
			Reason string `json:"reason,omitempty"`
		}{v.Valid, v.Exact, v.Reason}, v.Measures)
		if err != nil {
			return err
		}
		line = string(object)
	case v.Exact:
		line = "exact: " + v.Summary
	case v.Valid:
		line = "inexact: " + v.Summary
	}
	fmt.Fprintln(c.App.Writer, line)
	return nil
}
