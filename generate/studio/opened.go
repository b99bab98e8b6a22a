package studio

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/stumper/stumper/kind"
)

// keepsOpened assembles the design of a puzzle that was opened into that very puzzle, until it is edited. A kind
// may scramble a puzzle afresh each time, and its score and level would then differ from those in its corpus.
type keepsOpened struct {
	editable
	opened *lru.Cache[kind.Design, kind.Puzzle]
}

func keepingOpened(k editable) keepsOpened {
	const most = 16
	opened, _ := lru.New[kind.Design, kind.Puzzle](most) // the size is above zero
	return keepsOpened{k, opened}
}

func (k keepsOpened) Open(p kind.Problem, key string, recipe kind.Recipe) (kind.Design, error) {
	d, err := k.editable.Open(p, key, recipe)
	if err == nil {
		k.opened.Add(d, kind.Puzzle{Problem: p, Key: kind.Text(key), Recipe: recipe})
	}
	return d, err
}

func (k keepsOpened) Assemble(d kind.Design) (kind.Puzzle, error) {
	if p, isOpened := k.opened.Get(d); isOpened {
		return p, nil
	}
	return k.editable.Assemble(d)
}
