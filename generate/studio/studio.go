// Package studio serves a page for designing puzzles by hand. The page keeps the designs and
// knows no kind: every gesture comes here, and goes to a kind.Editor.
package studio

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/serve"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind"
)

//go:embed page
var pageFiles embed.FS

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
	kinds []keepsOpened
	saves saves
}

// Serve serves the page until the context ends, and then waits for any save. The listener must be on loopback.
// Before the first request it calls ready with the page's address, which has a secret in it.
func Serve(ctx context.Context, l net.Listener, o Options, ready func(address string)) error {
	s := &studio{dir: filepath.Clean(o.Dir), saves: saves{byID: map[string]*save{}}}
	for _, k := range o.Kinds {
		e, ok := k.(editable)
		if !ok {
			return generate.ErrNoEditor
		}
		s.kinds = append(s.kinds, keepingOpened(e))
	}
	if o.Dir == "" || len(s.kinds) == 0 || l == nil || ready == nil {
		return errors.New("a studio needs a folder, a kind, a listener and someone to tell its address")
	}
	at, isTCP := l.Addr().(*net.TCPAddr)
	if !isTCP || !at.IP.IsLoopback() {
		return fmt.Errorf("a studio listens on loopback only, not on %s", l.Addr())
	}
	secret := rand.Text()
	server := serve.New(requireSecret(s.routes("/"+secret+"/"), at))
	server.BaseContext = func(net.Listener) context.Context { return ctx } // searches end with it
	ready(fmt.Sprintf("http://%s/%s/", at, secret))
	// It goes on serving until the saves have ended, so that their pages learn of them.
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer s.saves.close()
	defer context.AfterFunc(ctx, func() {
		s.saves.close()
		stop()
	})()
	return serve.Until(serving, server, l)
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

// requireSecret shuts out other pages in the browser: by their origin, and by a name of theirs that
// resolves to loopback.
func requireSecret(next http.Handler, at *net.TCPAddr) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	hosts := []string{at.String(), fmt.Sprintf("localhost:%d", at.Port)}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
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
	layout := web.Layout{
		Body:  web.Join(pageFiles, "page", "studio.html"),
		Style: web.Join(pageFiles, "page", "studio.css"),
		Script: web.Join(pageFiles, "page",
			"work.js", "server.js", "drawing.js", "showing.js", "gestures.js", "keyboard.js", "editing.js", "jobs.js",
			"saving.js", "studio.js"),
	}
	_ = web.Write(w, layout, "Stumper studio", data) // the browser has gone
}
