package tetromino

import (
	"context"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

// maxDrawn is the most cells drawn across a panel. A larger grid is sampled.
const maxDrawn = 480

// Draw shows the region, and beside it the stock or the answer's tiling. The first panel
// marks the cells that an answer gets wrong.
func (p *problem) Draw(answer string) render.Picture {
	c, _ := p.lay(context.Background(), answer)
	answered := strings.TrimSpace(answer) != ""
	region := p.paint(fmt.Sprintf("%d cells of %s%s", p.size, p.Board, p.capsLabel()), func(i int) color.NRGBA {
		switch covered := c.lines[i] != 0; {
		case answered && p.region[i] && !covered:
			return render.Missing
		case covered && !p.region[i]:
			return render.Extra
		case p.region[i]:
			return render.Blend(render.Paper, render.Thick, 0.2)
		}
		return color.NRGBA{}
	})
	region.Shapes = append(region.Shapes, p.Rules())
	if !answered {
		return render.Picture{Panels: []render.Panel{region, p.drawStock()}}
	}
	if !adapter.Verdict(p, answer).Exact {
		region.Label = "blue is missed, red is covered outside the region"
	}
	return render.Picture{Panels: []render.Panel{region, p.drawTiling(c, nil)}}
}

// DrawInvalid implements kind.InvalidDrawer.
func (p *problem) DrawInvalid(answer string) (render.Picture, bool) {
	c, isWrong := cover{make([]int32, p.Area()), make([]uint8, p.Area())}, map[int]bool{}
	var used [shapeCount + 1]int
	var outside [][]complex128
	for line := range text.Lines(answer) {
		n, err := line.Ints(3, "")
		if err != nil || n[0] < 1 || n[0] > shapeCount {
			continue
		}
		shape := n[0]
		used[shape]++
		lying := cells.Shape(shapes[shape][:]).Plus(cells.Cell{X: n[2], Y: n[1]})
		for _, at := range lying {
			const reach = 8 // a piece that is further off would leave the grid too small to see
			if !p.Has(at) && -reach <= min(at.X, at.Y) && at.X < p.Width+reach && at.Y < p.Height+reach {
				outside = append(outside, render.Box(float64(at.X), float64(p.Height-1-at.Y), 1, 1))
			}
		}
		onGrid := slices.DeleteFunc(lying, func(at cells.Cell) bool { return !p.Has(at) })
		isForbidden := len(onGrid) < len(shapes[shape]) || used[shape] > p.caps[shape]
		for _, at := range onGrid {
			i := p.Index(at)
			if isForbidden || c.lines[i] != 0 {
				isWrong[i] = true
			}
			c.lines[i], c.shapes[i] = int32(line.Number), uint8(shape)
		}
	}
	picture, tiling := p.Draw(""), p.drawTiling(c, isWrong)
	tiling.Label = "red is covered twice, or by a piece off the grid or past its cap"
	for _, cell := range outside[:min(len(outside), maxDrawn)] {
		tiling.Shapes = append(tiling.Shapes,
			render.Shape{Rings: [][]complex128{cell}, Fill: render.Translucent(render.Extra)})
	}
	picture.Panels[1] = tiling
	return picture, len(isWrong)+len(outside) > 0
}

// drawStock shows each shape over its number and its cap.
func (p *problem) drawStock() render.Panel {
	const columns, width, height, letters = 5, 5, 6, 0.9
	stock := render.Panel{Label: "the shapes by number, any of which may be used freely"}
	if capped, _ := p.countCaps(); capped > 0 {
		stock.Label = "the shapes by number, with any stock in brackets; pale ones are banned"
	}
	for shape := 1; shape <= shapeCount; shape++ {
		corner := cells.Cell{X: (shape - 1) % columns * width, Y: -(shape - 1) / columns * height}
		upright := cells.Shape(shapes[shape][:]).Oriented(6) // rows count downwards
		style := render.Shape{Fill: render.Hue(shape), Stroke: render.Ink, Width: 1.4}
		caption := strconv.Itoa(shape)
		switch most := p.caps[shape]; {
		case most == 0:
			style.Fill, style.Stroke = render.Front, render.Faint
		case most != unlimited:
			caption += " (" + strconv.Itoa(most) + ")"
		}
		stock.Shapes = append(stock.Shapes, upright.Plus(corner).Draw(style)...)
		below := complex(float64(corner.X)+float64(upright.Extent().Width)/2, float64(corner.Y)-letters)
		stock.Marks = append(stock.Marks, render.Mark{Text: caption, At: below, Size: letters})
		// An unseen line keeps room for the caption.
		stock.Shapes = append(stock.Shapes, render.Shape{Rings: [][]complex128{{below - 1.5, below + 1.5}}})
	}
	return stock
}

// drawTiling makes the cells red whose indices are wrong.
func (p *problem) drawTiling(c cover, isWrong map[int]bool) render.Panel {
	tiling := p.paint("tiling, a colour for each shape", func(i int) color.NRGBA {
		switch {
		case isWrong[i]:
			return render.Extra
		case c.shapes[i] == 0:
			return color.NRGBA{}
		}
		return render.Hue(int(c.shapes[i]))
	})
	if across := max(p.Width, p.Height); across <= cells.MostRuled {
		tiling.Shapes = append(tiling.Shapes, render.Shape{
			Rings: p.borders(c), Stroke: render.Ink, Width: min(1.6, 36/float64(across)),
		})
	}
	return tiling
}

func (p *problem) capsLabel() string {
	switch capped, forbidden := p.countCaps(); {
	case capped > forbidden:
		return fmt.Sprintf(", from a stock of %d shapes", shapeCount-forbidden)
	case forbidden > 0:
		return fmt.Sprintf(", with %d of the shapes banned", forbidden)
	}
	return ""
}

func (p *problem) countCaps() (capped, forbidden int) {
	for _, most := range p.caps[1:] {
		if most != unlimited {
			capped++
		}
		if most == 0 {
			forbidden++
		}
	}
	return capped, forbidden
}

// paint makes one shape for each colour, of runs along the rows.
func (p *problem) paint(label string, colourOf func(index int) color.NRGBA) render.Panel {
	step := (max(p.Width, p.Height) + maxDrawn - 1) / maxDrawn
	shapes := []render.Shape{{Rings: p.Frame().Rings, Fill: render.Front}}
	shapeOf := map[color.NRGBA]int{}
	for y := 0; y < p.Height; y += step {
		for x := 0; x < p.Width; {
			start, colour := x, colourOf(y*p.Width+x)
			for x < p.Width && colourOf(y*p.Width+x) == colour {
				x += step
			}
			if shapeOf[colour] == 0 {
				shapeOf[colour] = len(shapes)
				shapes = append(shapes, render.Shape{Fill: colour})
			}
			s, height := &shapes[shapeOf[colour]], min(step, p.Height-y)
			left := float64(start)
			bottom := float64(p.Height - y - height)
			width := float64(min(x, p.Width) - start)
			s.Rings = append(s.Rings, render.Box(left, bottom, width, float64(height)))
		}
	}
	return render.Panel{Label: label, Shapes: append(shapes, p.Frame())}
}

func (p *problem) borders(c cover) [][]complex128 {
	var lines [][]complex128
	for i, line := range c.lines {
		at := p.Cell(i)
		corner := complex(float64(at.X+1), float64(p.Height-at.Y-1))
		for side, next := range [2]cells.Cell{{X: at.X + 1, Y: at.Y}, {X: at.X, Y: at.Y + 1}} {
			if p.Has(next) && c.lines[p.Index(next)] != line {
				lines = append(lines, []complex128{corner, corner + [2]complex128{1i, -1}[side]})
			}
		}
	}
	return lines
}
