package tiles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
)

// Replay implements task.Replayer.
func (s *Search) Replay(key *skeleton.Key) error {
	if slices.ContainsFunc(s.faces, func(f face) bool { return f.area < skeleton.Slack }) {
		return nil // this search makes no promise about tiny faces
	}
	s.Begin()
	root := slices.IndexFunc(s.roots, func(root int32) bool {
		return int(s.tiles[root].half) == key.Half && s.tiles[root].mirror == key.Mirrored
	})
	if root < 0 {
		return errors.New("the search for tiles has no start that matches the key")
	}
	for next := s.roots[root]; next != none && len(s.placed) <= maxTiles; {
		s.sat.Decide(s.tiles[next].v)
		if s.sat.False(s.tiles[next].v) || !s.sat.Propagate() {
			return fmt.Errorf("the search for tiles met a conflict after %d of the key's tiles", len(s.placed))
		}
		if len(s.placed) <= maxTiles {
			next = s.nextOf(key)
		}
	}
	return nil
}

// nextOf returns the key's tile across some open edge, or none if no edge is open.
// Both tiles across an open edge are still viable.
func (s *Search) nextOf(key *skeleton.Key) int32 {
	for i := range s.placed {
		t := &s.tiles[s.placed[i].tile]
		for edge, l := range s.linksOf(t) {
			if pins := s.pinsOf(t); s.open(l) {
				if key.Along(s.board.Pins[pins[edge]].At, s.board.Pins[pins[(edge+1)%len(pins)]].At) {
					return l.folded
				}
				return l.flat
			}
		}
	}
	return none
}
