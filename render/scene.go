package render

import (
	"image/color"
	"math"
	"math/cmplx"
	"slices"
	"time"

	"github.com/stumper/stumper/internal/planar"
)

// Picture is a row of square panels over a caption.
type Picture struct {
	Title, Caption string
	Panels         []Panel
	// Font, if set, has the letters of the title and the caption that the built-in fonts lack.
	Font *Font
}

// Frame is a picture of an animation, and how long it stays.
type Frame struct {
	Picture Picture
	Shown   time.Duration
}

// Panel is scaled to fit its square, with y upwards. Later shapes cover earlier ones.
type Panel struct {
	Label  string
	Shapes []Shape
	// Marks lie over the shapes, and take no room of their own.
	Marks []Mark
	// Image, if set, fills the square. Lines are shown from its top left, in letters of one width.
	Image *Image
	Lines []string
}

// Turned returns the panel turned about the origin by a unit vector.
func (p Panel) Turned(by complex128) Panel {
	p.Shapes, p.Marks = slices.Clone(p.Shapes), slices.Clone(p.Marks)
	for i := range p.Shapes {
		p.Shapes[i].Rings = planar.Turned(p.Shapes[i].Rings, by)
	}
	for i := range p.Marks {
		p.Marks[i].At *= by
	}
	return p
}

// Mark is a few letters, centred on a point of a panel. One too small to read is not drawn.
type Mark struct {
	Text string
	At   complex128
	// Size is that of the font, in the panel's own units.
	Size float64
}

// Shape is some rings, filled by the even-odd rule. A ring of two points is a line.
// A colour that is left zero is not drawn.
type Shape struct {
	Rings        [][]complex128
	Fill, Stroke color.NRGBA
	// Width is that of the stroke, in pixels of a full-sized panel.
	Width float64
}

// The palette.
var (
	Ink     = color.NRGBA{0x1f, 0x2a, 0x3a, 0xff}
	Hint    = color.NRGBA{0x1f, 0x2a, 0x3a, 0xa8}
	Faint   = color.NRGBA{0x1f, 0x2a, 0x3a, 0x30}
	Pale    = color.NRGBA{0xec, 0xec, 0xec, 0xff}
	Paper   = color.NRGBA{0xf8, 0xd2, 0x9a, 0xff}
	Thick   = color.NRGBA{0xb8, 0x3a, 0x2c, 0xff}
	Front   = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	Back    = color.NRGBA{0xc9, 0xdc, 0xea, 0xff}
	Missing = color.NRGBA{0x2b, 0x7b, 0xd6, 0xff}
	Extra   = color.NRGBA{0xe0, 0x45, 0x2f, 0xff}
)

// Blend returns the colour that lies the share t of the way from a to b.
func Blend(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(math.Round(float64(x) + t*(float64(y)-float64(x)))) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Translucent returns a colour through which overlaps show.
func Translucent(c color.NRGBA) color.NRGBA {
	c.A = 0x90
	return c
}

// Hue returns a soft colour for piece i. Near numbers get far hues, and none is red, which marks faults.
func Hue(i int) color.NRGBA {
	const golden, orange, purple = 0.618034, 0.7, 5.3 // red is at the angle 0
	_, share := math.Modf(0.62 + golden*float64(i))
	angle := orange + share*(purple-orange)
	light := 190 + 14*float64(i%3-1)
	channel := func(phase float64) uint8 { return uint8(light + 48*math.Cos(angle+phase)) }
	return color.NRGBA{channel(0), channel(-2.1), channel(2.1), 0xff}
}

// Box returns the ring of a rectangle.
func Box(x, y, width, height float64) []complex128 {
	return []complex128{complex(x, y), complex(x+width, y), complex(x+width, y+height), complex(x, y+height)}
}

// Disc returns a ring that looks round at the size of a dot.
func Disc(middle complex128, radius float64) []complex128 {
	const corners = 16
	ring := make([]complex128, corners)
	for i := range ring {
		ring[i] = middle + cmplx.Rect(radius, 2*math.Pi*float64(i)/corners)
	}
	return ring
}
