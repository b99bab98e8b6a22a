package tiles

import (
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/sat"
)

type placedTile struct {
	box    skeleton.Box
	tile   int32
	serial uint32
	// It has all its neighbours while the placing closedBy still stands at closedAt.
	closedAt int32
	closedBy uint32
	// waste is the area of the tiles up to this one that repeat a face.
	waste float64
}

// Place implements sat.Theory.
func (s *Search) Place(v sat.Var) bool {
	index := s.parts[v]
	if index < 0 {
		return s.board.Place(^index)
	}
	t := &s.tiles[index]
	for _, pin := range s.pinsOf(t) {
		if !s.sat.Imply(s.board.Pins[pin].Var.Is(), v.Not()) {
			return false
		}
	}
	if other := s.overlapped(t); other != none {
		return s.sat.Fail(v.Not(), s.tiles[other].v.Not())
	}
	waste := 0.0
	if len(s.placed) > 0 {
		waste = s.placed[len(s.placed)-1].waste
	}
	if s.uses[t.face] > 0 {
		waste += s.faces[t.face].area
	}
	if waste > s.spare+skeleton.Slack {
		return s.failWaste(t)
	}
	s.uses[t.face]++
	s.serial++
	s.placed = append(s.placed, placedTile{box: t.box, tile: index, serial: s.serial, waste: waste})
	s.meter.Add(placeWork)
	return true
}

// failWaste blames every tile that shares its face with another: too little paper
// is left for the faces that have none.
func (s *Search) failWaste(last *tile) bool {
	s.clause = append(s.clause[:0], last.v.Not())
	for _, placed := range s.placed {
		if t := &s.tiles[placed.tile]; s.uses[t.face] > 1 || t.face == last.face {
			s.clause = append(s.clause, t.v.Not())
		}
	}
	return s.sat.Fail(s.clause...)
}

// Remove implements sat.Theory.
func (s *Search) Remove(v sat.Var) {
	index := s.parts[v]
	if index < 0 {
		s.board.Remove()
		return
	}
	s.uses[s.tiles[index].face]--
	s.placed = s.placed[:len(s.placed)-1]
	s.settled = min(s.settled, len(s.placed))
}

// overlapped returns the earliest placed tile that plainly overlaps t, or none.
func (s *Search) overlapped(t *tile) int32 {
	i := len(s.placed)
	for i > 0 && s.placed[i-1].serial > t.checked {
		i--
	}
	s.meter.Add(budget.Work(scanWork + boxWork*(len(s.placed)-i)))
	for ; i < len(s.placed); i++ {
		if other := &s.placed[i]; t.box.Meets(other.box) && s.overlap(t, &s.tiles[other.tile]) {
			t.checked = other.serial - 1
			return other.tile
		}
	}
	t.checked = s.serial
	return none
}

func (s *Search) overlap(a, b *tile) bool {
	for _, p := range s.faces[a.face].pieces {
		for _, q := range s.faces[b.face].pieces {
			s.meter.Add(separateWork)
			if !s.separates(a, p, b, q) && !s.separates(b, q, a, p) {
				return true
			}
		}
	}
	return false
}

// separates reports whether some edge of piece p has all of piece q outside it.
func (s *Search) separates(a *tile, p []int, b *tile, q []int) bool {
	pins, pinsA, pinsB := s.board.Pins, s.tilePins[a.pins:], s.tilePins[b.pins:]
	from := pins[pinsA[p[len(p)-1]]].At.Float
edges:
	for _, i := range p {
		to := pins[pinsA[i]].At.Float
		along := to - from
		from = to
		if a.mirror {
			along = -along
		}
		for _, j := range q {
			if planar.Cross(along, pins[pinsB[j]].At.Float-to) > 1e-11 {
				continue edges
			}
		}
		return true
	}
	return false
}

// Settle implements sat.Theory. New tiles come first, as they are the likeliest to
// force more; the whole frontier is looked at only when they force nothing.
func (s *Search) Settle() bool {
	if len(s.placed) > maxTiles {
		return true
	}
	s.forced = false
	for ; s.settled < len(s.placed); s.settled++ {
		if index := s.placed[s.settled].tile; s.tiles[index].links == none {
			s.expand(index)
		}
		if !s.narrow(&s.placed[s.settled]) {
			return false
		}
	}
	if s.forced {
		return true
	}
	s.meter.Add(budget.Work(settleWork * len(s.placed)))
	for i := len(s.placed) - 1; i >= 0; i-- {
		if !s.closed(&s.placed[i]) && !s.narrow(&s.placed[i]) {
			return false
		}
	}
	return s.forced || s.board.WithinReach()
}

func (s *Search) closed(p *placedTile) bool {
	return int(p.closedAt) < len(s.placed) && s.placed[p.closedAt].serial == p.closedBy
}

func (s *Search) has(index int32) bool { return index >= 0 && s.sat.True(s.tiles[index].v) }

func (s *Search) open(l link) bool { return l.flat != border && !s.has(l.flat) && !s.has(l.folded) }

// narrow rules out neighbours of a tile, and takes one that is left alone.
func (s *Search) narrow(p *placedTile) bool {
	t, closed := &s.tiles[p.tile], true
	for _, l := range s.linksOf(t) {
		s.meter.Add(linkWork)
		if !s.open(l) {
			continue
		}
		closed = false
		s.clause = append(s.clause[:0], t.v.Not())
		left, last := 0, sat.Var(0)
		for _, option := range [2]int32{l.flat, l.folded} {
			switch {
			case option == none:
			case s.viable(&s.tiles[option]):
				left, last = left+1, s.tiles[option].v
			default:
				s.clause = append(s.clause, s.tiles[option].v.Is())
			}
		}
		switch left {
		case 0:
			return s.sat.Fail(s.clause...)
		case 1:
			s.forced = s.sat.Imply(last.Is(), s.clause...)
		}
	}
	if closed {
		p.closedAt = int32(len(s.placed) - 1)
		p.closedBy = s.placed[len(s.placed)-1].serial
	}
	return true
}

// viable tests a tile that is not true against what is placed, and makes it
// false, with the reason, if it fails.
func (s *Search) viable(t *tile) bool {
	if s.sat.False(t.v) {
		return false
	}
	for _, pin := range s.pinsOf(t) {
		s.meter.Add(pinWork)
		if !s.board.Viable(pin) {
			s.sat.Imply(t.v.Not(), s.board.Pins[pin].Var.Is())
			return false
		}
	}
	other := s.overlapped(t)
	if other != none {
		s.sat.Imply(t.v.Not(), s.tiles[other].v.Not())
	}
	return other == none
}
