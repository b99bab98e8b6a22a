package fill

import (
	"github.com/stumper/stumper/fold/solve/internal/lattice"
)

// spot is a column and a row of the picture.
type spot struct{ x, y int }

func (s spot) plus(t spot) spot { return spot{s.x + t.x, s.y + t.y} }

// cornerOf returns which corner of its cell a vertex of a triangle is.
func cornerOf(t lattice.Triangle, c lattice.Colour) spot {
	d := t[c].Sub(t[lattice.Centre])
	return spot{int(d.X+1) / 2, int(d.Y+1) / 2}
}

// cellLayout is a layout before it is cut into bands.
type cellLayout struct {
	*lattice.Surface
	width int
	// corners has the vertex at each spot, row by row, and cells the spot of each centre.
	corners []int32
	taken   []bool
	cells   []spot
}

// layOutCells gives each cell a spot: its own if it can, or else a free one.
func layOutCells(s *lattice.Surface) *cellLayout {
	low, high := s.Faces[0].Triangle[lattice.Even], s.Places[0]
	for _, p := range s.Places {
		low = lattice.Point{X: min(low.X, p.X&^1), Y: min(low.Y, p.Y&^1)}
		high = lattice.Point{X: max(high.X, p.X+1), Y: max(high.Y, p.Y+1)}
	}
	p := &cellLayout{Surface: s, width: int(high.X-low.X)/2 + 1, cells: make([]spot, len(s.Places))}
	if p.width > wordBits {
		return nil
	}
	var apart []int32
	for v, place := range s.Places {
		if place.Colour() != lattice.Centre {
			continue
		}
		if own := (spot{int(place.X-low.X) / 2, int(place.Y-low.Y) / 2}); p.fits(int32(v), own) {
			p.put(int32(v), own)
		} else {
			apart = append(apart, int32(v))
		}
	}
	next := 0
	for _, v := range apart {
		for !p.free(spot{next % p.width, next / p.width}) {
			next++
		}
		p.put(v, spot{next % p.width, next / p.width})
	}
	return p
}

// index returns that of a spot, and adds rows as they are needed.
func (p *cellLayout) index(s spot) int {
	for len(p.corners) < (s.y+1)*p.width {
		p.corners, p.taken = append(p.corners, none), append(p.taken, false)
	}
	return s.y*p.width + s.x
}

func (p *cellLayout) vertexAt(s spot) int32 {
	i := p.index(s)
	return p.corners[i]
}

func (p *cellLayout) takenAt(s spot) bool {
	i := p.index(s)
	return p.taken[i]
}

// fits reports whether the cell of a centre can lie at its own spot.
func (p *cellLayout) fits(centre int32, at spot) bool {
	for _, face := range p.Fans[centre] {
		f := &p.Faces[face]
		for c := range lattice.Centre {
			if v := p.vertexAt(at.plus(cornerOf(f.Triangle, c))); v != none && v != f.Vertices[c] {
				return false
			}
		}
	}
	return !p.takenAt(at)
}

// free reports whether no other cell touches the one at a spot.
func (p *cellLayout) free(at spot) bool {
	if at.x+1 >= p.width {
		return false
	}
	for y := max(at.y-1, 0); y <= at.y+1; y++ {
		for x := max(at.x-1, 0); x <= at.x+1; x++ {
			if p.takenAt(spot{x, y}) {
				return false
			}
		}
	}
	return true
}

func (p *cellLayout) put(centre int32, at spot) {
	p.index(at.plus(spot{1, 1}))
	p.cells[centre], p.taken[p.index(at)] = at, true
	for _, face := range p.Fans[centre] {
		f := &p.Faces[face]
		for c := range lattice.Centre {
			p.corners[p.index(at.plus(cornerOf(f.Triangle, c)))] = f.Vertices[c]
		}
	}
}
