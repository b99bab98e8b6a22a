package foldfile

import (
	"math"
	"strconv"
	"strings"

	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/text"
)

// A .cp file, as ORIPA and Oriedita write it, has a line for each segment: its type, and two points with y downwards.
const cpWords = 5

// isCP looks at the first line. Every text of the contest has a comma, and this format has none.
func isCP(content string) bool {
	for line := range text.Lines(content) {
		_, err := strconv.ParseFloat(line.Words[len(line.Words)-1], 64)
		_, typeErr := strconv.Atoi(line.Words[0])
		return len(line.Words) == cpWords && err == nil && typeErr == nil && !strings.Contains(content, ",")
	}
	return false
}

// readCP takes any type but 1 to 3 as a guide line, which is not folded.
func readCP(content string) (f frame, err error) {
	const want = "a type (1 border, 2 mountain, 3 valley) and two points"
	signs := map[float64]layers.Sign{1: layers.Border, 2: layers.Mountain, 3: layers.Valley}
	vertices := map[[2]float64]*int{}
	vertexAt := func(x, y float64) *int {
		const grain = 1e9 // one point may be written with other last digits
		key := [2]float64{math.Round(x * grain), math.Round(y * grain)}
		if vertices[key] == nil {
			vertices[key] = new(len(f.Coordinates))
			f.Coordinates = append(f.Coordinates, []*float64{new(x), new(-y)})
		}
		return vertices[key]
	}
	for line := range text.Lines(content) {
		if len(line.Words) != cpWords {
			return f, line.Expected(want)
		} else if len(f.Edges) == maxEdges {
			return f, tooManyEdges()
		}
		var n [cpWords]float64
		for i, word := range line.Words {
			if n[i], err = strconv.ParseFloat(word, 64); err != nil || math.IsNaN(n[i]) || math.IsInf(n[i], 0) {
				return f, line.Expected(want)
			}
		}
		if sign, isDrawn := signs[n[0]]; isDrawn {
			f.Edges = append(f.Edges, []*int{vertexAt(n[1], n[2]), vertexAt(n[3], n[4])})
			f.Assignments = append(f.Assignments, sign)
		}
	}
	if f.Edges == nil {
		return f, text.Expected(1, want, "")
	}
	return f, nil
}
