package skeleton

// Box packs a bounding box on the paper into four 16-bit lanes: left, bottom, and
// the right and top counted from the far side, all rounded outwards.
type Box uint64

const (
	boxScale = 30000
	boxSpan  = boxScale + 4
	boxHigh  = 0x8000_8000_8000_8000
	boxSpans = boxSpan * 0x0001_0001_0001_0001
)

// BoxOf returns the box around two points of the paper.
func BoxOf(a, b complex128) Box {
	x0, x1 := uint64(real(a)*boxScale+2), uint64(real(b)*boxScale+2)
	y0, y1 := uint64(imag(a)*boxScale+2), uint64(imag(b)*boxScale+2)
	return Box((min(x0, x1) - 1) | (min(y0, y1)-1)<<16 | (boxSpan-max(x0, x1))<<32 | (boxSpan-max(y0, y1))<<48)
}

// Meets tests in all lanes at once that each box starts before the other ends.
func (b Box) Meets(other Box) bool {
	return (boxHigh+boxSpans-b-(other>>32|other<<32))&boxHigh == boxHigh
}
