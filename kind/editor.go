package kind

import (
	"context"
	"math/rand/v2"

	"github.com/stumper/stumper/render"
)

// Design is a puzzle in the making, as a text that only its Editor need understand. It may
// come from a user, and be anything.
type Design string

// Editor is a kind whose puzzles can be designed by hand. Its errors are shown to the designer.
type Editor interface {
	// Blank returns a design to start from, and Open that of a puzzle. The recipe may be empty.
	Blank() Design
	Open(p Problem, key string, recipe Recipe) (Design, error)
	// Desk shows a design, finished or not.
	Desk(Design) (Desk, error)
	// Edit uses a tool. It may be asked only for a preview, and so must be quick unless the tool is a Button or a Search.
	Edit(context.Context, Design, Gesture) (Edited, error)
	// Assemble returns the puzzle of a design, or says what it lacks. Its Recipe is empty unless
	// it tells more than the key.
	Assemble(Design) (Puzzle, error)
	// Revise returns a design that is like the given one, for a search to try. It may return the same.
	Revise(Design, *rand.Rand) Design
}

// Desk is a design with the tools that suit it.
type Desk struct {
	// Board is what the tools work on. Shapes that are not seen may keep room around it.
	Board render.Panel
	// Tools starts with the one to offer first.
	Tools []Tool
	// Size tells how large the design is, in a few words.
	Size string
	// These are for the keyboard. Stops are the places that an arrow key jumps to. Pitch, if set, is the side
	// of a board's cells, by which it moves.
	Stops []complex128
	Pitch float64
}

// ToolName tells the tools of a kind apart.
type ToolName string

// Handling is how a tool is used.
type Handling string

// The handlings.
const (
	// Button acts at once, with no points.
	Button Handling = "button"
	// Search is like Button, but may take seconds. It can be stopped, and may tell the Gesture of drafts.
	Search Handling = "search"
	// Clicks gathers points until Edit says that it has enough.
	Clicks Handling = "clicks"
	// Drag gives the points of one stroke, of which there may be only one.
	Drag Handling = "drag"
)

// Tool is a way to change a design.
type Tool struct {
	Name     ToolName `json:"name"`
	Label    string   `json:"label"`
	Handling Handling `json:"handling"`
	// Hint says what to do first.
	Hint string `json:"hint"`
}

// Gesture is a use of a tool, in the coordinates of the board. Its numbers are finite.
type Gesture struct {
	Tool   ToolName
	Points []complex128
	// Reach is how far a point may be from what it is meant to hit.
	Reach float64
	// Draft, if set, is for a Search to tell of its best design so far.
	Draft func(Design)
}

// Edited is what a gesture does.
type Edited struct {
	Design Design
	// Overlay lies over the board while the gesture is made.
	Overlay []render.Shape
	// Next says what to click next. It is empty if the gesture is whole.
	Next string
}
