package tournament

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
)

// replayFolder has a copy of each brain and world as it played, so that any match can be played again.
const replayFolder = "replay"

// texts has those of brains and worlds. Shards from before 1.2.0 have none.
type texts map[corpus.ID]string

func (t texts) add(content string) corpus.ID {
	id := corpus.IDOf(content)
	t[id] = content
	return id
}

// addCopies takes those of another folder. One that was edited has another id, and so is never used.
func (t texts) addCopies(dir string, p plan) {
	for name := range p.copies() {
		if content, err := text.ReadFile(filepath.Join(dir, string(name)), ants.FileLimit); err == nil {
			t.add(content)
		}
	}
}

// copiesOf names the copy of each brain, or of each world.
func copiesOf(entrants []entrant, extension string) (names []outputs.Name) {
	var own []string
	for _, e := range entrants {
		own = append(own, e.Name)
	}
	for _, stem := range files.ReadableNames(own) {
		names = append(names, outputs.Name(replayFolder+"/"+stem+extension))
	}
	return names
}

func (p plan) copies() map[outputs.Name]corpus.ID {
	copies, entrants := map[outputs.Name]corpus.ID{}, slices.Concat(p.Brains, p.Worlds)
	for i, name := range slices.Concat(copiesOf(p.Brains, ".ant"), copiesOf(p.Worlds, ".world")) {
		copies[name] = entrants[i].ID
	}
	return copies
}

func (s *store) oldCopies() []outputs.Name {
	isOther := func(name outputs.Name) bool { return !strings.HasPrefix(string(name), replayFolder+"/") }
	return slices.DeleteFunc(s.folder.Written(), isOther)
}

// copyNames lists the files that writeCopies replaces.
func (s *store) copyNames() []outputs.Name {
	return slices.AppendSeq(s.oldCopies(), maps.Keys(s.plan.copies()))
}

func (s *store) writeCopies() error {
	if err := s.folder.Remove(s.oldCopies()...); err != nil {
		return err
	}
	for name, id := range s.plan.copies() {
		if content, isKnown := s.texts[id]; isKnown {
			if err := s.folder.Write(name, []byte(content)); err != nil {
				return err
			}
		}
	}
	return nil
}
