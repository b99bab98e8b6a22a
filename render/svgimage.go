package render

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/fogleman/gg"
	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

// parseSVG takes any SVG for pages. A PNG gets its shapes from a library, and its plain labels from labelsOf.
func parseSVG(data []byte) (_ *Image, err error) {
	root := regexp.MustCompile(`<svg\b[^>]*>`).FindIndex(data)
	if root == nil {
		return nil, errors.New("it is neither an SVG nor a PNG")
	}
	if tag := data[root[0]:root[1]]; !bytes.Contains(tag, []byte("xmlns=")) { // a browser shows nothing without it
		data = bytes.Replace(data, []byte("<svg"), []byte(`<svg xmlns="http://www.w3.org/2000/svg"`), 1)
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the SVG cannot be read: %v", cause)
		}
	}()
	withoutShares := regexp.MustCompile(`\s(width|height)=["'][\d.]+%["']`).ReplaceAll(data, nil)
	withWidth := bytes.Replace(withoutShares, []byte("<svg"), []byte(`<svg stroke-width="1"`), 1) // the library's is 2
	icon, err := oksvg.ReadIconStream(bytes.NewReader(withWidth))
	if err != nil {
		return nil, fmt.Errorf("the SVG cannot be read: %w", err)
	}
	if icon.ViewBox.W <= 0 || icon.ViewBox.H <= 0 {
		return nil, errors.New("the SVG needs a viewBox, or a width and a height")
	}
	labels := labelsOf(data)
	return &Image{data, "image/svg+xml", func(side int) image.Image { return rasterize(icon, labels, side) }}, nil
}

func rasterize(icon *oksvg.SvgIcon, labels []label, side int) (pixels image.Image) {
	box := icon.ViewBox
	canvas := image.NewRGBA(fitted(box.W, box.H, side))
	pixels = canvas
	defer func() { _ = recover() }() // the library panics on some paths, and what it has drawn is still of use
	size, scale := canvas.Bounds().Size(), float64(side)/max(box.W, box.H)
	dasher := rasterx.NewDasher(size.X, size.Y, rasterx.NewScannerGV(size.X, size.Y, canvas, canvas.Bounds()))
	place := rasterx.Identity.Scale(scale, scale).Translate(-box.X, -box.Y)
	for _, path := range icon.SVGPaths {
		path.LineWidth *= scale
		path.DrawTransformed(dasher, 1, place)
	}
	pen := gg.NewContextForRGBA(canvas)
	for _, l := range labels {
		pen.SetFontFace(textStyle{size: min(l.size*scale, float64(side))}.face())
		pen.SetColor(l.color)
		x, y := place.Transform(l.x, l.y)
		pen.DrawStringAnchored(l.words, x, y, l.anchor, 0)
	}
	return canvas
}

// label is a text element. Its anchor is the share of its width that lies left of x.
type label struct {
	words              string
	x, y, size, anchor float64
	color              color.Color
}

// labelsOf lists the text elements that no transform moves, with the attributes that they have or inherit.
func labelsOf(svg []byte) (labels []label) {
	const most = 5000
	open := []map[string]string{{"font-size": "16", "fill": "black"}}
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for token, err := decoder.Token(); err == nil && len(labels) < most; token, err = decoder.Token() {
		switch token := token.(type) {
		case xml.StartElement:
			attributes := maps.Clone(open[len(open)-1])
			for _, a := range token.Attr {
				attributes[a.Name.Local] = a.Value
			}
			for rule := range strings.SplitSeq(attributes["style"], ";") {
				name, value, _ := strings.Cut(rule, ":")
				attributes[strings.TrimSpace(name)] = strings.TrimSpace(value)
			}
			attributes["style"], attributes["element"] = "", token.Name.Local
			open = append(open, attributes)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if at := open[len(open)-1]; at["element"] == "text" && at["transform"] == "" {
				labels = append(labels, labelOf(string(token), at))
			}
		}
	}
	return labels
}

func labelOf(words string, attributes map[string]string) label {
	number := func(name string) float64 {
		x, _ := strconv.ParseFloat(strings.TrimSuffix(attributes[name], "px"), 64) // what is missing is 0
		return x
	}
	fill, _ := oksvg.ParseSVGColor(attributes["fill"]) // what cannot be read is black
	l := label{
		words: OneLine(words), x: number("x"), y: number("y"), size: number("font-size"),
		anchor: map[string]float64{"middle": 0.5, "end": 1}[attributes["text-anchor"]],
		color:  cmp.Or[color.Color](fill, color.Black),
	}
	if baseline := attributes["dominant-baseline"]; baseline == "middle" || baseline == "central" {
		l.y += 0.35 * l.size
	}
	return l
}
