// Package booklet prints a corpus as a PDF, for people to solve with scissors and a pencil.
package booklet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// maxPuzzles is the most that a booklet may have, as it is built in memory.
const maxPuzzles = 500

// Page is a size of paper.
type Page string

// The sizes.
const (
	A4     Page = "a4"
	Letter Page = "letter"
)

// Options say how to print. The zero value is A4, with answers.
type Options struct {
	Title     string
	Page      Page
	NoAnswers bool
	// Scale is the length of a unit. If zero, it is the handiest at which every puzzle fits.
	Scale kind.Millimetres
	// Font, if set, has the letters that the built-in font lacks.
	Font *render.Font
}

// Result tells what was printed.
type Result struct {
	Pages int
	Scale kind.Millimetres
	// Unit names what Scale is the length of.
	Unit string
	// Unfoldable counts the puzzles whose keys real paper cannot fold.
	Unfoldable int
}

// puzzle is a printout under its number.
type puzzle struct {
	kind.Printout
	number, heading string
}

type booklet struct {
	Options
	*pageLayout
	handbook kind.Handbook
	puzzles  []puzzle
}

// Write numbers the puzzles in the order of the index. The kind must be a kind.Printer.
func Write(ctx context.Context, w io.Writer, c *corpus.Corpus, k kind.Handle, o Options) (Result, error) {
	err := c.CheckKind(k)
	if err != nil {
		return Result{}, err
	}
	printer, ok := k.Rules().(kind.Printer)
	if !ok {
		return Result{}, fmt.Errorf("a booklet makes no sense for the kind %s", k)
	}
	b := booklet{Options: o, handbook: printer.Handbook()}
	b.Title = cmp.Or(strings.TrimSpace(o.Title), "Puzzles")
	if b.pageLayout, err = newPageLayout(cmp.Or(o.Page, A4), b.Title); err != nil {
		return Result{}, err
	}
	titles := []string{b.Title}
	for _, e := range c.Entries {
		titles = append(titles, e.Title)
	}
	if err := errors.Join(b.addFont(o.Font), o.Font.Check(titles...)); err != nil {
		return Result{}, err
	}
	if err := b.read(ctx, c, k, printer); err != nil {
		return Result{}, err
	}
	if err := b.chooseScale(); err != nil {
		return Result{}, err
	}
	b.printRules()
	b.printPuzzles()
	if !b.NoAnswers {
		b.printAnswers()
	}
	result := Result{Pages: b.pdf.PageCount(), Scale: b.Scale, Unit: b.handbook.Unit}
	for _, e := range c.Entries {
		if e.Foldable != nil && !*e.Foldable {
			result.Unfoldable++
		}
	}
	return result, b.pdf.Output(w)
}

func (b *booklet) read(ctx context.Context, c *corpus.Corpus, k kind.Handle, printer kind.Printer) error {
	switch {
	case len(c.Entries) == 0:
		return errors.New("the corpus has no puzzles")
	case len(c.Entries) > maxPuzzles:
		return fmt.Errorf("a booklet may have %d puzzles, not %d. Choose some with stumper pick", maxPuzzles, len(c.Entries))
	}
	if err := c.CheckIndex(); err != nil {
		return err
	}
	for i, e := range c.Entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		content, key, err := c.Read(k, e)
		if err != nil {
			return err
		}
		problem, err := k.Read(content)
		if err != nil {
			return err
		}
		if b.NoAnswers {
			key = ""
		}
		p := puzzle{number: strconv.Itoa(i + 1)}
		if p.Printout, err = printer.Print(ctx, problem, key, e.Recipe); err != nil {
			return fmt.Errorf("puzzle %s, %s: %w", p.number, e.ID, err)
		}
		p.heading = strings.TrimSuffix(p.number+". "+e.Title, ". ")
		b.puzzles = append(b.puzzles, p)
	}
	return nil
}

func (b *booklet) printRules() {
	b.newPage()
	b.paragraph(b.Title, titleFont)
	b.paragraph("Rules", headingFont)
	for _, rule := range b.handbook.Rules {
		b.paragraph(rule, bodyFont)
	}
	b.paragraph("Printing", headingFont)
	b.paragraph("Print on one side of the paper, at actual size or 100%, and not scaled to fit. "+
		"The ruler at the foot of each page must then be true.", bodyFont)
	b.paragraph(fmt.Sprintf("Everything to cut out or to cover has one scale: %s is %g mm.",
		b.handbook.Unit, b.Scale), bodyFont)
	if len(b.handbook.CutOuts) > 0 {
		b.newPage()
		b.paragraph("To cut out", headingFont)
		b.atScale(b.handbook.CutOuts)
	}
}

// printPuzzles gives a puzzle with pieces its own page, so that cutting them out harms no other.
func (b *booklet) printPuzzles() {
	b.newPage()
	for _, p := range b.puzzles {
		if len(p.CutOuts) > 0 {
			b.newPage()
		}
		target := b.tileAtScale(p.Target)
		target.heading, target.width = "Puzzle "+p.heading, b.width
		b.place(target)
		b.skip(gap) // room for scissors
		b.turnedPage = "Pieces of puzzle " + p.number
		b.atScale(p.CutOuts)
		b.turnedPage = ""
	}
}

func (b *booklet) printAnswers() {
	const stepsInRow, answersInRow = 4, 2
	b.newPage()
	b.paragraph("Answers", titleFont)
	for _, line := range b.handbook.Legend {
		b.paragraph(line, bodyFont)
	}
	for _, p := range b.puzzles {
		var tiles []tile
		for _, step := range p.Steps {
			tiles = append(tiles, b.fitted(step, stepsInRow))
		}
		for i, panel := range p.Answer {
			large := b.fitted(panel, answersInRow)
			large.startsRow = i == 0 && len(p.Steps) > 0
			tiles = append(tiles, large)
		}
		heading := "Answer " + p.heading
		if sharesRow := len(tiles) == 1 && p.Note == ""; sharesRow {
			tiles[0].heading = heading
			b.place(tiles...)
			continue
		}
		b.section(heading, p.Note, tiles)
	}
}
