package supervise

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"time"
)

// capture drains a pipe, and keeps the start and the end of what came through.
type capture struct {
	read, write *os.File
	head        bytes.Buffer
	tail        []byte
	// tailSize is how much of the end to keep, and skipped how much came between the two.
	tailSize, skipped int
	// full is closed when the head is, and done when the pipe has ended.
	full, done chan struct{}
}

func newCapture(headSize, tailSize int) (*capture, error) {
	read, write, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{read: read, write: write, tailSize: tailSize, full: make(chan struct{}), done: make(chan struct{})}
	go func() {
		defer close(c.done)
		if _, err := io.CopyN(&c.head, read, int64(headSize)); err == nil {
			close(c.full)
			_, _ = io.Copy(c, read) // ends when the pipe is closed
		}
	}()
	return c, nil
}

// Write adds to the tail.
func (c *capture) Write(data []byte) (int, error) {
	c.tail = append(c.tail, data...)
	if excess := len(c.tail) - c.tailSize; excess > 0 {
		c.tail = c.tail[excess:]
		c.skipped += excess
	}
	return len(data), nil
}

// finish returns what was kept, once the command's processes have ended.
func (c *capture) finish() string {
	// A process that got away may still hold the pipe open.
	const patience = 200 * time.Millisecond
	_ = c.write.Close()
	giveUp := time.AfterFunc(patience, func() { _ = c.read.Close() })
	<-c.done
	giveUp.Stop()
	_ = c.read.Close()
	if c.skipped > 0 && c.tailSize > 0 {
		fmt.Fprintf(&c.head, "\n[%d bytes are left out]\n", c.skipped)
	}
	return c.head.String() + string(c.tail)
}
