// Package ants simulates the game of the ICFP Contest 2004, in which two colonies of
// finite-state ants compete for food. It has no key and no exact answer, and so is no kind.Kind.
package ants

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// Limits on what is read.
const (
	maxSide = 250
	// FileLimit is for a world, a brain or a source.
	FileLimit = 8 << 20
)

// Terrain is what a cell starts as. A digit from 1 to 9 is that much food.
type Terrain byte

// The terrains that are not food.
const (
	Rock      Terrain = '#'
	Clear     Terrain = '.'
	RedHill   Terrain = '+'
	BlackHill Terrain = '-'
)

// food returns how much a cell starts with.
func (t Terrain) food() int {
	if t < '1' || t > '9' {
		return 0
	}
	return int(t - '0')
}

// World is a grid of hexagons, whose odd rows lie half a cell to the right.
type World struct {
	Width, Height int
	// Cells runs row by row, from the top.
	Cells []Terrain
}

// lines takes all three line endings, as the contest did.
func lines(content string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n")
}

// ReadWorld reads the contest's format. The spaces between cells may be left out.
func ReadWorld(content string) (World, error) {
	var w World
	var sides []int
	number := 0
	for i, line := range lines(content) {
		words := strings.Fields(line)
		if len(words) > 0 {
			number = i + 1
		}
		for ; len(sides) < 2 && len(words) > 0; words = words[1:] {
			n, err := strconv.Atoi(words[0])
			if err != nil || n < 1 || n > maxSide {
				return World{}, text.Expected(number, fmt.Sprintf("a width and a height, from 1 to %d", maxSide), words[0])
			}
			sides = append(sides, n)
			w.Width, w.Height = sides[0], n
		}
		if len(words) > 0 {
			if err := w.readRow(number, strings.Join(words, "")); err != nil {
				return World{}, err
			}
		}
	}
	if len(sides) < 2 {
		return World{}, text.Expected(number+1, "a width and a height", "")
	}
	if rows := len(w.Cells) / w.Width; rows < w.Height {
		return World{}, text.Expected(number+1, fmt.Sprintf("row %d of %d", rows+1, w.Height), "")
	}
	return w, nil
}

func (w *World) readRow(number int, row string) error {
	if len(w.Cells) == w.Width*w.Height {
		return fmt.Errorf("line %d: the world has more than its %d rows", number, w.Height)
	}
	for _, mark := range row {
		if !strings.ContainsRune(terrains, mark) {
			return text.Expected(number, "a cell, as one of "+terrains, string(mark))
		}
		w.Cells = append(w.Cells, Terrain(mark))
	}
	if len(row) != w.Width {
		return fmt.Errorf("line %d: expected %d cells, found %d", number, w.Width, len(row))
	}
	return nil
}

const terrains = "#.+-123456789"

// Validate holds a world that was built by hand to the rules of a file.
func (w World) Validate() error {
	if min(w.Width, w.Height) < 1 || max(w.Width, w.Height) > maxSide || len(w.Cells) != w.Width*w.Height {
		return fmt.Errorf("a world needs sides from 1 to %d, and a terrain for each cell", maxSide)
	}
	for i, t := range w.Cells {
		if !strings.ContainsRune(terrains, rune(t)) {
			return fmt.Errorf("cell %d has no terrain", i)
		}
	}
	return nil
}

func (w World) String() string {
	out := fmt.Appendf(nil, "%d\n%d", w.Width, w.Height)
	for i, t := range w.Cells {
		x, y := i%max(w.Width, 1), i/max(w.Width, 1)
		if x == 0 {
			out = append(out, '\n')
		}
		if x > 0 || y%2 == 1 {
			out = append(out, ' ')
		}
		out = append(out, byte(t))
	}
	return string(out) + "\n"
}
