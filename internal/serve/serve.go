// Package serve has what Stumper's servers share: their headers, their limits on a client, and how they stop.
package serve

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"
)

// policy suits the pages of package web, whose scripts and styles are inline. It lets no other page frame them.
const policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; " +
	"img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'"

const (
	// ReadLimit is the time in which a client must send its whole request, and headerLimit that for the headers.
	ReadLimit   = 10 * time.Second
	headerLimit = 5 * time.Second
	idleLimit   = time.Minute
	maxHeaders  = 16 << 10
	// shutdownGrace is how long the requests in flight may take once a server is told to stop.
	shutdownGrace = 3 * time.Second
)

// New returns a server that bounds what a client can make it read and wait for. A reply may take any time.
func New(h http.Handler) *http.Server {
	return &http.Server{
		Handler: withHeaders(h), ReadHeaderTimeout: headerLimit, ReadTimeout: ReadLimit,
		IdleTimeout: idleLimit, MaxHeaderBytes: maxHeaders,
	}
}

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// Until serves until the context ends, and then lets the requests in flight end if they do so soon.
func Until(ctx context.Context, s *http.Server, l net.Listener) error {
	failure := make(chan error, 1)
	go func() { failure <- s.Serve(l) }()
	var err error
	select {
	case err = <-failure:
	case <-ctx.Done():
	}
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer stop()
	if s.Shutdown(grace) != nil {
		_ = s.Close() // nothing is left to try
	}
	return err
}

// IsTooLarge reports whether reading a request failed at the limit of an http.MaxBytesReader.
func IsTooLarge(err error) bool {
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	return isTooLarge
}
