// Package studio serves a page for designing puzzles by hand. The page keeps the designs and
// knows no kind: every gesture comes here, and goes to a kind.Editor.
package studio

import (
	"context"
	"crypto/rand"
	_ "embed" // for the page
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind"
)

var (
	//go:embed studio.html
	body string
	//go:embed studio.css
	style string
	//go:embed drawing.js
	drawingScript string
	//go:embed gestures.js
	gesturesScript string
	//go:embed studio.js
	script string
)

// Options say what to serve.
type Options struct {
	// Dir is the corpus to save to. It has one kind, so the others go to folders such as DIR-box.
	Dir string
	// Kinds must all be a kind.Editor. The page starts with the first.
	Kinds []kind.Kind
}

// editable is a kind that can be designed by hand.
type editable interface {
	kind.Kind
	kind.Editor
}

type studio struct {
	dir   string
	kinds []editable
	// saving makes two tabs take turns at the corpus.
	saving sync.Mutex
}

// Serve serves the page until the context ends. The listener must be on loopback. Before the
// first request it calls ready with the page's address, which has a secret in it.
func Serve(ctx context.Context, l net.Listener, o Options, ready func(address string)) error {
	s := &studio{dir: filepath.Clean(o.Dir)}
	for _, k := range o.Kinds {
		e, ok := k.(editable)
		if !ok {
			return generate.ErrNoEditor
		}
		s.kinds = append(s.kinds, e)
	}
	if o.Dir == "" || len(s.kinds) == 0 || l == nil || ready == nil {
		return errors.New("a studio needs a folder, a kind, a listener and someone to tell its address")
	}
	at, isTCP := l.Addr().(*net.TCPAddr)
	if !isTCP || !at.IP.IsLoopback() {
		return fmt.Errorf("a studio listens on loopback only, not on %s", l.Addr())
	}
	secret := rand.Text()
	server := &http.Server{
		Handler: guarded(s.routes("/"+secret+"/"), at), ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	ready(fmt.Sprintf("http://%s/%s/", at, secret))
	stop := context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve tells of it
	defer stop()
	err := server.Serve(l)
	s.saving.Lock() // a save that has begun to write ends first
	defer s.saving.Unlock()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (s *studio) routes(root string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+root+"{$}", s.page)
	for name, action := range map[string]action{
		"show": s.show, "edit": s.edit, "attack": s.attack, "harden": s.harden,
		"save": s.save, "list": s.list, "open": s.open,
	} {
		mux.Handle("POST "+root+name, s.handler(action))
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "There is no such page. Open the address that stumper studio printed: it is new at each start.",
			http.StatusNotFound)
	})
	return mux
}

// guarded shuts out other pages in the browser: by their origin, by a name of theirs that
// resolves to loopback, and by framing.
func guarded(next http.Handler, at *net.TCPAddr) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	hosts := []string{at.String(), fmt.Sprintf("localhost:%d", at.Port)}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", web.Policy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		if !slices.Contains(hosts, r.Host) {
			http.Error(w, "The studio answers only at "+hosts[0]+".", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *studio) page(w http.ResponseWriter, _ *http.Request) {
	type offered struct {
		Name  kind.Name   `json:"name"`
		Blank kind.Design `json:"blank"`
	}
	var data struct {
		// Place keeps apart the work on two corpora in one browser.
		Place string    `json:"place"`
		Kinds []offered `json:"kinds"`
	}
	data.Place, _ = filepath.Abs(s.dir) // only for a name
	for _, k := range s.kinds {
		data.Kinds = append(data.Kinds, offered{k.Describe().Name, k.Blank()})
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	layout := web.Layout{Body: body, Style: style, Script: drawingScript + gesturesScript + script}
	_ = web.Write(w, layout, "Stumper studio", data) // the browser has gone
}

// home returns the folder for puzzles of a kind, and the corpus that is there, if any.
func (s *studio) home(k editable) (string, *corpus.Corpus, error) {
	name := k.Describe().Name
	own := s.dir + "-" + string(name)
	c, err := corpus.Open(s.dir)
	isNew := isAbsent(err)
	switch {
	case err != nil && !isNew:
		return s.dir, nil, err
	case !isNew && c.Manifest.Kind == name:
		return s.dir, c, nil
	}
	if c, err = corpus.Open(own); !isAbsent(err) {
		return own, c, err
	}
	if isNew {
		return s.dir, nil, nil
	}
	return own, nil, nil
}

// isAbsent reports whether opening a corpus failed because there is none yet.
func isAbsent(err error) bool {
	return errors.Is(err, corpus.ErrNotCorpus) || errors.Is(err, fs.ErrNotExist)
}
