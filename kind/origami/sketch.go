package origami

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/stumper/stumper/fold/outline"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/render"
)

// sketchHead is the first line of a design that is a painted outline.
const sketchHead = "outline\n"

const foldItTool kind.ToolName = "fold-it"

func isSketch(d kind.Design) bool { return strings.HasPrefix(string(d), sketchHead) }

func blankSketch() kind.Design {
	return kind.Design(sketchHead + cells.NewSketch(cells.Board{Width: 8, Height: 8}).String())
}

func readSketch(d kind.Design) (cells.Sketch, error) {
	return cells.ReadSketch(strings.TrimPrefix(string(d), sketchHead))
}

func sketchDesk(d kind.Design) (kind.Desk, error) {
	s, err := readSketch(d)
	if err != nil {
		return kind.Desk{}, err
	}
	tools := append(cells.RegionTools("Click or drag over cells to paint the outline. Then press Fold it."),
		kind.Tool{Name: foldItTool, Label: "Fold it", Handling: kind.Button})
	painted := s.Cells(cells.Filled)
	board := s.Draw("the outline", painted.Draw(render.Shape{Fill: render.Paper, Stroke: render.Ink, Width: 2}))
	return kind.Desk{Board: board, Tools: append(tools, cells.SizeTools()...), Size: s.Size(len(painted))}, nil
}

func editSketch(ctx context.Context, d kind.Design, g kind.Gesture) (kind.Edited, error) {
	s, err := readSketch(d)
	if err != nil {
		return kind.Edited{}, err
	}
	if g.Tool == foldItTool {
		return foldSketch(ctx, s)
	}
	s, err = s.EditRegion(g)
	return kind.Edited{Design: kind.Design(sketchHead + s.String())}, err
}

// foldSketch waits longer only if the first seconds find nothing.
func foldSketch(ctx context.Context, s cells.Sketch) (kind.Edited, error) {
	shape, err := outline.Read(s.String())
	if err != nil {
		return kind.Edited{}, err
	}
	for _, patience := range []time.Duration{3 * time.Second, 15 * time.Second} {
		timed, stop := context.WithTimeout(ctx, patience)
		found, foldErr := outline.Fold(timed, shape, outline.Options{})
		stop()
		if err = foldErr; err == nil {
			return kind.Edited{Design: kind.Design(styles.StartingAt(found.Key))}, nil
		}
	}
	return kind.Edited{}, fmt.Errorf("%w. Try an outline with fewer corners, or shorter arms", err)
}
