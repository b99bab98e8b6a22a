// Package view prepares a kind's pictures and rules for web pages.
package view

import (
	"encoding/base64"
	"io"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// View is a picture whose words are apart, so that a page can set them in letters of any size.
type View struct {
	// Source is the address of an SVG that has the panels in a row, and Labels has one for each.
	Source string   `json:"src"`
	Labels []string `json:"labels"`
}

// Of returns the view of a picture, without its Source, and the SVG for that.
func Of(p render.Picture) (View, []byte, error) {
	v, bare := View{Labels: []string{}}, render.Picture{Panels: slices.Clone(p.Panels)}
	for i, panel := range p.Panels {
		v.Labels, bare.Panels[i].Label = append(v.Labels, panel.Label), ""
	}
	svg, err := files.Bytes(func(w io.Writer) error { return render.Write(w, render.SVG, bare) })
	return v, svg, err
}

// Inline returns a view that holds its SVG.
func Inline(p render.Picture) (View, error) {
	v, svg, err := Of(p)
	v.Source = "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
	return v, err
}

// OfAnswer returns an inline view of an answer, or of what is wrong with it. It returns false if
// there is nothing to show.
func OfAnswer(p kind.Problem, answer string, isValid bool) (View, bool) {
	var picture render.Picture
	isDrawn := false
	if isValid {
		picture, isDrawn = p.Draw(answer), true
	} else if drawer, ok := p.(kind.InvalidDrawer); ok {
		picture, isDrawn = drawer.DrawInvalid(answer)
	}
	if !isDrawn || len(picture.Panels) == 0 {
		return View{}, false
	}
	v, err := Inline(picture)
	return v, err == nil
}

// Zoom returns how much the first panel can be enlarged about its middle. It is above 1 where
// unseen shapes keep that panel at the scale of another.
func Zoom(p render.Picture) float64 {
	if len(p.Panels) == 0 {
		return 1
	}
	var all, seen [][]complex128
	for _, s := range p.Panels[0].Shapes {
		all = append(all, s.Rings...)
		if s.Fill.A > 0 || s.Stroke.A > 0 {
			seen = append(seen, s.Rings...)
		}
	}
	low, high := planar.Bounds(all...)
	seenLow, seenHigh := planar.Bounds(seen...)
	middle := (low + high) / 2
	longer := func(d complex128) float64 { return max(real(d), imag(d)) }
	if zoom := longer(high-middle) / max(longer(seenHigh-middle), longer(middle-seenLow)); zoom > 1 && zoom < 100 {
		return zoom
	}
	return 1
}
