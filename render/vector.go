package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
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
			fmt.Fprintf(v, "%c%.2f %.2f", command, real(p), imag(p))
			command = 'L'
		}
		if len(ring) > 2 {
			v.WriteByte('Z')
		}
	}
	v.WriteString("\"/>\n")
}

func (v *vector) text(s string, at complex128, style textStyle) {
	weight := "normal"
	if style.bold {
		weight = "bold"
	}
	fmt.Fprintf(v, `<text x="%g" y="%g" font-size="%g" font-weight="%s" %s>`, real(at), imag(at), style.size, weight,
		paint("fill", style.color))
	_ = xml.EscapeText(v, []byte(s)) // a buffer takes every write
	v.WriteString("</text>\n")
}

func (v *vector) encode(w io.Writer) error {
	v.WriteString("</svg>\n")
	_, err := v.WriteTo(w)
	return err
}
