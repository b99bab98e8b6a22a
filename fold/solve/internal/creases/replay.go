package creases

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
)

// Replay implements task.Replayer.
func (s *Search) Replay(key *skeleton.Key) error {
	s.fanStates = fullFanStates
	s.Begin()
	root := s.rootOn(key.Half, key.Mirrored)
	if root < 0 {
		return errors.New("the search for creases has no start that matches the key")
	}
	s.ignoresSize = true
	for next := s.creases[s.roots[root]].v; ; {
		s.sat.Decide(next)
		if !s.sat.Propagate() {
			return fmt.Errorf("the search for creases met a conflict after %d of the key's creases", len(s.placedCreases))
		}
		options := s.chooseSlot()
		if options == nil {
			break
		}
		// Options are in order of angle, so the first along the key is its next crease.
		i := slices.IndexFunc(options, func(o option) bool {
			return key.Along(s.pin(s.corners[o.corner].node).At, s.pin(o.node).At)
		})
		if i < 0 || s.sat.False(s.corners[options[i].corner].v) {
			return fmt.Errorf("the search for creases ruled out the key's next corner after %d creases", len(s.placedCreases))
		}
		next = s.corners[options[i].corner].v
	}
	if s.bareRims > 0 {
		return errors.New("the key's creases leave some of the outline bare")
	}
	return nil
}
