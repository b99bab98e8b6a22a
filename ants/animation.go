package ants

import (
	"errors"
	"image"
	"image/gif"
	"io"
	"slices"
)

// MaxFrames bounds an animation, each of whose frames takes most of a megabyte until it is written.
const MaxFrames = 501

// Animation is an animation of a match. Its zero value has no frame.
type Animation struct {
	gif  gif.GIF
	last []uint8
}

// Add takes a picture of a Painter, and keeps only what has changed.
func (f *Animation) Add(frame *image.Paletted) {
	const hundredths = 12
	if frame == nil {
		return
	}
	whole := slices.Clone(frame.Pix)
	for i, before := range f.last[:min(len(f.last), len(whole))] {
		if whole[i] == before {
			frame.Pix[i] = unchangedInk
		}
	}
	f.gif.Image = append(f.gif.Image, frame)
	f.gif.Delay = append(f.gif.Delay, hundredths)
	f.last = whole
}

// Write writes a GIF that loops, and rests on its last frame.
func (f *Animation) Write(w io.Writer) error {
	const lastHundredths = 300
	if len(f.gif.Image) == 0 {
		return errors.New("a film needs a frame")
	}
	f.gif.Delay[len(f.gif.Delay)-1] = lastHundredths
	return gif.EncodeAll(w, &f.gif)
}
