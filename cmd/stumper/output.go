package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
)

// inputsOf lists the files that a command reads: its arguments, those of its flags, and more.
func inputsOf(c *cli.Context, more ...string) []string {
	inputs := append(c.Args().Slice(), c.String("solution"), c.String("model"), c.String("font"))
	for i, input := range inputs {
		if input == "-" {
			inputs[i] = "/dev/stdin"
		}
	}
	return append(inputs, more...)
}

// checkOut refuses an --out FILE that must not be replaced, before any work is done.
func checkOut(c *cli.Context, moreInputs ...string) error {
	if out := c.String("out"); out != "" && out != "-" {
		return outputs.Named(out, inputsOf(c, moreInputs...)...)
	}
	return nil
}

// save writes a file and prints its name, or writes to standard output for "-".
func save(c *cli.Context, path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(c.App.Writer)
	}
	if err := files.Save(path, write); err != nil {
		return err
	}
	fmt.Fprintln(c.App.Writer, path)
	return nil
}

// savePicture seals what it saves, so that a later run can tell it from a user's file.
func savePicture(c *cli.Context, path string, draw func(io.Writer) error) error {
	return save(c, path, func(w io.Writer) error {
		picture, err := files.Bytes(draw)
		if err == nil {
			_, err = w.Write(outputs.Seal(picture))
		}
		return err
	})
}
