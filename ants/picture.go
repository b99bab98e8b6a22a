package ants

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/bits"
	"math/cmplx"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/render"
)

// paletteIndex is a place in the palette.
type paletteIndex = uint8

const (
	groundInk paletteIndex = iota
	seamInk
	rockInk
	redHillInk
	blackHillInk
	redInk
	blackInk
	loadInk
	// Each of these is the first of some shades.
	foodInk
	markInk = foodInk + shades
	textInk = markInk + 2*shades
	// unchangedInk is for a frame of an animation.
	unchangedInk = textInk + shades

	shades = 6
)

var (
	ground = color.NRGBA{0xfb, 0xf8, 0xf2, 0xff}
	green  = color.NRGBA{0x1c, 0x7a, 0x2e, 0xff}
)

func palette() color.Palette {
	p := color.Palette{
		ground, color.NRGBA{0xec, 0xe6, 0xd9, 0xff}, color.NRGBA{0x8c, 0x84, 0x76, 0xff},
		render.Blend(ground, render.Extra, 0.35), render.Blend(ground, render.Missing, 0.4), render.Thick, render.Ink,
		color.NRGBA{0x7d, 0xff, 0x6b, 0xff},
	}
	for _, ramp := range []struct {
		to          color.NRGBA
		least, most float64
	}{{green, 0.4, 1}, {render.Extra, 0.2, 0.7}, {render.Missing, 0.2, 0.7}, {render.Ink, 0.2, 1}} {
		for i := range shades {
			p = append(p, render.Blend(ground, ramp.to, ramp.least+(ramp.most-ramp.least)*float64(i)/(shades-1)))
		}
	}
	return append(p, color.NRGBA{})
}

// rowPitch is the distance between rows, in cells.
var rowPitch = math.Sqrt(3) / 2

// centre has y downwards.
func centre(x, y int) complex128 { return complex(float64(x)+float64(y%2)/2, float64(y)*rowPitch) }

// spot is what a pixel shows: a cell of a match, and where in that.
type spot struct {
	at     place
	offset complex64
	isSeam bool
}

// Painter draws a match as it stands, again and again.
type Painter struct {
	// Markers shows each colony's in its half of a cell, darker where there are more.
	Markers bool

	match *Match
	size  image.Point
	// spots has one for each pixel above the score. One off the world is at 0.
	spots []spot
}

// scoreHeight is in pixels.
const scoreHeight = 40

// Painter returns one for pictures about 900 pixels wide.
func (m *Match) Painter() *Painter {
	const across, largest, leastWidth = 900, 48, 520
	w := m.world
	scale := math.Min(math.Ceil(across/float64(max(w.Width, w.Height, 1))), largest)
	p := &Painter{match: m}
	p.size = image.Pt(max(int(scale*(float64(w.Width)+1.5)), leastWidth), int(scale*(float64(w.Height)*rowPitch+1.2)))
	for i := range p.size.X * p.size.Y {
		point := complex((float64(i%p.size.X)+0.5)/scale-1, (float64(i/p.size.X)+0.5)/scale-1)
		p.spots = append(p.spots, m.spotAt(point, 1/scale))
	}
	return p
}

func (m *Match) spotAt(point complex128, pixel float64) (s spot) {
	nearest, second := math.Inf(1), math.Inf(1)
	above := int(math.Floor(imag(point) / rowPitch))
	for y := above; y <= above+1; y++ {
		left := int(math.Floor(real(point) - float64(y&1)/2))
		for x := left; x <= left+1; x++ {
			offset := point - complex(float64(x)+float64(y&1)/2, float64(y)*rowPitch)
			distance := planar.Dot(offset, offset)
			second = min(second, max(distance, nearest))
			if distance >= nearest {
				continue
			}
			nearest, s = distance, spot{offset: complex64(offset)}
			if 0 <= x && x < m.world.Width && 0 <= y && y < m.world.Height {
				s.at = m.index(x, y)
			}
		}
	}
	s.isSeam = second-nearest < pixel // that is twice the distance to the cell's edge
	return s
}

// Paint draws the world over the score.
func (p *Painter) Paint() *image.Paletted {
	out := image.NewPaletted(image.Rect(0, 0, p.size.X, p.size.Y+scoreHeight), palette())
	if p.match == nil {
		return out
	}
	for i, s := range p.spots {
		if s.at != 0 {
			out.Pix[i] = p.colourOf(s)
		}
	}
	r := p.match.Result()
	score := fmt.Sprintf("round %d     red: %d food, %d ants     black: %d food, %d ants",
		p.match.round, r.RedFood, r.RedAlive, r.BlackFood, r.BlackAlive)
	letters := render.Lettering(score, p.size.X, scoreHeight)
	for i, cover := range letters.Pix {
		if shade := int(cover) * (shades + 1) / 256; shade > 0 {
			out.Pix[len(p.spots)+i] = textInk + paletteIndex(shade-1)
		}
	}
	return out
}

func (p *Painter) colourOf(s spot) paletteIndex {
	m, offset := p.match, complex128(s.offset)
	c := m.cells[s.at]
	if c&anyAnt != 0 {
		if own, isOn := antColour(m.ants[m.standing[s.at]], c&anyLaden != 0, offset); isOn {
			return own
		}
	}
	side := Colour(one(real(offset) > 0))
	switch marks := bits.OnesCount32(uint32(c & side.markers())); {
	case c&rock != 0:
		return rockInk
	case s.isSeam:
		return seamInk
	case c&food != 0 && (c&(redHill|blackHill) == 0 || planar.Abs(offset) < 0.4):
		return foodInk + paletteIndex(min(bits.Len32(uint32(m.food[s.at])), shades)-1)
	case p.Markers && marks > 0 && planar.Abs(offset) < 0.33:
		return markInk + paletteIndex(shades*int(side)+marks-1)
	case c&(redHill|blackHill) != 0:
		return redHillInk + one(c&blackHill != 0)
	}
	return groundInk
}

// facing turns each direction to the east.
var facing = [6]complex128{1, 0.5 - 0.866i, -0.5 - 0.866i, -1, -0.5 + 0.866i, 0.5 + 0.866i}

// antColour draws an arrowhead, with any load in its middle.
func antColour(a ant, isLaden bool, offset complex128) (paletteIndex, bool) {
	local := offset * facing[a.direction]
	if isLaden && planar.Abs(local+0.08) < 0.17 {
		return loadInk, true
	}
	return redInk + paletteIndex(a.colour), real(local) > -0.38 && math.Abs(imag(local)) < (0.56-real(local))*0.45
}

// Draw returns the world as a picture for a contact sheet.
func (w World) Draw() render.Picture {
	p := palette()
	inks := map[Terrain]paletteIndex{Rock: rockInk, RedHill: redInk, BlackHill: blackInk}
	shapes := make([]render.Shape, len(p))
	for i, t := range w.Cells {
		own, isDrawn := inks[t]
		if t.food() > 0 {
			own, isDrawn = foodInk+shades-2, true
		}
		if !isDrawn || w.Width < 1 {
			continue
		}
		hexagon := make([]complex128, 6)
		for k := range hexagon {
			hexagon[k] = cmplx.Conj(centre(i%w.Width, i/w.Width)) + cmplx.Rect(1/math.Sqrt(3), math.Pi*(0.5+float64(k))/3)
		}
		shapes[own].Rings, shapes[own].Fill = append(shapes[own].Rings, hexagon), p[own].(color.NRGBA)
	}
	return render.Picture{Panels: []render.Panel{{Shapes: shapes}}}
}
