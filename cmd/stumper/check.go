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
		Flags:  append([]cli.Flag{switchFlag("json", "print the verdict as JSON")}, kindFlags(kind.Judging)...),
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
	p, err := in.problem()
	if err != nil {
		return err
	}
	solution := in.beside(args[1])
	var piped bytes.Buffer
	solution.stdin = io.TeeReader(solution.stdin, &piped)
	_, v, err := solution.validAnswer(c.Context, p)
	if note := in.handle.Describe().NotASCII; note != "" && v.Valid && !isASCII(solution.path, piped.Bytes()) {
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

// isASCII looks at the bytes of a file, or at those that were piped.
func isASCII(path string, piped []byte) bool {
	data := piped
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && path != "-" {
		data, _ = os.ReadFile(path) // it has just been read
	}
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
