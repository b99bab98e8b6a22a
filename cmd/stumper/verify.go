package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name: "verify", Category: curateGroup, Usage: "check every file of a corpus again", ArgsUsage: "CORPUS",
		Description: "It names each file that is missing, changed or wrong, and then exits with 1.\n\nExample: stumper verify puzzles",
		Flags:       kindFlags(0),
		Action:      runVerify,
	}
}

func runVerify(c *cli.Context) error {
	home, k, err := openCorpus(c)
	if errors.Is(err, corpus.ErrDamaged) {
		return negative{err}
	} else if err != nil {
		return err
	}
	var faults []error
	for _, fault := range home.Verify(k) {
		faults = append(faults, errors.New(fault.String()))
	}
	if faults != nil {
		return negative{fmt.Errorf("%s in %s:\n%w", text.Count(len(faults), "fault"), home.Dir, errors.Join(faults...))}
	}
	fmt.Fprintf(c.App.Writer, "%s is whole: %s, every key exact\n", home.Dir, text.Count(len(home.Entries), "puzzle"))
	return nil
}
