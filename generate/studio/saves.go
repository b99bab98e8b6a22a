package studio

import (
	"context"
	"errors"
	"sync"

	"github.com/stumper/stumper/generate"
)

// saves runs each save to its end, whatever becomes of the request or of the studio.
type saves struct {
	running sync.WaitGroup
	// turn makes them take turns at the corpus.
	turn sync.Mutex

	mutex    sync.Mutex // guards the rest
	byID     map[string]*save
	isClosed bool
}

// save has its outcome once done is closed.
type save struct {
	done chan struct{}
	err  error
}

// start returns the save of an id, which it begins unless that has been done.
func (s *saves) start(id string, write func() error) (*save, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if known := s.byID[id]; known != nil && id != "" {
		return known, nil
	}
	if s.isClosed {
		return nil, errors.New("the studio is ending, so this was not saved")
	}
	one := &save{done: make(chan struct{})}
	s.byID[id] = one
	s.running.Go(func() {
		defer close(one.done)
		s.turn.Lock()
		defer s.turn.Unlock()
		one.err = write()
	})
	return one, nil
}

// close waits for those that have begun.
func (s *saves) close() {
	s.mutex.Lock()
	s.isClosed = true
	s.mutex.Unlock()
	s.running.Wait()
}

func (s *studio) save(ctx context.Context, c call) error {
	one, err := s.saves.start(c.SaveID, func() error { return s.add(context.WithoutCancel(ctx), c) })
	if err != nil {
		return err
	}
	<-one.done
	if one.err != nil {
		return one.err
	}
	return s.list(ctx, c) // the studio may be gone before the page could ask
}

func (s *studio) add(ctx context.Context, c call) error {
	puzzle, err := c.kind.Assemble(c.Design)
	if err != nil {
		return err
	}
	dir, _, err := s.corpusFor(c.kind)
	if err != nil {
		return err
	}
	_, err = generate.Add(ctx, dir, c.kind.editable, puzzle, c.Title)
	return err
}
