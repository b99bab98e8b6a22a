package runner

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/shared"
)

func built(t testing.TB, r *Runner, contents map[string]string) *Program {
	t.Helper()
	dir := t.TempDir()
	for path, content := range contents {
		write(t, filepath.Join(dir, path), content)
	}
	p, err := r.Build(t.Context(), dir, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// works builds and runs a program, and returns what is wrong if it does not print "works".
func works(t *testing.T, r *Runner, contents map[string]string) string {
	t.Helper()
	p := built(t, r, contents)
	if p.Failure != "" {
		return p.Failure
	}
	if got := mustRun(t, r, CommandOf(p)); got.Stdout != "works\n" || got.Failure != "" {
		return fmt.Sprintf("%s: %s%s%s", got.Failure, got.Stdout, got.Stderr, ClosedNote(got))
	}
	return ""
}

func zipOf(name, content string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	w, _ := archive.Create(name)
	_, _ = w.Write([]byte(content))
	_ = archive.Close()
	return data.String()
}

const (
	python = "print('works')\n"
	c      = "#include <stdio.h>\nint main(void) { puts(\"works\"); }\n"
	wrong  = "int main(void) { return 1; }\n"
	java   = `public static void main(String[] a) { System.out.println("works"); }`
)

type contents = map[string]string

func TestAProgramIsFoundWhereItIsPlainWhichIsMeant(t *testing.T) {
	shared.SkipIfShort(t)
	r := confinedIn(t, "", Options{HasPrograms: true})
	for _, handIn := range []struct {
		tools string
		files contents
	}{
		{"python3", contents{"hw/main.py": python, "report.pdf": ""}},
		{"python3", contents{"src/main.py": "import src.tiles", "src/tiles.py": python, "README": ""}},
		{"python3", contents{"solution.py": python}},
		{"python3", contents{"main (1).py": python, "notes.py": ""}},
		{"python3", contents{"pack.py": "from util import *", "util.py": python, "test_pack.py": "import pack, x"}},
		{"python3", contents{"main.py": python, "old/main.py": "", "env/pyvenv.cfg": "", "env/lib/run": ""}},
		{"python3", contents{"ada.zip": zipOf("hw/solve.py", python), "report.pdf": ""}},
		{"sh", contents{"run": "\ufeff#!/bin/sh\r\necho works\r\n"}},
		{"cc", contents{"main.c": "#include \"say.h\"\nint main(void) { say(); }", "include/say.h": "void say(void);",
			"lib/say.c": "#include <stdio.h>\nvoid say(void) { puts(\"works\"); }", "test.c": wrong}},
		{"c++", contents{"main.cc": c}},
		{"cc make", contents{"Makefile": "pack: a.c\n\tcc -DWORD='\"works\"' -o pack a.c\n", "pack": "\x7fELF\x00",
			"a.c": "#include <stdio.h>\nint main(void) { puts(WORD); }"}},
		{"cc make", contents{"Makefile": "all:\n\tclang-99 main.c\n", "main.c": c}},
		{"cc", contents{"run": "#!/bin/sh\ncc -o a a.c && ./a", "a.c": c, "a": "an old binary"}},
		{"javac", contents{"Main.java": "class Piece {}\n  abstract class Main { " + java + " }",
			"MainTest.java": "import org.junit.Test; class MainTest {}"}},
		{"javac",
			contents{"src/hw/main.java": "package hw; // class Old {\npublic class App { static class P {} " + java + " }"}},
		{"go", contents{"solve.go": "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"works\\n\") }"}},
	} {
		if !has(strings.Fields(handIn.tools)...) {
			continue
		}
		if fault := works(t, r, handIn.files); fault != "" {
			t.Errorf("%q: %s", handIn.files, fault)
		}
	}
	for want, handIn := range map[string]contents{
		"it is not plain which file is the program: v1/main.py, v2/main.py": {"v1/main.py": "", "v2/main.py": ""},
		"there is only Main.hs, report.pdf":                                 {"report.pdf": "", "Main.hs": ""},
		"a.zip cannot be opened":                                            {"a.zip": "no archive"},
	} {
		if got := built(t, r, handIn).Failure; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnOrdinaryProgramDoesNotNoticeConfinement(t *testing.T) {
	if !has("python3", "cc") {
		t.Skip("needs python3 and cc")
	}
	const pool = "import multiprocessing as m, multiprocessing.pool\nif __name__ == '__main__':\n  "
	underBothMeans(t, Options{HasPrograms: true}, func(t *testing.T, r *Runner) {
		for _, source := range []string{
			pool + "print(m.Pool(2).map(str, ['works'])[0])",
			pool + "print(m.pool.ThreadPool(2).map(str, ['works'])[0])",
			pool + "print(m.get_context('forkserver').Pool(2).map(str, ['works'])[0])",
			pool + "a = m.Array('c', b'works'); print(a.value.decode())",
			"import shutil; open('a', 'w').write('works'); shutil.copy2('a', 'b'); print(open('b').read())",
			"open('debug.log', 'a').write('works'); print(open('debug.log').read())",
			"p = '/tmp/stumper-test-name'; open(p, 'w').write('works'); print(open(p).read())",
			"import subprocess as s\ntry: s.run(['sleep', '60'], timeout=0.01)\nexcept s.TimeoutExpired: print('works')",
			"import os; assert b'main.py' in open('/proc/%d/cmdline' % os.getpid(), 'rb').read(); print('works')",
			"import os, resource as r; r.setrlimit(r.RLIMIT_NOFILE, (50, 50)); os.memfd_create('x'); print('works')",
		} {
			if fault := works(t, r, contents{"main.py": source, "debug.log": ""}); fault != "" {
				t.Errorf("%s: %s", source, fault)
			}
		}
		if files.Exists("/tmp/stumper-test-name") {
			t.Error("a program's temporary file was left")
		}
		if fault := works(t, r, contents{"main.c": `#include <stdio.h>
			#include <sys/shm.h>
			int main(void) {
				char *shared = shmat(shmget(7, 99, IPC_CREAT | 0600), 0, 0);
				*shared = 1;
				return !tmpfile() || puts("works") < 0;
			}`}); fault != "" {
			t.Error(fault)
		}
		loop := CommandOf(built(t, r, contents{"main.c": "int main(void) { for (;;); }"}))
		loop.Timeout = 300 * time.Millisecond
		if got := mustRun(t, r, loop); !got.TimedOut || got.CPU < loop.Timeout/2 {
			t.Errorf("a loop used %s of CPU", got.CPU)
		}
	})
}

func TestAProgramReachesNothingButItsOwn(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	diary, err := os.CreateTemp("/tmp", "diary-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.Remove(diary.Name())
	write(t, diary.Name(), "mine")
	t.Setenv("TEACHERS_TOKEN", "secret")
	attempts := []string{
		"cat @", "echo x >>@", "rm @", "mv @ /tmp/taken", "echo x >/tmp/own && mv /tmp/own @",
		"ln @ /tmp/taken && cat /tmp/taken",
		"chmod 0 @", "ln -s @ soft && chmod 0 soft", "touch -c -d 2001-01-01 @", "ls /tmp", `test -n "$TEACHERS_TOKEN"`,
		fmt.Sprintf("cat /proc/%d/root@", os.Getpid()), fmt.Sprintf("kill -0 %d", bystander.Process.Pid),
		"kill -0 $(cut -d' ' -f4 /proc/$PPID/stat)",
		fmt.Sprintf("prlimit --pid %d --nofile=1:1", bystander.Process.Pid), "taskset -p 1 $$", "unshare -r true",
		fmt.Sprintf("bash -c 'echo >/dev/tcp/127.0.0.1/%d'", listener.Addr().(*net.TCPAddr).Port),
		"cat left-by-an-earlier-run",
	}
	underBothMeans(t, Options{HasPrograms: true}, func(t *testing.T, r *Runner) {
		for _, attempt := range attempts {
			script := "#!/bin/sh\n{ " + strings.ReplaceAll(attempt, "@", diary.Name()) + "; } >/dev/null || echo refused\n" +
				"echo >left-by-an-earlier-run"
			p := built(t, r, contents{"run": script})
			for range 2 {
				if got := mustRun(t, r, CommandOf(p)); got.Stdout != "refused\n" {
					t.Errorf("%s was not refused: %s", attempt, got.Stderr)
				}
			}
		}
		if content, err := os.ReadFile(diary.Name()); string(content) != "mine" {
			t.Errorf("the diary has %q: %v", content, err)
		}
		if fault := works(t, r, contents{"run": "cat " + diary.Name()}); !strings.Contains(fault,
			"has closed "+diary.Name()) {
			t.Errorf("the reason is %s", fault)
		}
	})
}

func TestTheCallsOfAnotherArchitectureAreRefused(t *testing.T) {
	const source = `#include <stdio.h>
		int main(void) {
		#ifdef __x86_64__
			long id;
			__asm__ volatile("int $0x80" : "=a"(id) : "a"(20) : "memory"); // getpid, as on i386
			if (id > 0) return 1;
		#endif
			puts("works");
		}`
	if !has("cc") {
		t.Skip("needs cc")
	}
	// A kernel without those calls ends the program by a signal.
	fault := works(t, confinedIn(t, "", Options{HasPrograms: true}), contents{"main.c": source})
	if fault != "" && !strings.HasPrefix(fault, "signal") {
		t.Error(fault)
	}
}

func TestTheTeachersFolderIsClosedAmongTheSystems(t *testing.T) {
	const course = "/usr/share/doc"
	if !files.IsDir(course) {
		t.Skip("needs " + course)
	}
	for _, isTheirs := range []bool{false, true} {
		r := confinedIn(t, "", Options{HasPrograms: true})
		if isTheirs {
			r = New(Options{HasPrograms: true, Near: []string{course + "/week1/set"}})
			defer r.Close()
		}
		if fault := works(t, r, contents{"run": "ls " + course + " >/dev/null && echo works"}); (fault != "") != isTheirs {
			t.Errorf("got %q where the folder is the teacher's: %v", fault, isTheirs)
		}
	}
}
