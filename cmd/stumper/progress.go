package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows how far a job is: as a bar on a terminal, and else as a line for each tenth.
type progress struct {
	w     io.Writer
	noun  string
	bar   *progressbar.ProgressBar
	start time.Time
	tenth int
}

func newProgress(w io.Writer, noun string) *progress { return &progress{w: w, noun: noun} }

func (p *progress) update(done, total int) {
	if p.start.IsZero() {
		p.start, p.tenth = time.Now(), 10*done/max(total, 1)
		if file, ok := p.w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && done < total {
			p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(p.noun),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true),
				progressbar.OptionThrottle(50*time.Millisecond))
		}
	}
	if tenth := 10 * done / max(total, 1); p.bar != nil {
		_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
	} else if tenth > p.tenth {
		p.tenth = tenth
		fmt.Fprintf(p.w, "%d/%d %s, %s\n", done, total, p.noun, time.Since(p.start).Round(time.Second))
	}
}

func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
