package generate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

// Merge joins the shards of a corpus in the folder out, with the bytes that one
// unbroken run gives. A slot whose puzzle is congruent to an earlier one from
// another shard runs its next attempt here. That needs the version and the options
// that made the shards: options gives those that a corpus records only as a hash.
func Merge(ctx context.Context, dirs []string, out string, options kind.Values) (Report, error) {
	shards, err := openShards(dirs)
	if err != nil {
		return Report{}, err
	}
	if err := outputs.Corpus.Check(out, dirs...); err != nil {
		return Report{}, err
	}
	manifest := shards[0].Manifest
	count := manifest.Count
	manifest.Shard, manifest.Count = corpus.Shard{}, 0
	k, refusal, err := mergingKind(shards[0], options)
	if err != nil {
		return Report{}, err
	}
	w, err := openWriter(out, k, manifest)
	if err != nil {
		return Report{}, err
	}
	f := newSlotWriter(k, w, count, nil)
	f.designer.refusal = refusal
	err = f.fill(ctx, runtime.GOMAXPROCS(0), func(ctx context.Context, slot int) slotResult {
		shard := shards[slot%len(shards)]
		e := shard.Entries[slot/len(shards)]
		repeats := f.designer.prober == nil || e.Level == kind.AnyLevel
		if e.Attempt > 0 && refusal == nil && repeats { // its rival in the shard may have lost to another
			return f.designer.firstFound(ctx, slot)
		}
		return reread(shard, f.designer.handle, e)
	})
	return f.report, errors.Join(err, w.Close())
}

// openShards returns the shards in order, if they are all there, alike and finished.
func openShards(dirs []string) ([]*corpus.Corpus, error) {
	if len(dirs) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	var shards []*corpus.Corpus
	var parts []corpus.Shard
	for _, dir := range dirs {
		c, err := corpus.Open(dir)
		if err != nil {
			return nil, err
		}
		shards, parts = append(shards, c), append(parts, c.Manifest.Shard)
		m, first := c.Manifest, shards[0].Manifest
		found := differences(m, first)
		if m.Count != first.Count {
			found = joinDifference(found, setting.Errorf("{count} %d, not %d", m.Count, first.Count))
		}
		switch next := m.Shard.Nth(len(c.Entries)); {
		case m.Shard.Of == 0:
			return nil, fmt.Errorf("%s is a whole corpus, not a shard: use pick to combine corpora", dir)
		case found != nil:
			return nil, setting.Errorf("%s does not match %s: it was made with %v", dir, dirs[0], found)
		case next < m.Count:
			return nil, fmt.Errorf("%s (shard %s) is not finished: it lacks slot %d. Run its generate command again",
				dir, m.Shard, next)
		}
	}
	slices.SortFunc(shards, func(a, b *corpus.Corpus) int { return a.Manifest.Shard.Index - b.Manifest.Shard.Index })
	return shards, corpus.CheckShards(parts, dirs)
}

// mergingKind also says why this program could not design the shards' slots again, if so.
func mergingKind(c *corpus.Corpus, given kind.Values) (k kind.Handle, refusal, err error) {
	recorded := c.Manifest.Settings.Options
	options := maps.Clone(recorded)
	maps.DeleteFunc(options, func(_ kind.OptionName, value string) bool {
		return strings.HasPrefix(value, kind.HashPrefix)
	})
	maps.Copy(options, given)
	if k, err = kind.LookupJudging(c.KindAndOptions()); err != nil {
		return k, nil, err
	}
	if k, err = kind.Lookup(c.Manifest.Kind, options); err != nil {
		return k, nil, err
	}
	now := c.Manifest
	now.Version, now.Settings.Options = version.Current, k.Describe().Values
	now.Settings.Against = nil // a command that a file names is never run
	if found := differences(c.Manifest, now); found != nil {
		refusal = setting.Errorf("two shards hold puzzles of the same shape, and replacing one needs %v", found)
	}
	return k, refusal, nil
}

// reread returns a slot of a shard as if it had just been found.
func reread(shard *corpus.Corpus, k kind.Handle, e corpus.Entry) slotResult {
	found := slotResult{rejects: newRejects()}
	load := func(e corpus.Entry) draft {
		problem, key, err := shard.Read(k, e)
		found.err = errors.Join(found.err, err)
		return draft{e, problem, key}
	}
	for _, sample := range shard.Rejected {
		if sample.Slot == e.Slot {
			found.rejects.samples = append(found.rejects.samples, load(sample))
		}
	}
	found.kept = load(e)
	if found.err == nil {
		puzzle, err := found.kept.finish(k)
		found.puzzle, found.err = &puzzle, err
	}
	return found
}
