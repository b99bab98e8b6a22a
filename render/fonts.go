package render

import (
	"image"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var fonts = sync.OnceValues(func() (regular, bold *opentype.Font) {
	regular, _ = opentype.Parse(goregular.TTF) // the Go fonts are compiled in, and parse
	bold, _ = opentype.Parse(gobold.TTF)
	return regular, bold
})

// face returns a new face each time, as one is not safe to share between goroutines.
func (s textStyle) face() font.Face {
	chosen, bold := fonts()
	if s.bold {
		chosen = bold
	}
	face, _ := opentype.NewFace(chosen, &opentype.FaceOptions{Size: s.size, DPI: 72})
	return face
}

// write draws a line of text, shortened to the given width if need be.
func write(c canvas, s string, at complex128, width float64, style textStyle) {
	letters := []rune(strings.Join(strings.Fields(s), " "))
	if len(letters) == 0 {
		return
	}
	face := style.face()
	s, letters = string(letters), letters[:min(len(letters), 400)]
	for float64(font.MeasureString(face, s).Ceil()) > width && len(letters) > 1 {
		letters = letters[:len(letters)-1]
		s = string(letters) + "…"
	}
	c.text(s, at, style)
}

// Lettering returns how much a line of text covers each pixel of a strip, for a picture that has its own palette.
func Lettering(s string, width, height int) *image.Alpha {
	const size, indent = 16, 10
	strip := image.NewAlpha(image.Rect(0, 0, max(width, 0), max(height, 0)))
	face := textStyle{size: size}.face()
	(&font.Drawer{Dst: strip, Src: image.Opaque, Face: face, Dot: fixed.P(indent, (height+size*2/3)/2)}).DrawString(s)
	return strip
}
