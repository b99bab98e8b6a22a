package play

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// served returns the options of a team in a contest on three puzzles, with two times to publish.
func served(t *testing.T, name kind.Name) (Options, *corpus.Corpus, *contest.Contest) {
	t.Helper()
	made, err := generate.Run(t.Context(), generate.Options{
		Dir: t.TempDir(), Kind: name, Count: 3, Seed: "1", Settings: corpus.Settings{Level: kind.Easy},
	})
	check(t, err)
	dir, s := t.TempDir(), contest.Schedule(time.Now(), 3*time.Hour, time.Hour)
	s.Gap = 0.02
	if name == "origami" {
		s.Rule = contest.Rule2016
	}
	check(t, contest.Init(t.Context(), dir, made.Corpus, s))
	c, err := contest.Open(t.Context(), dir)
	check(t, err)
	key, err := c.AddTeam(t.Context(), "Ada")
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	var server sync.WaitGroup
	server.Go(func() {
		if err := errors.Join(c.Serve(t.Context(), listener, contest.Serving{}), c.Close()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(server.Wait)
	out := filepath.Join(t.TempDir(), "play")
	return Options{Server: "http://" + listener.Addr().String(), Key: key, Once: true, Out: out}, made.Corpus, c
}

func wantRun(t *testing.T, o Options, want Summary) (news []string) {
	t.Helper()
	o.Log = func(line string) { news = append(news, line) }
	if got, err := Run(t.Context(), o); got != want || err != nil {
		t.Errorf("got %+v and %v, want %+v, after %q", got, err, want, news)
	}
	return news
}

func TestEveryKindIsPlayedOnceWithinTheLimits(t *testing.T) {
	for _, name := range []kind.Name{"origami", "box", "tetromino", "tangram"} {
		o, puzzles, c := served(t, name)
		o.Set, o.Jobs = puzzles, 2
		if news := wantRun(t, o, Summary{Tried: 3, Submitted: 3, Exact: 3, Published: 2}); len(news) != 5 {
			t.Errorf("it said %q", news)
		}
		wantRun(t, o, Summary{})
		if standings, err := c.Standings(t.Context(), time.Now()); err != nil || standings[0].Exact != 3 {
			t.Errorf("%s: %v, %v", name, standings, err)
		}
	}
}

func TestOnlyAnImprovementIsSubmittedAndTheMostValuableFirst(t *testing.T) {
	o, puzzles, _ := served(t, "origami")
	news := wantRun(t, Options{Server: o.Server, Key: o.Key, Once: true, Solver: "exit 3"}, Summary{Tried: 3})
	sizeOf := func(line string) int { return -puzzles.Entries[line[len("problem ")]-'1'].SolutionSize }
	if !slices.IsSortedFunc(news, func(a, b string) int { return sizeOf(a) - sizeOf(b) }) {
		t.Errorf("the order is %q", news)
	}
	// This square overlaps each of the problems a little.
	const square = `echo 4 0,0 1,0 1,1 0,1 1 4 0 1 2 3 0,-1/4 1,-1/4 1,3/4 0,3/4`
	o.Solver = "mine=" + square
	wantRun(t, o, Summary{Tried: 3, Submitted: 3})
	o.Solver = square
	wantRun(t, o, Summary{Tried: 3})
	o.Solver = Bundled
	wantRun(t, o, Summary{Tried: 3, Submitted: 3, Exact: 3})
}

// The server of 2016 had no settings to fetch, failed now and then, and sent blobs from another host.
func TestAServerLikeThatOf2016(t *testing.T) {
	shared.SkipIfShort(t)
	o, _, _ := served(t, "origami")
	home, _ := url.Parse(o.Server)
	proxy := httputil.NewSingleHostReverseProxy(home)
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-API-Key") != "" {
			t.Error("the key went to another host")
		}
		r.Header.Set("X-API-Key", o.Key)
		proxy.ServeHTTP(w, r)
	}))
	defer storage.Close()
	var requests atomic.Int64
	old := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/contest.json":
			http.NotFound(w, r)
		case requests.Add(1) == 5:
			http.Error(w, "Bad Gateway", http.StatusBadGateway)
		case strings.HasPrefix(r.URL.Path, "/api/blob/"):
			http.Redirect(w, r, storage.URL+r.URL.Path, http.StatusSeeOther)
		default:
			proxy.ServeHTTP(w, r)
		}
	}))
	defer old.Close()
	through := o
	through.Server = old.URL + "/api/"
	news := wantRun(t, through, Summary{Tried: 3, Submitted: 3, Exact: 3})
	if !strings.Contains(news[0], "502: Bad Gateway. Trying again") {
		t.Errorf("it said %q", news)
	}
}

func TestAWrongKeyWritesNothing(t *testing.T) {
	o, _, _ := served(t, "origami")
	o.Key += "0"
	_, err := Run(t.Context(), o)
	if err == nil || !strings.Contains(err.Error(), "Invalid API key") || files.Exists(o.Out) {
		t.Errorf("got %v", err)
	}
}

func TestTheServersStateDecidesWhatIsSent(t *testing.T) {
	first, puzzles, _ := served(t, "box")
	first.Set = puzzles
	wantRun(t, first, Summary{Tried: 3, Submitted: 3, Exact: 3, Published: 2})
	// The same problems on a server that has nothing, as after a backup was restored.
	second, _, c := served(t, "box")
	second.Set, second.Out = puzzles, first.Out
	wantRun(t, second, Summary{Submitted: 3, Exact: 3, Published: 2})
	if standings, err := c.Standings(t.Context(), time.Now()); err != nil || standings[0].Exact != 3 {
		t.Errorf("%v, %v", standings, err)
	}
	wantRun(t, second, Summary{})
}

func TestACrashIsShownAndTriedAgain(t *testing.T) {
	o, _, _ := served(t, "box")
	o.Solver = "WHY=oops sh -c 'echo $WHY >&2; exit 3'"
	for range 2 {
		if news := wantRun(t, o, Summary{Tried: 3}); !strings.Contains(news[0], "crash: exit status 3: oops") {
			t.Errorf("it said %q", news)
		}
	}
}

func TestItWaitsForAServerThatHidesItsStart(t *testing.T) {
	shared.SkipIfShort(t)
	o, _, _ := served(t, "origami")
	home, _ := url.Parse(o.Server)
	proxy := httputil.NewSingleHostReverseProxy(home)
	var hasBegun atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/contest.json" && !hasBegun.Load() {
			http.Error(w, "Forbidden", http.StatusForbidden)
		} else if strings.Contains(r.URL.Path, "blob") && !hasBegun.Load() {
			http.Error(w, wire.Over, http.StatusForbidden)
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	defer front.Close()
	o.Server, o.Once = front.URL, false
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.Log = func(news string) {
		if hasBegun.Store(true); strings.Contains(news, "submitted") {
			stop()
		}
	}
	if got, _ := Run(ctx, o); got.Exact == 0 {
		t.Errorf("got %+v", got)
	}
}
