package studio

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/kind"
)

// sendDesign makes a design the page's own, if it can be shown.
func (c call) sendDesign(d kind.Design, line reply) (err error) {
	line.Design = &d
	if line.View, err = viewOf(c.kind, d); err == nil {
		c.send(line)
	}
	return err
}

func (*studio) show(_ context.Context, c call) error { return c.sendDesign(c.Design, reply{}) }

func (*studio) edit(ctx context.Context, c call) error {
	g := c.gesture()
	g.Draft = func(d kind.Design) { _ = c.sendDesign(d, reply{}) } // the last one's failure is told
	edited, err := c.kind.Edit(ctx, c.Design, g)
	line := reply{Overlay: shapesOf(edited.Overlay), Next: edited.Next}
	switch {
	case err != nil && c.IsPreview: // the gesture may yet end well
		line.Next = err.Error()
	case err != nil:
		return err
	case edited.Next != "":
	case c.IsPreview:
		line.View, err = previewOf(c.kind, edited.Design, c.Tool)
		if err != nil {
			return err
		}
	default:
		return c.sendDesign(edited.Design, reply{})
	}
	c.send(line)
	return nil
}

// verdict is a grading for the page.
type verdict struct {
	Level  kind.Level `json:"level"`
	Effort string     `json:"effort"`
	// Answer shows what the solver found.
	Answer []panel `json:"answer"`
}

func verdictOf(p kind.Problem, g generate.Grading) *verdict {
	v := &verdict{Level: g.Level, Effort: g.Effort.String(), Answer: []panel{}}
	if g.Answer != "" && p != nil {
		panels := p.Draw(g.Answer).Panels
		v.Answer = panelsOf(panels[max(len(panels)-1, 0):])
	}
	return v
}

func (*studio) attack(ctx context.Context, c call) error {
	puzzle, err := c.kind.Assemble(c.Design)
	if err != nil {
		return err
	}
	g, err := generate.Grade(ctx, c.kind, puzzle.Problem)
	if err == nil {
		c.send(reply{Verdict: verdictOf(puzzle.Problem, g)})
	}
	return err
}

func (*studio) harden(ctx context.Context, c call) error {
	message := "The search found nothing harder. Try again, or give it more to work with."
	err := generate.Harden(ctx, c.kind.editable, c.Design, rand.Uint64(), func(r generate.Revision) {
		puzzle, _ := c.kind.Assemble(r.Design) // the search has just done so
		if c.sendDesign(r.Design, reply{Verdict: verdictOf(puzzle.Problem, r.Grading)}) == nil {
			message = fmt.Sprintf("The search has ended at the level %s. Undo brings your own design back.", r.Level)
		}
	})
	if err == nil {
		c.send(reply{Message: message})
	}
	return err
}
