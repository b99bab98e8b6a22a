package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/external"
)

// ownKind is the key under which an app's Metadata has the kind.Name of the user's own puzzle.
const ownKind = "own kind"

// withOwnPuzzle opens and registers the puzzle that --kind names by its folder, for the length of an action. It is
// the only way in which a puzzle's programs come to be run.
func withOwnPuzzle(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		typed := c.String("kind")
		if !external.IsPath(typed) {
			if typed != "" && files.IsDir(typed) && !slices.Contains(kind.Names(), kind.Name(typed)) {
				return fmt.Errorf("there is no kind %q. For the puzzle in that folder, write --kind ./%s: "+
					"see docs/own-puzzles.md", typed, typed)
			}
			return action(c)
		}
		o := external.Options{Warn: func(warning string) { fmt.Fprintln(c.App.ErrWriter, "warning:", warning) }}
		keepsFaults := slices.Contains([]string{"generate", "bench", "stump", "shrink"}, c.Command.Name)
		if out := c.String("out"); out != "" && keepsFaults {
			o.FaultsDir = filepath.Join(out, outputs.CorpusFaults)
		}
		puzzle, err := external.Open(c.Context, typed, o)
		if err != nil {
			return err
		}
		kind.Register(puzzle.Kind())
		c.App.Metadata = map[string]any{ownKind: puzzle.Kind().Describe().Name}
		return errors.Join(action(c), puzzle.Close())
	}
}

// kindName returns that of the kind which --kind asks for, or none.
func kindName(c *cli.Context) kind.Name {
	if name, isOwn := c.App.Metadata[ownKind].(kind.Name); isOwn {
		return name
	}
	return kind.Name(c.String("kind"))
}

// warnOfOtherDigest tells the user if a puzzle's folder is not the one that something was made with.
func warnOfOtherDigest(c *cli.Context, made, recorded string, d kind.Description) {
	if d.IsExternal() && recorded != d.Digest && c.App.Metadata[made] == nil {
		c.App.Metadata[made] = "told"
		fmt.Fprintf(c.App.ErrWriter, "warning: %s has changed since %s was made: its digest differs\n", d.Path, made)
	}
}

// ownKindFlag is what a command that is suggested to the user needs of this one's flags. It may be empty.
func ownKindFlag(c *cli.Context) string {
	if !external.IsPath(c.String("kind")) {
		return ""
	}
	return " --kind " + text.ShellWord(c.String("kind"))
}
