package booklet

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/render"
)

// font has its size, and the distance between its lines, in millimetres.
type font struct {
	size, leading float64
	isBold        bool
}

var (
	titleFont   = font{9, 13, true}
	headingFont = font{5, 7, true}
	bodyFont    = font{3.9, 5.6, false}
	labelFont   = font{3, 4, false}
)

// ascent is from the top of a line to its baseline.
func (f font) ascent() float64 { return (f.leading + 0.7*f.size) / 2 }

// canvas draws in greys and millimetres, with y downwards.
type canvas struct {
	pdf   *fpdf.Fpdf
	extra *render.Font
}

const family, extraFamily = "Go", "Extra"

func newCanvas(page complex128, title string) *canvas {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: real(page), Ht: imag(page)}})
	pdf.AddUTF8FontFromBytes(family, "", goregular.TTF)
	pdf.AddUTF8FontFromBytes(family, "B", gobold.TTF)
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetCellMargin(0)
	pdf.SetLineCapStyle("round")
	pdf.SetLineJoinStyle("round")
	// One corpus gives the same bytes every time.
	pdf.SetCatalogSort(true)
	pdf.SetCreationDate(time.Unix(0, 0).UTC())
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	pdf.SetCreator("Stumper "+version.Current, false)
	pdf.SetTitle(render.OneLine(title), true)
	return &canvas{pdf: pdf}
}

// addFont takes the letters that the built-in font lacks from the user's, which may be nil.
func (p *canvas) addFont(f *render.Font) error {
	const trueType = "\x00\x01\x00\x00"
	if p.extra = f; f == nil {
		return nil
	}
	if !bytes.HasPrefix(f.Data, []byte(trueType)) {
		return setting.Errorf("a PDF needs a single TrueType font, as in a .ttf file: set {font} to one")
	}
	p.pdf.AddUTF8FontFromBytes(extraFamily, "", f.Data)
	return p.pdf.Error()
}

// printable makes one line. A letter that no font has fails the whole PDF.
func (p *canvas) printable(s string) string {
	err := p.extra.Check(s)
	if wide := strings.IndexFunc(s, func(r rune) bool { return r > math.MaxUint16 }); wide >= 0 {
		err = fmt.Errorf("a PDF cannot have the letter %.1s", s[wide:])
	}
	if err != nil {
		p.pdf.SetError(err)
		return "?"
	}
	return render.OneLine(s)
}

// eachRun cuts a line into runs of letters that share a font, and calls visit with that font in use.
func (p *canvas) eachRun(s string, f font, visit func(run string)) {
	for s = p.printable(s); s != ""; {
		first, _ := utf8.DecodeRuneInString(s)
		end := strings.IndexFunc(s, func(r rune) bool { return render.IsBuiltIn(r) != render.IsBuiltIn(first) })
		if end < 0 {
			end = len(s)
		}
		p.use(f, s[:end])
		visit(s[:end])
		s = s[end:]
	}
}

// use chooses the font for a text.
func (p *canvas) use(f font, s string) {
	name, weight := family, ""
	if strings.ContainsFunc(s, func(r rune) bool { return !render.IsBuiltIn(r) }) {
		name = extraFamily
	} else if f.isBold {
		weight = "B"
	}
	p.pdf.SetFont(name, weight, p.pdf.UnitToPointConvert(f.size))
}

func (p *canvas) measure(s string, f font) (width float64) {
	p.eachRun(s, f, func(run string) { width += p.pdf.GetStringWidth(run) })
	return width
}

func (p *canvas) lines(s string, width float64, f font) []string {
	s = p.printable(s)
	p.use(f, s)
	return p.pdf.SplitText(s, width)
}

func (p *canvas) clipped(s string, width float64, f font) string {
	if p.measure(s, f) <= width {
		return s
	}
	return p.lines(s, width-f.size, f)[0] + "…"
}

// text starts its baseline at the given point.
func (p *canvas) text(s string, at complex128, f font) {
	p.eachRun(s, f, func(run string) {
		p.pdf.Text(real(at), imag(at), run)
		at += complex(p.pdf.GetStringWidth(run), 0)
	})
}

// grey returns how light a colour looks on white paper, three times over.
func grey(c color.NRGBA) (r, g, b int) {
	onWhite := render.Blend(render.Front, color.NRGBA{c.R, c.G, c.B, 0xff}, float64(c.A)/0xff)
	light := int(color.GrayModel.Convert(onWhite).(color.Gray).Y)
	return light, light, light
}

func (p *canvas) draw(t tile, middle complex128) {
	low, high := bounds(t.Panel)
	place := func(at complex128) complex128 {
		at = planar.Scale(at-(low+high)/2, t.scale)
		return middle + complex(real(at), -imag(at))
	}
	for _, s := range t.Shapes {
		if s.Fill.A > 0 && len(s.Rings) > 0 {
			p.pdf.SetFillColor(grey(s.Fill))
			p.trace(s.Rings, place, "F*")
		}
		if s.Stroke.A > 0 && len(s.Rings) > 0 {
			p.pdf.SetDrawColor(grey(s.Stroke))
			p.pdf.SetLineWidth(s.Width * t.weight)
			p.trace(s.Rings, place, "D")
		}
	}
	for _, m := range t.Marks {
		const leastSize, mostSize, drop = 1.5, 5, 0.35 // a digit is 0.7 of its font's size high
		if f := (font{size: min(m.Size*t.scale, mostSize)}); f.size >= leastSize {
			p.text(m.Text, place(m.At)+complex(-p.measure(m.Text, f)/2, drop*f.size), f)
		}
	}
}

func (p *canvas) trace(rings [][]complex128, place func(complex128) complex128, style string) {
	for _, ring := range rings {
		for i, corner := range ring {
			if at := place(corner); i == 0 {
				p.pdf.MoveTo(real(at), imag(at))
			} else {
				p.pdf.LineTo(real(at), imag(at))
			}
		}
		if len(ring) > 2 {
			p.pdf.ClosePath()
		}
	}
	p.pdf.DrawPath(style)
}

// ruler has 10 cm above its line and 4 inches below.
func (p *canvas) ruler(start complex128) {
	const centimetre, inch, tick = 10, 25.4, 2
	digits := font{size: 2.4}
	p.pdf.SetDrawColor(0, 0, 0)
	p.pdf.SetLineWidth(0.15)
	left, y := real(start), imag(start)
	p.pdf.Line(left, y, left+4*inch, y)
	mark := func(count int, unit, reach float64, name string, baseline float64) {
		for i := range count + 1 {
			x, number := left+float64(i)*unit, strconv.Itoa(i)
			p.pdf.Line(x, y, x, y+reach)
			if i < count {
				p.pdf.Line(x+unit/2, y, x+unit/2, y+reach/2)
			}
			at := complex(x-p.measure(number, digits)/2, y+baseline)
			if i == count {
				number += name
			}
			p.text(number, at, digits)
		}
	}
	mark(10, centimetre, -tick, " cm", -tick-0.6)
	mark(4, inch, tick, " in", tick+digits.size)
}
