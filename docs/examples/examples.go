// Package examples holds the files that stumper example prints or writes.
package examples

import (
	"embed"
	"io/fs"
)

var (
	//go:embed starters/box.py
	box string
	//go:embed starters/tetromino.py
	tetromino string
	//go:embed starters/origami.py
	origami string
	//go:embed ants/forager.scm
	forager string
	//go:embed colouring/*.py colouring/puzzle.yaml colouring/rules.md
	puzzle embed.FS
)

// Files returns the content of each single file, by its name.
func Files() map[string]string {
	return map[string]string{"box.py": box, "tetromino.py": tetromino, "origami.py": origami, "forager.scm": forager}
}

// PuzzleName is that of the puzzle whose folder Puzzle returns.
const PuzzleName = "colouring"

// Puzzle returns the folder of a whole puzzle.
func Puzzle() fs.FS {
	folder, _ := fs.Sub(puzzle, PuzzleName) // the name is valid
	return folder
}
