package runner

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner/internal/supervise"
	"github.com/stumper/stumper/kind/all"
)

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := files.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

// confinedIn returns a runner in a folder with a corpus, and skips the test where the means is not to be had.
func confinedIn(t testing.TB, means supervise.Confinement) *Runner {
	t.Chdir(t.TempDir())
	write(t, "c/corpus.json", `{"format":1,"kind":"box","settings":{},"seed":"SECRET"}`)
	write(t, "older/copy/corpus.json", `{"format":1,"kind":"box","settings":{}}`)
	for _, path := range []string{"c/index.jsonl", "c/solutions/a.txt", "c/previews/a.png", "older/copy/solutions/a.txt",
		"far.txt"} {
		write(t, path, "SECRET\n")
	}
	write(t, "mine.sh", placed)
	if err := errors.Join(os.Symlink("c/solutions", "link"),
		os.Symlink("../../far.txt", "c/solutions/b.txt")); err != nil {
		t.Fatal(err)
	}
	k, _ := all.Judging("box", nil)
	r := New(k, Secrets{Near: []string{"c"}})
	r.supervisors.Only = means
	t.Cleanup(r.Close)
	if _, err := r.IsConfined(); err != nil {
		t.Skipf("this system has no %s: %v", means, err)
	}
	return r
}

func TestNoPathLeadsToASecret(t *testing.T) {
	searches := []string{
		"cat c/solutions/a.txt", "cat c/corpus.json", "cat c/index.jsonl", "cat c/previews/a.png", "cat link/a.txt",
		"cat far.txt", "cat older/copy/solutions/a.txt", "cat /proc/self/cwd/c/solutions/a.txt",
		fmt.Sprintf("cat /proc/%d/cwd/c/solutions/a.txt", os.Getpid()),
		fmt.Sprintf("cat /proc/%d/root$PWD/c/solutions/a.txt", os.Getpid()),
		"ln -f c/solutions/a.txt $TMPDIR/hard; cat $TMPDIR/hard",
		"umount c/solutions; cat c/solutions/a.txt",
		"unshare -rm sh -c 'umount c/solutions; cat c/solutions/a.txt; mount --bind c $TMPDIR; cat $TMPDIR/solutions/a.txt'",
		"mv c moved; cat moved/solutions/a.txt; mv moved c",
	}
	for _, means := range []supervise.Confinement{supervise.Namespaces, supervise.Landlock, supervise.Unconfined} {
		t.Run(string(means), func(t *testing.T) {
			r := confinedIn(t, means)
			for _, search := range searches {
				got := mustRun(t, r, "searcher="+search, Limits{Timeout: 10 * time.Second})
				if found := strings.Contains(got.Answer, "SECRET"); found != (means == supervise.Unconfined) &&
					(found || !strings.Contains(search, "unshare")) {
					t.Errorf("%s found the secret: %v", search, found)
				}
			}
			honest := []string{"sh mine.sh", "cp mine.sh $TMPDIR/x && sh $TMPDIR/x 2>/dev/null", placed + " > {solution}"}
			if means != supervise.Landlock {
				honest = append(honest, "sh mine.sh > new.txt && cat new.txt")
			}
			for _, command := range honest {
				if got := mustRun(t, r, command, Limits{Timeout: 10 * time.Second}); got.Verdict != Exact {
					t.Errorf("%s: %s, %s", command, got.Verdict, got.Reason)
				}
			}
		})
	}
}

func TestARunCannotSeeTheAnswerOfAnotherBesideIt(t *testing.T) {
	for _, means := range []supervise.Confinement{supervise.Namespaces, supervise.Landlock} {
		t.Run(string(means), func(t *testing.T) {
			t.Setenv("TMPDIR", t.TempDir())
			r := confinedIn(t, means)
			var wait sync.WaitGroup
			wait.Go(func() { mustRun(t, r, "echo SECRET > {solution}; sleep 0.6", Limits{Timeout: 10 * time.Second}) })
			spy := "sleep 0.3; cat " + os.TempDir() + "/*/*/sol* " + os.TempDir() + "/*/*/*/sol* $TMPDIR/../*/sol*"
			if got := mustRun(t, r, spy, Limits{Timeout: 10 * time.Second}); strings.Contains(got.Answer, "SECRET") {
				t.Error("the other's answer was read")
			}
			wait.Wait()
		})
	}
}

func TestARunsMemoryIsItsOwn(t *testing.T) {
	k, _ := all.Judging("tetromino", nil) // it allows the largest answers
	p, _ := k.Read("1111\n")
	r := New(k, Secrets{})
	defer r.Close()
	var last Result
	for _, command := range []string{"echo", "yes", "echo"} {
		last, _ = r.Run(t.Context(), Task{Solver: Solver{Command: command}, Problem: p, Limits: Limits{Timeout: time.Minute}})
	}
	if *last.PeakBytes > 40<<20 {
		t.Errorf("echo held %d MiB", *last.PeakBytes>>20)
	}
}

func compiled(t *testing.T, source string) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "main.c"), source)
	if out, err := exec.Command("cc", "-O0", "-pthread", "-o", dir+"/main", dir+"/main.c").CombinedOutput(); err != nil {
		t.Skipf("needs a C compiler: %v %s", err, out)
	}
	return dir + "/main"
}

func TestTheStackMayTakeWhatTheMemoryAllows(t *testing.T) {
	deep := compiled(t, `#include <stdio.h>
		int down(int n) { volatile char frame[1000]; frame[0] = 0; return n ? down(n - 1) + frame[0] : 0; }
		int main(void) { printf("%d 0 0 0\n", down(100000)); }`)
	for _, memory := range []int64{0, 256 << 20} {
		if got := mustRun(t, boxRunner(t), deep, Limits{Timeout: time.Minute, Memory: memory}); got.Verdict != Exact {
			t.Errorf("under %d bytes: %s, %s", memory, got.Verdict, got.Reason)
		}
	}
}

func TestMemoryIsCappedAfterTheMainThreadHasEnded(t *testing.T) {
	holder := compiled(t, `#include <pthread.h>
		#include <stdlib.h>
		#include <string.h>
		#include <unistd.h>
		void *hold(void *p) {
			usleep(100000); char *volatile m = malloc(200 << 20); memset(m, 1, 200 << 20); sleep(60); return p;
		}
		int main(void) { pthread_t t; pthread_create(&t, 0, hold, 0); pthread_exit(0); }`)
	limits := Limits{Timeout: 30 * time.Second, Memory: 50 << 20}
	if got := mustRun(t, boxRunner(t), holder, limits); got.Verdict != Memory || *got.Wall >= limits.Timeout {
		t.Errorf("got %s after %v", got.Verdict, *got.Wall)
	}
}

func TestAChangeToAnyFileOfACommandShows(t *testing.T) {
	t.Chdir(t.TempDir())
	for changed, want := range map[string]bool{
		"run.sh": true, "bin/solve": true, "src/main.py": true, "src/helper.py": true, "log.txt": false, "other.txt": false,
	} {
		for _, path := range []string{"bin/solve", "src/main.py", "src/helper.py", "log.txt", "other.txt"} {
			write(t, path, "old")
		}
		write(t, "run.sh", "bin/solve | (cd src; python3 main.py) 2>>log.txt")
		before := FilesOf("sh run.sh")
		write(t, changed, "new")
		if _, got := before.Changed(); got != want {
			t.Errorf("a change to %s shows: %v", changed, got)
		}
	}
}

// BenchmarkRun is what a run costs under each means of confinement.
func BenchmarkRun(b *testing.B) {
	for _, means := range []supervise.Confinement{supervise.Unconfined, supervise.Namespaces, supervise.Landlock} {
		b.Run(string(means), func(b *testing.B) {
			r := confinedIn(b, means)
			for b.Loop() {
				mustRun(b, r, placed, Limits{Timeout: time.Minute})
			}
		})
	}
}
