package tetromino

import (
	"context"
	"fmt"
	"image/color"
	"strings"

	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/kind/internal/own"
	"github.com/stumper/stumper/render"
)

const (
	// maxDrawn is the most cells drawn across a panel. A larger grid is sampled.
	maxDrawn = 480
	// maxOutlined is the most cells across at which pieces get outlines.
	maxOutlined = 100
)

// Draw shows the region, and beside it the answer's tiling. The first panel marks
// the cells that an answer gets wrong.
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
	if !answered {
		return render.Picture{Panels: []render.Panel{region}}
	}
	if !own.Verdict(p, answer).Exact {
		region.Label = "blue is missed, red is covered outside the region"
	}
	tiling := p.paint("tiling, a colour for each shape", func(i int) color.NRGBA {
		if c.shapes[i] == 0 {
			return color.NRGBA{}
		}
		return render.Hue(int(c.shapes[i]))
	})
	if across := max(p.Width, p.Height); across <= maxOutlined {
		tiling.Shapes = append(tiling.Shapes, render.Shape{
			Rings: p.borders(c), Stroke: render.Ink, Width: min(1.6, 36/float64(across)),
		})
	}
	return render.Picture{Panels: []render.Panel{region, tiling}}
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
	shapes, shapeOf := []render.Shape{{Rings: p.Frame().Rings, Fill: render.Front}}, map[color.NRGBA]int{}
	for y := 0; y < p.Height; y += step {
		for x := 0; x < p.Width; {
			start, colour := x, colourOf(y*p.Width+x)
			for x < p.Width && colourOf(y*p.Width+x) == colour {
				x += step
			}
			if shapeOf[colour] == 0 {
				shapeOf[colour], shapes = len(shapes), append(shapes, render.Shape{Fill: colour})
			}
			s, height := &shapes[shapeOf[colour]], min(step, p.Height-y)
			left, bottom, width := float64(start), float64(p.Height-y-height), float64(min(x, p.Width)-start)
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
