package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stumper/stumper/internal/outputs"
)

// A page on a disk cannot fetch, but it can load a script. So what a cell opens is in scripts,
// each with the details of a block of problems for one owner: a solver, or the problems themselves.

const (
	detailsFolder = "details"
	blockSize     = 25
	// inlineLimit is the most bytes of details that a page takes in, and so needs no other file.
	inlineLimit = 8 << 20
	// Answers are drawn within this time and these bytes in all, misses first. A run whose
	// answer is not drawn shows its problem.
	drawingTime  = 12 * time.Second
	drawingBytes = 192 << 20
)

// owner is the start of the names of some scripts.
type owner string

const problemsOwner owner = "problems-"

func ownerOf(solver string) owner { return owner(fileName(solver) + "/") }

func (o owner) key(block int) string { return fmt.Sprint(o, block) }

func (o owner) script(block int) outputs.Name {
	return outputs.Name(detailsFolder + "/" + o.key(block) + ".js")
}

func (p plan) owners() []owner {
	owners := []owner{problemsOwner}
	for _, s := range p.Solvers {
		owners = append(owners, ownerOf(s.Name))
	}
	return owners
}

func (p plan) blocks() [][]problem { return slices.Collect(slices.Chunk(p.Problems, blockSize)) }

// details remembers the scripts of each owner, while they are small enough for a page to take in.
type details struct {
	folder *outputs.Folder
	mutex  sync.Mutex
	sizes  map[owner]int
	kept   map[owner]map[string]json.RawMessage
}

func (d *details) save(o owner, block int, list []detail) error {
	data, err := json.Marshal(list)
	if err != nil {
		return err
	}
	d.mutex.Lock()
	d.sizes[o] += len(data)
	if d.sizes[o] > inlineLimit {
		delete(d.kept, o)
	} else {
		d.kept[o][o.key(block)] = data
	}
	d.mutex.Unlock()
	return d.folder.Write(o.script(block), fmt.Appendf(nil, "page.details[%q] = %s;\n", o.key(block), data))
}

// inline returns all the owners' details, or none if they are too large.
func (d *details) inline(owners []owner) map[string]json.RawMessage {
	all, size := map[string]json.RawMessage{}, 0
	for _, o := range owners {
		size += d.sizes[o]
		maps.Copy(all, d.kept[o])
	}
	if size > inlineLimit {
		clear(all)
	}
	return all
}

// writeDetails draws on all cores. Each block has an even share of the time and the bytes.
func (s *store) writeDetails(ctx context.Context, r *Report) (*details, error) {
	d := &details{folder: s.folder, sizes: map[owner]int{}, kept: map[owner]map[string]json.RawMessage{}}
	for _, o := range r.plan.owners() {
		d.kept[o] = map[string]json.RawMessage{}
	}
	blocks := r.plan.blocks()
	workers := max(min(runtime.GOMAXPROCS(0), len(blocks)), 1)
	var group errgroup.Group
	group.SetLimit(workers)
	start := time.Now()
	for i, block := range blocks {
		share := float64(min(i+workers, len(blocks))) / float64(len(blocks))
		easel := &detailBuilder{
			store: s, ctx: ctx, start: start, bytesLeft: drawingBytes / len(blocks),
			deadline: start.Add(time.Duration(share * float64(drawingTime))),
		}
		group.Go(func() error {
			for o, list := range easel.describe(r, block) {
				if err := d.save(o, i, list); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return d, group.Wait()
}

// reportNames lists the files of the report.
func (s *store) reportNames() []outputs.Name {
	names := []outputs.Name{csvName, rankingName, pageName}
	names = slices.AppendSeq(names, maps.Values(s.plan.feedbackNames()))
	for _, o := range s.plan.owners() {
		for block := range s.plan.blocks() {
			names = append(names, o.script(block))
		}
	}
	return names
}

// oldReport lists the details and the feedback that are there.
func (s *store) oldReport() []outputs.Name {
	return slices.DeleteFunc(s.folder.Written(), func(name outputs.Name) bool {
		return !strings.HasPrefix(string(name), detailsFolder+"/") && !strings.HasPrefix(string(name), feedbackFolder+"/")
	})
}
