//go:build browser

package studio

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"testing"

	"github.com/stumper/stumper/internal/web/webtest"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// change goes to a design as an edit would.
func change(b webtest.Browser, design string) {
	b.Want(`document.body.ariaBusy`, "false")
	b.Value(fmt.Sprintf(`(goTo(() => keep(%q)), 0)`, design))
	b.Want(`[document.body.ariaBusy, design()]`, "false,"+design)
}

func TestSavedIsAlwaysTrueInABrowser(t *testing.T) {
	webtest.InBoth(t, func(t *testing.T, open func(string) webtest.Browser) {
		c := started(t, filepath.Join(t.TempDir(), "designs"))
		b := open(c.address)
		change(b, tent)
		b.WantTexts("#saved", "Not saved.")
		b.Want(`byId("save").getBoundingClientRect().bottom < 800`, "true")
		b.Click("#title")
		b.Press("Tent")
		b.Click("#undo")
		b.Want(`design()`, "")
		change(b, tent)
		b.Want(`byId("title").value`, "Tent")

		other := b.NewTab(c.address)
		other.WantTexts("#saved", "Not saved.")
		b.ToFront()
		b.Click("#save")
		b.WantIn("#saved", "as Tent")
		other.WantIn("#saved", "as Tent")
		other.WantIn("#shelf", "Tent (")

		change(b, "fold 0,1 to 1,0\n")
		b.WantTexts("#saved", "Not saved.")
		b.Click("#undo")
		b.WantIn("#saved", "as Tent")
		b.Click("#kind-box")
		b.WantTexts("#saved", "")
	})
}

// slowToGrade tells when its solver has been called, and holds that until it is released.
type slowToGrade struct {
	editable
	called, release chan struct{}
}

func (k slowToGrade) Solve(ctx context.Context, p kind.Problem, e kind.Effort) kind.Attempt {
	select {
	case k.called <- struct{}{}:
	default:
	}
	<-k.release
	return k.editable.Solve(ctx, p, e)
}

func TestLeavingDuringASaveInABrowser(t *testing.T) {
	webtest.InBoth(t, func(t *testing.T, open func(string) webtest.Browser) {
		k := slowToGrade{all.Kinds()[0].(editable), make(chan struct{}, 1), make(chan struct{})}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		dir, address, ended := filepath.Join(t.TempDir(), "designs"), make(chan string, 1), make(chan error, 1)
		go func() { ended <- Serve(ctx, listener, Options{dir, []kind.Kind{k}}, func(a string) { address <- a }) }()
		b := open(<-address)
		change(b, tent)
		b.Click("#save")
		<-k.called
		b.Reload()
		b.WantIn("#saved", "Saving")

		interrupt()
		// This outlasts the time that a server gives other requests to end.
		b.Value(`setTimeout(() => document.title = "waited", 3500)`)
		b.Want(`document.title`, "waited")
		close(k.release)
		if err := <-ended; err != nil {
			t.Error(err)
		}
		b.WantIn("#saved", "Saved in")
		b.WantTexts("#message", "")
		wantSound(t, dir, 1)
	})
}
