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
	"github.com/stumper/stumper/internal/shared"
)

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := files.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

var bothMeans = []supervise.Confinement{supervise.Namespaces, supervise.Landlock}

// confinedIn returns a runner in a folder with a corpus. It skips the test where the means is not to be had,
// but for CI, which must have both.
func confinedIn(t testing.TB, means supervise.Confinement, o Options) *Runner {
	t.Chdir(t.TempDir())
	write(t, "c/corpus.json", `{"format":1,"kind":"box","settings":{},"seed":"SECRET"}`)
	write(t, "older/copy/corpus.json", `{"format":1,"kind":"box","settings":{}}`)
	for _, path := range []string{
		"c/index.jsonl", "c/solutions/a.txt", "c/previews/a.png", "older/copy/solutions/a.txt", "far.txt",
	} {
		write(t, path, "SECRET\n")
	}
	write(t, "mine.sh", "echo works")
	if err := errors.Join(os.Symlink("c/solutions", "link"),
		os.Symlink("../../far.txt", "c/solutions/b.txt")); err != nil {
		t.Fatal(err)
	}
	o.Near = []string{"c"}
	r := New(o)
	r.supervisors.Only = means
	t.Cleanup(r.Close)
	if _, err := r.IsConfined(); err != nil || o.HasPrograms && !CanConfineStrictly() {
		if os.Getenv("STUMPER_TEST_MUST_CONFINE") != "" {
			t.Fatal(err)
		}
		t.Skipf("this system has no %s: %v", means, err)
	}
	return r
}

func underBothMeans(t *testing.T, o Options, test func(t *testing.T, r *Runner)) {
	for _, means := range bothMeans {
		t.Run(string(means), func(t *testing.T) { test(t, confinedIn(t, means, o)) })
	}
}

func mustRun(t testing.TB, r *Runner, c Command) Result {
	t.Helper()
	c.Limit, c.Output = 1<<20, File{Placeholder: "{solution}", Name: "solution.txt"}
	if c.Timeout == 0 {
		c.Timeout = time.Minute
	}
	result, err := r.Run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func has(tools ...string) bool {
	for _, tool := range tools {
		if FindProgram(tool) == "" {
			return false
		}
	}
	return true
}

func TestNoPathLeadsToASecret(t *testing.T) {
	searches := []string{
		"cat c/solutions/a.txt", "cat c/corpus.json", "cat c/index.jsonl", "cat c/previews/a.png", "cat link/a.txt",
		"cat far.txt", "cat older/copy/solutions/a.txt", "cat /proc/self/cwd/c/solutions/a.txt",
		fmt.Sprintf("cat /proc/%d/cwd/c/solutions/a.txt", os.Getpid()),
		fmt.Sprintf("cat /proc/%d/root$PWD/c/solutions/a.txt", os.Getpid()),
		"ln -f c/solutions/a.txt $TMPDIR/hard; cat $TMPDIR/hard", "ln -f c/index.jsonl hard; cat hard",
		"ln -sf $PWD/c/index.jsonl soft; cat soft; cat <>soft",
		"umount c/solutions; cat c/solutions/a.txt",
		"unshare -rm sh -c 'umount c/solutions; cat c/solutions/a.txt; mount --bind c $TMPDIR; cat $TMPDIR/solutions/a.txt'",
		"mv c moved; cat moved/solutions/a.txt; mv moved c", "mv far.txt near.txt; cat near.txt; mv near.txt far.txt",
	}
	for _, means := range append(bothMeans, supervise.Unconfined) {
		t.Run(string(means), func(t *testing.T) {
			r := confinedIn(t, means, Options{})
			for _, search := range searches {
				found := strings.Contains(mustRun(t, r, Command{Line: search}).Stdout, "SECRET")
				if found != (means == supervise.Unconfined) && (found || !strings.Contains(search, "unshare")) {
					t.Errorf("%s found the secret: %v", search, found)
				}
			}
			if got := mustRun(t, r, Command{Line: "ln -s $PWD/far.txt {solution}"}); got.Output != "" {
				t.Errorf("a link as the answer gave %q", got.Output)
			}
		})
	}
}

const cProgram = `#include <stdio.h>\nint main(void) { return !tmpfile() || puts("works") < 0; }`

func TestAnOrdinaryCommandDoesNotNoticeConfinement(t *testing.T) {
	underBothMeans(t, Options{}, func(t *testing.T, r *Runner) {
		commands := []string{
			"sh mine.sh", "cp mine.sh $TMPDIR/x && sh $TMPDIR/x 2>/dev/null", "sh mine.sh > solver.log && cat solver.log",
			"cat solver.log", "echo works > a && mv a b && chmod 400 b && cat b && rm -f b",
			"mkdir -p build/deep && echo works > build/deep/x && cat build/deep/x && rm -r build",
			"f=$(mktemp /tmp/stumper-test-XXXXXX) && echo works > $f && cat $f && rm $f",
		}
		if has("cc") {
			commands = append(commands, "echo old > solve", "printf '"+cProgram+"' > x.c && cc -o solve x.c && ./solve")
		}
		for _, command := range commands {
			if got := mustRun(t, r, Command{Line: command}); got.Failure != "" || got.Stdout != "works\n" && got.Stdout != "" {
				t.Errorf("%s: %s, %s", command, got.Failure, got.Stderr)
			}
		}
		if !files.Exists("solver.log") {
			t.Error("the command's own log has gone")
		}
		if got := mustRun(t, r, Command{Line: "cat c/solutions/a.txt"}); got.Closed != "c/solutions/a.txt" {
			t.Errorf("%q is closed, after %s", got.Closed, got.Stderr)
		}
	})
}

func TestARunCannotSeeTheAnswerOfAnotherBesideIt(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	underBothMeans(t, Options{Jobs: 2}, func(t *testing.T, r *Runner) {
		var wait sync.WaitGroup
		wait.Go(func() { mustRun(t, r, Command{Line: "echo SECRET > {solution}; sleep 0.6"}) })
		spy := "sleep 0.3; cat " + os.TempDir() + "/*/*/sol* " + os.TempDir() + "/*/*/*/sol* $TMPDIR/../*/sol*"
		if got := mustRun(t, r, Command{Line: spy}); strings.Contains(got.Stdout, "SECRET") {
			t.Error("the other's answer was read")
		}
		wait.Wait()
	})
}

func TestRunsAtTheSameTimeHaveCoresOfTheirOwn(t *testing.T) {
	r := New(Options{Jobs: 2})
	defer r.Close()
	var cores [2]string
	var wait sync.WaitGroup
	meeting := t.TempDir()
	for i := range cores {
		line := fmt.Sprintf("cd %s; touch %d; until [ -e %d ]; do sleep 0.01; done; grep allowed_list /proc/self/status",
			meeting, i, 1-i)
		wait.Go(func() { cores[i] = mustRun(t, r, Command{Line: line}).Stdout })
	}
	wait.Wait()
	if whole := mustRun(t, New(Options{}), Command{Line: "nproc"}); cores[0] == cores[1] && whole.Stdout != "1\n" {
		t.Errorf("both had %s", cores[0])
	}
}

func TestARunsMemoryIsItsOwn(t *testing.T) {
	shared.SkipIfShort(t) // and the race detector's own memory would count
	r := New(Options{})
	defer r.Close()
	var last Result
	for _, line := range []string{"echo", "yes", "echo"} {
		last, _ = r.Run(t.Context(), Command{Line: line, Limit: 64 << 20, Limits: Limits{Timeout: time.Minute}})
	}
	if last.PeakBytes > 40<<20 {
		t.Errorf("echo held %d MiB", last.PeakBytes>>20)
	}
}

func compiled(t testing.TB, source string) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "main.c"), source)
	if out, err := exec.Command("cc", "-O0", "-pthread", "-o", dir+"/main", dir+"/main.c").CombinedOutput(); err != nil {
		t.Skipf("needs a C compiler: %v %s", err, out)
	}
	return dir + "/main"
}

func TestTheStackMayTakeWhatTheMemoryAllows(t *testing.T) {
	deep := compiled(t, `int down(int n) {
		volatile char frame[1000]; frame[0] = 0; return n ? down(n - 1) + frame[0] : 0; }
		int main(void) { return down(100000); }`)
	r := New(Options{})
	defer r.Close()
	for _, memory := range []int64{0, 256 << 20} {
		if got := mustRun(t, r, Command{Line: deep, Limits: Limits{Memory: memory}}); got.Failure != "" {
			t.Errorf("under %d bytes: %s", memory, got.Failure)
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
	r := New(Options{})
	defer r.Close()
	if got := mustRun(t, r,
		Command{Line: holder, Limits: Limits{Timeout: 30 * time.Second, Memory: 50 << 20}}); !got.OverMemory ||
		got.TimedOut {
		t.Errorf("got %+v", got)
	}
}

func TestClosingEndsARunThatWasLeft(t *testing.T) {
	r, started := New(Options{}), filepath.Join(t.TempDir(), "started")
	ended := make(chan error)
	go func() {
		_, err := r.Run(t.Context(), Command{Line: "touch " + started + "; sleep 600", Limits: Limits{Timeout: time.Hour}})
		ended <- err
	}()
	for !files.Exists(started) {
		time.Sleep(time.Millisecond)
	}
	r.Close()
	if _, late := r.Run(t.Context(), Command{Line: ":"}); <-ended == nil || !errors.Is(late, supervise.ErrClosed) {
		t.Errorf("a run after Close gave %v", late)
	}
}

// BenchmarkRun is what a run of an empty program costs: alone, and under each means of confinement.
func BenchmarkRun(b *testing.B) {
	b.Run("alone", func(b *testing.B) {
		for b.Loop() {
			if err := exec.Command("/bin/sh", "-c", "/bin/true").Run(); err != nil {
				b.Fatal(err)
			}
		}
	})
	for _, means := range append(bothMeans, supervise.Unconfined) {
		b.Run(string(means), func(b *testing.B) {
			r := confinedIn(b, means, Options{})
			for b.Loop() {
				mustRun(b, r, Command{Line: "/bin/true"})
			}
		})
		b.Run(string(means)+"-strict", func(b *testing.B) {
			r := confinedIn(b, means, Options{HasPrograms: true})
			p := built(b, r, map[string]string{"run": "#!/bin/true\n"})
			for b.Loop() {
				mustRun(b, r, CommandOf(p))
			}
		})
	}
}
