package render

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

var fonts = sync.OnceValues(func() (regular, bold *opentype.Font) {
	regular, _ = opentype.Parse(goregular.TTF) // the Go fonts are compiled in, and parse
	bold, _ = opentype.Parse(gobold.TTF)
	return regular, bold
})

var monoFont = sync.OnceValue(func() *opentype.Font {
	mono, _ := opentype.Parse(gomono.TTF)
	return mono
})

// Font is a font of the user's, for the letters that the built-in ones lack.
type Font struct {
	// Data is the content of its file.
	Data   []byte
	parsed *opentype.Font
}

// ParseFont reads a TrueType or OpenType font, or the first of a collection.
func ParseFont(data []byte) (*Font, error) {
	collection, err := opentype.ParseCollectionReaderAt(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	parsed, err := collection.Font(0)
	return &Font{data, parsed}, err
}

func hasLetter(f *opentype.Font, letter rune) bool {
	glyph, _ := f.GlyphIndex(nil, letter) // an error is no glyph
	return glyph != 0
}

// IsBuiltIn reports whether the built-in fonts have a letter.
func IsBuiltIn(letter rune) bool {
	regular, _ := fonts()
	return hasLetter(regular, letter)
}

// OneLine returns a text as it is drawn: composed, on one line, and without the characters that never show.
func OneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, strings.Join(strings.Fields(norm.NFC.String(s)), " "))
}

// Check returns an error that names the letters of some texts which neither this font nor
// the built-in ones have. The font may be nil.
func (f *Font) Check(texts ...string) error {
	var missing []rune
	for _, letter := range OneLine(strings.Join(texts, " ")) {
		isDrawn := IsBuiltIn(letter) || f != nil && f.parsed != nil && hasLetter(f.parsed, letter)
		if !isDrawn && !slices.Contains(missing, letter) {
			missing = append(missing, letter)
		}
	}
	if missing == nil {
		return nil
	}
	return setting.Errorf("no font has the letters %s: set {font} to a TrueType file that does",
		text.Clip(string(missing), 40))
}

// face returns a new face each time, as one is not safe to share between goroutines.
func (s textStyle) face() font.Face {
	chosen, bold := fonts()
	if s.bold {
		chosen = bold
	} else if s.mono {
		chosen = monoFont()
	}
	options := &opentype.FaceOptions{Size: s.size, DPI: 72}
	face, _ := opentype.NewFace(chosen, options) // it never fails
	if s.font == nil || s.font.parsed == nil {
		return face
	}
	extra, _ := opentype.NewFace(s.font.parsed, options)
	return fallbackFace{face, extra}
}

// fallbackFace takes the letters that the built-in face lacks from another.
type fallbackFace struct {
	font.Face
	extra font.Face
}

func (f fallbackFace) of(letter rune) font.Face {
	if IsBuiltIn(letter) {
		return f.Face
	}
	return f.extra
}

func (f fallbackFace) Glyph(dot fixed.Point26_6, r rune,
) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	return f.of(r).Glyph(dot, r)
}

func (f fallbackFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) { return f.of(r).GlyphAdvance(r) }

// write draws a line of text, shortened to the given width if need be.
func write(c canvas, s string, at complex128, width float64, style textStyle) {
	letters := []rune(OneLine(s))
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
