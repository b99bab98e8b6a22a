package supervise

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Strict is for a program that the user does not trust. Where CanBeStrict is false, it only gets its own folder,
// a clean environment and the watch on its files.
type Strict struct {
	// Home is its folder. It runs in its scratch folder, which has a link to each file there.
	Home string
	// Tools are more folders that it may read, and Writable those that a build may change.
	Tools, Writable []string
	// Env is added to the few variables that it gets.
	Env []string
}

// The most that such a program may have of threads and processes together, and of files in its scratch folder.
const mostTasks, mostFiles, mostFileBytes = 256, 10_000, 512 << 20

func (s *Strict) environment(scratch string) []string {
	return append([]string{"PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "HOME=" + scratch, "TMPDIR=" + scratch}, s.Env...)
}

func (s *Strict) linkInto(scratch string) error {
	entries, err := os.ReadDir(s.Home)
	for _, e := range entries {
		_ = os.Symlink(filepath.Join(s.Home, e.Name()), filepath.Join(scratch, e.Name())) // the problem keeps its name
	}
	return err
}

// watchExcess returns a context that ends once a program has too many processes or files. Its stop says which.
func watchExcess(ctx context.Context, scratch string) (_ context.Context, stop func() string) {
	const pause = 20 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	excess := make(chan string)
	go func() {
		found := ""
		for ctx.Err() == nil && found == "" {
			select {
			case <-ctx.Done():
			case <-time.After(pause):
				found = excessOf(scratch)
			}
		}
		cancel()
		excess <- found
	}()
	return ctx, func() string { cancel(); return <-excess }
}

func excessOf(scratch string) (excess string) {
	if countTasks(mostTasks) > mostTasks {
		return fmt.Sprintf("it started more than %d processes and threads", mostTasks)
	}
	var count, bytes int64
	_ = filepath.WalkDir(scratch, func(_ string, e fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // files come and go
		}
		if info, err := e.Info(); err == nil {
			count, bytes = count+1, bytes+info.Size()
		}
		if count > mostFiles || bytes > mostFileBytes {
			excess = fmt.Sprintf("it wrote more than %d files or %d MiB", mostFiles, mostFileBytes>>20)
			return fs.SkipAll
		}
		return nil
	})
	return excess
}
