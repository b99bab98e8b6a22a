package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows how far a job is: on a terminal as a bar that ticks every second, and else as a line for each tenth.
type progress struct {
	w     io.Writer
	noun  string
	start time.Time
	tenth int

	mutex sync.Mutex
	// bar is nil unless one is showing.
	bar *progressbar.ProgressBar
	// first is the count that was done before this run.
	first int
	// share is how much of this run's work is done. It follows the count, unless isWeighed.
	share     float64
	isWeighed bool
}

func newProgress(w io.Writer, noun string) *progress { return &progress{w: w, noun: noun} }

func (p *progress) update(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	tenth := 10 * done / max(total, 1)
	if p.start.IsZero() {
		p.start, p.tenth, p.first = time.Now(), tenth, done
		if file, ok := p.w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && done < total {
			p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(p.noun),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(20),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
				progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionThrottle(50*time.Millisecond))
			go p.tick()
		}
	}
	if !p.isWeighed {
		p.share = float64(done-p.first) / float64(max(total-p.first, 1))
	}
	if p.bar != nil {
		_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
	} else if tenth > p.tenth {
		p.tenth = tenth
		fmt.Fprintf(p.w, "%d/%d %s, %s\n", done, total, p.noun, time.Since(p.start).Round(time.Second))
	}
}

// weigh gives the share of the work that is done, for a job whose parts are not alike.
func (p *progress) weigh(share float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.share, p.isWeighed = share, true
}

// tick redraws the bar every second, until it has ended.
func (p *progress) tick() {
	for isShowing := true; isShowing; time.Sleep(time.Second) {
		p.mutex.Lock()
		if isShowing = p.bar != nil; isShowing {
			p.bar.Describe(p.noun + ", " + timeText(time.Since(p.start), p.share))
		}
		p.mutex.Unlock()
	}
}

// timeText guesses what is left only once a tenth is done. The guess grows while nothing more gets done.
func timeText(elapsed time.Duration, share float64) string {
	text := elapsed.Round(time.Second).String() + " so far"
	if share < 0.1 {
		return text
	}
	left, unit := time.Duration(float64(elapsed)*(1-share)/share), 5*time.Second
	if left > 2*time.Minute {
		unit = time.Minute
	}
	return fmt.Sprintf("%s, about %s left", text, left.Truncate(unit)+unit)
}

func (p *progress) end() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
