package tournament

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/corpus"
)

// Merge joins all the shards of a tournament in the folder out.
func Merge(dirs []string, out string) (report *Report, err error) {
	var whole plan
	var shards []corpus.Shard
	var all []line
	t := texts{}
	for i, dir := range dirs {
		p, lines, err := readStore(dir)
		if err != nil {
			return nil, err
		}
		isLike := slices.Equal(p.Brains, whole.Brains) && slices.Equal(p.Worlds, whole.Worlds)
		if i > 0 && (!isLike || p.Seed != whole.Seed || p.Rounds != whole.Rounds) {
			return nil, fmt.Errorf("%s and %s are shards of different tournaments", dirs[0], dir)
		}
		whole = p
		t.addCopies(dir, p)
		shards = append(shards, p.Shard)
		all = append(all, lines...)
	}
	if err := corpus.CheckShards(shards, dirs); err != nil {
		return nil, err
	}
	whole.Shard = corpus.Shard{}
	s, err := openStore(out, whole, t, dirs)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	for _, l := range all {
		if err := s.add(l); err != nil {
			return nil, err
		}
	}
	return s.report()
}
