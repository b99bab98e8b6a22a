package contest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/serve"
	"github.com/stumper/stumper/kind"
)

// Serving says how to serve.
type Serving struct {
	// Thaw shows the true standings on the pages, whatever the freeze.
	Thaw bool
	// Ready, if set, is called once any missed snapshots are built, before the first request.
	Ready func()
	// Warn, if set, is told of each failure, such as a full disk. It may be called from several goroutines.
	Warn func(error)
}

// writeLimit is for a whole reply, with its wait for the judge.
const writeLimit = 2 * time.Minute

type server struct {
	*Contest
	warn      func(error)
	writer    *writer
	snapshots *snapshotBuilder
	limiter   *rateLimiter
	judges    judgeQueue
	// bodyMemory is for the bytes of large requests.
	bodyMemory *semaphore.Weighted
	problems   *lru.Cache[problemID, kind.Problem]
	site       *site
}

// Serve serves the API and the pages until the context ends. Only one may serve a contest at a time.
func (c *Contest) Serve(ctx context.Context, l net.Listener, o Serving) error {
	if c.db == nil || l == nil {
		return errors.New("serving needs an open contest and a listener")
	}
	if err := errors.Join(c.kindErr, checkLocal(c.dir)); err != nil {
		return err
	}
	lock, err := files.Lock(c.dir)
	if err != nil {
		return fmt.Errorf("%s is served already, or cannot be locked", c.dir)
	}
	defer lock.Close()
	s, err := newServer(ctx, c, o)
	if err != nil {
		return err
	}
	defer s.writer.conn.Close()
	ctx, stop := context.WithCancel(ctx)
	var keeper sync.WaitGroup
	defer keeper.Wait()
	defer stop()
	keeper.Go(func() { s.buildSnapshots(ctx) })
	if o.Ready != nil {
		o.Ready()
	}
	listening := serve.New(s)
	listening.WriteTimeout = writeLimit
	return serve.Until(ctx, listening, l)
}

func newServer(ctx context.Context, c *Contest, o Serving) (s *server, err error) {
	const parsedProblems = 1024
	s = &server{
		Contest: c, warn: o.Warn, judges: newJudgeQueue(c.kind.Describe()),
		bodyMemory: semaphore.NewWeighted(largeBodyMemory),
		limiter:    &rateLimiter{settings: c.settings, teams: map[teamID]*teamUsage{}},
	}
	if s.warn == nil {
		s.warn = func(error) {}
	}
	s.problems, _ = lru.New[problemID, kind.Problem](parsedProblems) // the size is above zero
	s.site = newSite(s, o.Thaw)
	if s.writer, err = newWriter(ctx, c); err != nil {
		return nil, err
	}
	s.snapshots = &snapshotBuilder{Contest: c, writer: s.writer}
	if err = s.snapshots.load(ctx); err == nil {
		err = s.snapshots.catchUp(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.writer.conn.Close())
	}
	return s, nil
}

// buildSnapshots looks at the clock often, as a timer would not follow one that is set or that slept.
func (s *server) buildSnapshots(ctx context.Context) {
	const glance, retry = 50 * time.Millisecond, 5 * time.Second
	for wait := glance; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		wait = glance
		if err := s.snapshots.catchUp(ctx); err != nil && ctx.Err() == nil {
			s.warn(fmt.Errorf("a snapshot is late: %w", err))
			wait = retry
		}
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, "/api/") {
		s.api(w, r)
		return
	}
	s.site.routes.ServeHTTP(w, r)
}

// parsed keeps only small problems, so that their number bounds their memory.
func (s *server) parsed(ctx context.Context, row problem) (kind.Problem, error) {
	const small = 20_000
	if p, isKept := s.problems.Get(row.id); isKept {
		return p, nil
	}
	content, err := s.textOf(ctx, row)
	if err != nil {
		return nil, err
	}
	p, err := s.kind.Read(content)
	key := ""
	if keyed, isKeyed := p.(kind.Keyed); isKeyed && err == nil {
		key, err = s.keyOf(ctx, row)
		p = keyed.WithKey(key)
	}
	if err == nil && len(content)+len(key) <= small {
		s.problems.Add(row.id, p)
	}
	return p, err
}
