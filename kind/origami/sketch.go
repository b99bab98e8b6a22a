package origami

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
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
		kind.Tool{Name: foldItTool, Label: "Fold it", Handling: kind.Search, Hint: "Looking for a way to fold it"})
	painted := s.Cells(cells.Filled)
	board := s.Draw("the outline", painted.Draw(render.Shape{Fill: render.Paper, Stroke: render.Ink, Width: 2}))
	return kind.Desk{Board: board, Tools: append(tools, cells.SizeTools()...), Size: s.Size(len(painted)), Pitch: 1}, nil
}

func editSketch(ctx context.Context, d kind.Design, g kind.Gesture) (kind.Edited, error) {
	s, err := readSketch(d)
	if err != nil {
		return kind.Edited{}, err
	}
	if g.Tool == foldItTool {
		return foldSketch(ctx, s, g.Draft)
	}
	s, err = s.EditRegion(g)
	return kind.Edited{Design: kind.Design(sketchHead + s.String())}, err
}

// foldSketch waits for a first folding, and then a few seconds more for larger ones.
func foldSketch(ctx context.Context, s cells.Sketch, draft func(kind.Design)) (kind.Edited, error) {
	const forFirst, forLarger = time.Minute, 3 * time.Second
	if len(s.Cells(cells.Filled)) == 0 {
		return kind.Edited{}, errors.New("paint some cells first")
	}
	shape, err := outline.Read(s.String())
	if err != nil {
		return kind.Edited{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	timer := time.AfterFunc(forFirst, stop)
	defer timer.Stop()
	shorten := sync.OnceFunc(func() { timer.Reset(forLarger) })
	found, err := outline.Fold(ctx, shape, outline.Options{Jobs: runtime.GOMAXPROCS(0), Found: func(r outline.Result) {
		shorten()
		if draft != nil {
			draft(kind.Design(styles.StartingAt(r.Key)))
		}
	}})
	if err != nil {
		return kind.Edited{}, err
	}
	return kind.Edited{Design: kind.Design(styles.StartingAt(found.Key))}, nil
}
