package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"

	xdraw "golang.org/x/image/draw"
)

// Image is a picture that another program has drawn.
type Image struct {
	data      []byte
	mediaType string
	// pixels draws it so that its longer side has some length.
	pixels func(side int) image.Image
}

// ParseImage reads a PNG or an SVG.
func ParseImage(data []byte) (*Image, error) {
	if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return parseSVG(data)
	}
	decoded, err := decodePNG(data)
	if err != nil {
		return nil, err
	}
	return &Image{data, "image/png", func(side int) image.Image { return scaled(decoded, side) }}, nil
}

func decodePNG(data []byte) (image.Image, error) {
	const mostPixels = 25_000_000
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width*size.Height > mostPixels {
		return nil, fmt.Errorf("the picture has %d×%d pixels, and the limit is 25 million", size.Width, size.Height)
	}
	return png.Decode(bytes.NewReader(data))
}

// fitted returns the rectangle of some proportions whose longer side has some length.
func fitted(width, height float64, side int) image.Rectangle {
	scale := float64(side) / max(width, height)
	return image.Rect(0, 0, max(int(width*scale+0.5), 1), max(int(height*scale+0.5), 1))
}

// scaled keeps the pixels of a small picture sharp, as each may be a cell.
func scaled(from image.Image, side int) image.Image {
	size := from.Bounds().Size()
	to := image.NewRGBA(fitted(float64(size.X), float64(size.Y), side))
	var scaler xdraw.Scaler = xdraw.CatmullRom
	if 2*max(size.X, size.Y) <= side {
		scaler = xdraw.NearestNeighbor
	}
	scaler.Scale(to, to.Bounds(), from, from.Bounds(), xdraw.Src, nil)
	return to
}

// CutPanels returns the panels of a PNG that Write has drawn with a caption, as images without labels.
func CutPanels(data []byte) (panels []Panel, err error) {
	whole, err := decodePNG(data)
	if err != nil {
		return nil, err
	}
	size := whole.Bounds().Size()
	top := size.Y - margin - captionHeight - panelSide
	for left := margin; left+panelSide <= size.X && top >= margin; left += panelSide + margin {
		part := image.NewRGBA(image.Rect(0, 0, panelSide, panelSide))
		xdraw.Draw(part, part.Bounds(), whole, image.Pt(left, top), xdraw.Src)
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, part); err != nil {
			return nil, err
		}
		pixels := func(side int) image.Image { return scaled(part, side) }
		panels = append(panels, Panel{Image: &Image{encoded.Bytes(), "image/png", pixels}})
	}
	if panels == nil {
		return nil, errors.New("the picture has no panel")
	}
	return panels, nil
}
