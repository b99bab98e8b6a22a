package tetromino

import (
	"slices"

	"github.com/stumper/stumper/kind/internal/cells"
)

// shapeCount is the number of fixed tetrominoes. They are numbered from 1.
const shapeCount = 19

// pictures draws the shapes in the order of their numbers, with a slash between rows.
var pictures = [shapeCount + 1]string{
	1: "##/##", 2: "#/#/#/#", 3: "####",
	4: "#./#./##", 5: "..#/###", 6: "##/.#/.#", 7: "###/#..",
	8: ".#/.#/##", 9: "###/..#", 10: "##/#./#.", 11: "#../###",
	12: "#./##/#.", 13: ".#./###", 14: ".#/##/.#", 15: "###/.#.",
	16: ".##/##.", 17: "#./##/.#", 18: "##./.##", 19: ".#/##/#.",
}

// shapes has each shape's cells from its first in reading order. Y is the row.
var shapes = func() (all [shapeCount + 1][4]cells.Cell) {
	for number, picture := range pictures[1:] {
		var at cells.Cell
		var shape cells.Shape
		for _, mark := range picture {
			if mark == '#' {
				shape = append(shape, at)
			}
			at.X++
			if mark == '/' {
				at = cells.Cell{Y: at.Y + 1}
			}
		}
		all[number+1] = [4]cells.Cell(shape.Plus(shape[0].Oriented(2)))
	}
	return all
}()

// orientedShape returns the number of a shape after it is turned or flipped.
func orientedShape(number, orientation int) int {
	turned := cells.Shape(shapes[number][:]).Oriented(orientation)
	return slices.Index(shapes[:], [4]cells.Cell(turned.Plus(turned[0].Oriented(2))))
}
