// Package examples holds the files that stumper example prints.
package examples

import _ "embed"

var (
	//go:embed starters/box.py
	box string
	//go:embed starters/tetromino.py
	tetromino string
	//go:embed starters/origami.py
	origami string
	//go:embed ants/forager.scm
	forager string
)

// Files returns the content of each, by its name.
func Files() map[string]string {
	return map[string]string{"box.py": box, "tetromino.py": tetromino, "origami.py": origami, "forager.scm": forager}
}
