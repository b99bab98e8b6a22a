package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

func renderCommand() *cli.Command {
	return &cli.Command{
		Name: "render", Category: designGroup, Usage: "draw a problem, a solution, both, or a folder as contact sheets",
		ArgsUsage: "PATH",
		Description: "The extension of --out picks the format: .png, .svg, or .gif for a puzzle of a corpus being folded.\n" +
			"A puzzle of a corpus is drawn with its key. An inexact solution is drawn where it differs from the problem.\n\n" +
			"Example: stumper render problem.txt --solution answer.txt --out answer.png",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "solution", Usage: "draw the solution in `FILE` beside the problem"},
			switchFlag("paper", "origami: show the solution as folded paper, from both sides"),
			switchFlag("no-key", "show nothing of any solution"),
			fontFlag(),
			&cli.StringFlag{
				Name: "out", Usage: "write to `FILE`, or - for a PNG on standard output",
				DefaultText: "the name of PATH with .png, in this folder",
			},
		}, kindFlags(kind.Judging)...),
		Action: runRender,
	}
}

func runRender(c *cli.Context) error {
	args, err := operands(c, 1, 1)
	if err != nil {
		return err
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	full, _ := filepath.Abs(in.path) // only for a name
	out := cmp.Or(c.String("out"), strings.TrimPrefix(files.Stem(full), "-")+".png")
	if out == ".png" {
		out = "problem.png"
	}
	format, err := render.FormatOf(out)
	switch {
	case c.IsSet("solution") && (c.Bool("no-key") || files.IsDir(in.path)):
		return errors.New("--solution goes with one problem, and not with --no-key")
	case c.Bool("paper") && (c.Bool("no-key") || strings.EqualFold(filepath.Ext(out), ".gif")):
		return errors.New("--paper is a still picture of a solution, so it goes with neither --no-key nor a GIF")
	case c.String("solution") == "-" && in.path == "-":
		return errTwoStdins
	case strings.EqualFold(filepath.Ext(out), ".gif"):
		return animate(c, in, out)
	case out == "-":
		format = render.PNG
	case err != nil:
		return fmt.Errorf("%w, or .gif for a folding", err)
	}
	members, err := in.members(in.handle.Describe().DesignExtensions...)
	if err != nil {
		return err
	}
	paths, err := claimPictures(c, members, out)
	if err != nil {
		return err
	}
	font, err := fontOf(c)
	if err != nil {
		return err
	}
	if files.IsDir(in.path) {
		return renderSheets(c, members, format, paths, font)
	}
	picture, err := pictureOf(c, members[0])
	picture.Font = font
	if err != nil {
		return err
	}
	return savePicture(c, out, func(w io.Writer) error { return render.Write(w, format, picture) })
}

// claimPictures returns the files to write, if all may be. Sheets after the first are
// numbered: sheet.png, sheet-2.png and so on.
func claimPictures(c *cli.Context, members []member, out string) ([]string, error) {
	sheets := (len(members) + render.SheetSize - 1) / render.SheetSize
	switch {
	case out == "-" && sheets > 1:
		return nil, errors.New("these problems fill several sheets: give --out a file name")
	case out == "-":
		return []string{out}, nil
	}
	inputs := inputsOf(c)
	for _, m := range members {
		inputs = append(inputs, m.path)
	}
	paths, extension := []string{out}, filepath.Ext(out)
	for number := 2; number <= sheets; number++ {
		paths = append(paths, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(out, extension), number, extension))
	}
	for _, path := range paths {
		check := outputs.Unnamed
		if path == c.String("out") {
			check = outputs.Named
		}
		if err := check(path, inputs...); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func renderSheets(c *cli.Context, members []member, format render.Format, paths []string, font *render.Font) error {
	for i, sheet := range slices.Collect(slices.Chunk(members, render.SheetSize)) {
		var pictures []render.Picture
		for _, m := range sheet {
			picture, err := pictureOf(c, m)
			if err != nil {
				return err
			}
			picture.Font = font
			pictures = append(pictures, picture)
		}
		draw := func(w io.Writer) error { return render.WriteSheet(w, format, pictures) }
		if err := savePicture(c, paths[i], draw); err != nil {
			return err
		}
	}
	return nil
}

func pictureOf(c *cli.Context, m member) (picture render.Picture, err error) {
	if c.Bool("paper") {
		return paperPicture(c, m)
	}
	if m.entry != nil && !c.IsSet("solution") {
		return m.home.Picture(m.handle, *m.entry, !c.Bool("no-key"))
	}
	content, err := m.text()
	if err != nil {
		return picture, err
	}
	p, err := m.handle.Read(content)
	if err == nil && m.path != "-" && !files.Same(corpus.KeyBeside(m.path), c.String("solution")) {
		p, err = corpus.WithKeyBeside(m.handle, p, m.path)
	}
	err = kind.WithHint(err, content)
	switch {
	case err != nil && !c.IsSet("solution"):
		picture, err = drawDesign(m.input, content, err, c.Bool("no-key"))
	case err != nil:
		err = m.blame(err)
	case c.IsSet("solution"):
		answer, verdict, err := m.beside(c.String("solution")).validAnswer(c.Context, p)
		if err != nil {
			return picture, err
		}
		picture = p.Draw(answer)
		picture.Caption = verdict.Summary
	default:
		picture = p.Draw("")
		if scorer, ok := m.handle.Rules().(kind.Scorer); ok {
			picture.Caption = fmt.Sprintf("hardness %.2f", scorer.Score(p, m.keySize()).Hardness)
		}
	}
	picture.Title = files.Stem(m.name())
	return picture, err
}

// drawDesign draws a file that is not a problem, if it is a solution.
func drawDesign(in input, content string, notProblem error, noKey bool) (picture render.Picture, err error) {
	compiler, ok := in.handle.Rules().(kind.Compiler)
	if !ok || !compiler.IsDesign(content) {
		return picture, in.blame(notProblem)
	}
	if picture, err = compiler.DrawDesign(content, !noKey); err != nil {
		return picture, negative{in.blame(err)}
	}
	return picture, nil
}

func animate(c *cli.Context, in input, out string) error {
	animator, ok := in.handle.Rules().(kind.Folder)
	e, inCorpus := in.entry()
	switch {
	case !ok:
		return fmt.Errorf("a GIF makes no sense for the kind %s", in.handle)
	case c.Bool("no-key") || c.IsSet("solution"):
		return errors.New("a GIF shows the puzzle's own key being folded, so it goes with neither --no-key nor --solution")
	case !inCorpus || files.IsDir(in.path) || e.Recipe == "":
		return fmt.Errorf("%s has no fold sequence: a GIF needs a generated puzzle in its corpus, "+
			"such as puzzles/problems/ID.txt", in.name())
	}
	if err := checkOut(c); err != nil {
		return err
	}
	frames, err := animator.Animate(e.Recipe)
	if err != nil {
		return in.blame(err)
	}
	for i := range frames {
		frames[i].Picture.Title = string(e.ID)
	}
	return save(c, out, func(w io.Writer) error { return render.WriteGIF(w, frames) })
}
