package cells

import (
	"errors"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

// The tools that all sketches have.
const (
	paintTool kind.ToolName = "paint"
	eraseTool kind.ToolName = "erase"
)

// Eraser is the tool that empties cells.
func Eraser() kind.Tool {
	return kind.Tool{Name: eraseTool, Label: "Erase", Handling: kind.Drag, Hint: "Click or drag over cells to empty them."}
}

// RegionTools paint and erase cells.
func RegionTools(hint string) []kind.Tool {
	return []kind.Tool{{Name: paintTool, Label: "Paint", Handling: kind.Drag, Hint: hint}, Eraser()}
}

var growth = map[kind.ToolName]Cell{"Wider": {X: 1}, "Narrower": {X: -1}, "Taller": {Y: 1}, "Shorter": {Y: -1}}

// SizeTools move the right and the top of a board.
func SizeTools() (tools []kind.Tool) {
	for _, name := range []kind.ToolName{"Wider", "Narrower", "Taller", "Shorter"} {
		tools = append(tools, kind.Tool{Name: name, Label: string(name), Handling: kind.Button})
	}
	return tools
}

// EditRegion uses one of the RegionTools or SizeTools.
func (s Sketch) EditRegion(g kind.Gesture) (Sketch, error) {
	by, resizes := growth[g.Tool]
	switch board := (Board{s.Width + by.X, s.Height + by.Y}); {
	case g.Tool == paintTool:
		return s.With(Filled, s.Under(g.Points)), nil
	case g.Tool == eraseTool:
		return s.With(Empty, s.Under(g.Points)), nil
	case !resizes:
		return s, adapter.ErrNoTool
	case board.Area() == 0:
		return s, errors.New("the board can be no smaller")
	case max(board.Width, board.Height) > MostSketched:
		return s, ErrTooLarge
	default:
		resized := NewSketch(board)
		for i := range resized.Marks {
			resized.Marks[i] = s.At(board.Cell(i))
		}
		return resized, nil
	}
}
