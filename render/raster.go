package render

import (
	"image/png"
	"io"

	"github.com/fogleman/gg"
)

// raster is a canvas of pixels.
type raster struct{ *gg.Context }

func newRaster(width, height float64) raster {
	r := raster{gg.NewContext(int(width), int(height))}
	r.SetColor(background)
	r.Clear()
	r.SetFillRuleEvenOdd()
	return r
}

func (r raster) shape(s Shape) {
	if s.Fill.A > 0 {
		r.trace(s.Rings)
		r.SetColor(s.Fill)
		r.Fill()
	}
	if s.Stroke.A > 0 {
		r.stroke(s)
	}
}

// stroke draws edges apart, as gg draws spikes at very sharp joins. The time of one stroke
// grows with the square of its edges, so it takes them in batches.
func (r raster) stroke(s Shape) {
	const batch = 32
	r.SetColor(s.Stroke)
	r.SetLineWidth(s.Width)
	edges := 0
	for _, ring := range s.Rings {
		for i, p := range ring {
			if isLineBack := len(ring) <= 2 && i > 0; isLineBack {
				continue
			}
			q := ring[(i+1)%len(ring)]
			r.DrawLine(real(p), imag(p), real(q), imag(q))
			edges++
			if edges%batch == 0 {
				r.Stroke()
			}
		}
	}
	r.Stroke()
}

func (r raster) trace(rings [][]complex128) {
	for _, ring := range rings {
		r.NewSubPath()
		for _, p := range ring {
			r.LineTo(real(p), imag(p))
		}
		r.ClosePath()
	}
}

func (r raster) text(s string, at complex128, style textStyle) {
	r.SetFontFace(style.face())
	r.SetColor(style.color)
	if style.centred {
		width, _ := r.MeasureString(s)
		at -= complex(width/2, 0)
	}
	r.DrawString(s, real(at), imag(at))
}

func (r raster) image(i *Image, corner complex128, side float64) {
	pixels := i.pixels(int(side))
	size := pixels.Bounds().Size()
	r.DrawImage(pixels, int(real(corner))+(int(side)-size.X)/2, int(imag(corner))+(int(side)-size.Y)/2)
}

func (r raster) encode(w io.Writer) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, r.Image())
}
