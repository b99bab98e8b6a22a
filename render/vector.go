package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
)

// vector is a canvas that writes SVG.
type vector struct{ bytes.Buffer }

func newVector(width, height float64) *vector {
	v := &vector{}
	fmt.Fprintf(v, `<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" `+
		`fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round" font-family="Go, system-ui, sans-serif">`+"\n",
		width, height)
	fmt.Fprintf(v, `<rect width="100%%" height="100%%" %s/>`+"\n", paint("fill", background))
	return v
}

func paint(attribute string, c color.NRGBA) string {
	switch c.A {
	case 0:
		return attribute + `="none"`
	case 0xff:
		return fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	}
	return fmt.Sprintf(`%s="#%02x%02x%02x" %[1]s-opacity="%.2[5]f"`, attribute, c.R, c.G, c.B, float64(c.A)/255)
}

func (v *vector) shape(s Shape) {
	if s.Fill.A == 0 && s.Stroke.A == 0 || len(s.Rings) == 0 {
		return
	}
	fmt.Fprintf(v, `<path %s %s stroke-width="%.2f" d="`, paint("fill", s.Fill), paint("stroke", s.Stroke), s.Width)
	for _, ring := range s.Rings {
		command := 'M'
		for _, p := range ring {
			v.WriteRune(command)
			v.number(real(p))
			v.WriteByte(' ')
			v.number(imag(p))
			command = 'L'
		}
		if len(ring) > 2 {
			v.WriteByte('Z')
		}
	}
	v.WriteString("\"/>\n")
}

// number writes hundredths of a pixel. It is several times faster than formatting a float.
func (v *vector) number(x float64) {
	hundredths := int64(math.Round(x * 100))
	if hundredths < 0 {
		v.WriteByte('-')
		hundredths = -hundredths
	}
	digits := strconv.AppendInt(v.AvailableBuffer(), hundredths/100, 10)
	if part := hundredths % 100; part != 0 {
		digits = append(digits, '.', byte('0'+part/10), byte('0'+part%10))
	}
	v.Write(digits)
}

func (v *vector) text(s string, at complex128, style textStyle) {
	fmt.Fprintf(v, `<text x="%.1f" y="%.1f" font-size="%.1f" %s`, real(at), imag(at), style.size,
		paint("fill", style.color))
	if style.bold {
		v.WriteString(` font-weight="bold"`)
	}
	if style.mono {
		v.WriteString(` font-family="Go Mono, monospace" xml:space="preserve"`)
	}
	if style.centred {
		v.WriteString(` text-anchor="middle"`)
	}
	v.WriteByte('>')
	_ = xml.EscapeText(v, []byte(s)) // a buffer takes every write
	v.WriteString("</text>\n")
}

// image embeds a user's SVG as an image, in which no script runs and nothing is fetched.
func (v *vector) image(i *Image, corner complex128, side float64) {
	fmt.Fprintf(v, `<image x="%g" y="%g" width="%g" height="%[3]g" href="data:%s;base64,%s"/>`+"\n",
		real(corner), imag(corner), side, i.mediaType, base64.StdEncoding.EncodeToString(i.data))
}

func (v *vector) encode(w io.Writer) error {
	v.WriteString("</svg>\n")
	_, err := v.WriteTo(w)
	return err
}
