package render

import (
	"errors"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/gif"
	"io"
	"time"
)

// WriteGIF draws an animation that loops. The first frame sets its size.
func WriteGIF(w io.Writer, frames []Frame) error {
	if len(frames) == 0 {
		return errors.New("an animation needs a frame")
	}
	palette := animationPalette()
	nearest := map[color.RGBA]uint8{}
	width, height := measure(frames[0].Picture)
	var out gif.GIF
	for _, frame := range frames {
		r := newRaster(width, height)
		draw(r, frame.Picture)
		full := image.NewRGBA(r.Image().Bounds())
		imagedraw.Draw(full, full.Rect, r.Image(), image.Point{}, imagedraw.Src)
		indexed := image.NewPaletted(full.Rect, palette)
		for i := range indexed.Pix {
			c := color.RGBA{full.Pix[4*i], full.Pix[4*i+1], full.Pix[4*i+2], 0xff}
			index, known := nearest[c]
			if !known {
				index = uint8(palette.Index(c))
				nearest[c] = index
			}
			indexed.Pix[i] = index
		}
		out.Image = append(out.Image, indexed)
		out.Delay = append(out.Delay, int(frame.Shown/(10*time.Millisecond)))
	}
	return gif.EncodeAll(w, &out)
}

// animationPalette holds each colour of paper, and its blends with ink for smooth edges.
func animationPalette() color.Palette {
	var palette color.Palette
	for _, base := range []color.NRGBA{background, Front, Back, Paper} {
		for step := range 24 {
			palette = append(palette, Blend(base, Ink, float64(step)/23))
		}
	}
	for step := range 32 {
		palette = append(palette, Blend(Paper, Thick, float64(step)/31))
	}
	return palette
}
