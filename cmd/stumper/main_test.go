package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"stumper": main}) }

func TestScripts(t *testing.T) {
	fixture, err := filepath.Abs(filepath.Join("..", "..", "corpus", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "scripts"), RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			return os.CopyFS(env.WorkDir, os.DirFS(fixture))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "puzzle": puzzle},
	})
}

// exits CODE ARGS... runs stumper, and wants that exit status and no stack trace.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec("stumper", args[1:]...)); ok {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

// puzzle NAME CORPUS N sets $NAME to the id in line N of the corpus's index, from 0.
func puzzle(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[2])
	ts.Check(err)
	line := strings.Split(ts.ReadFile(filepath.Join(args[1], "index.jsonl")), "\n")[n]
	ts.Setenv(args[0], strings.Split(line, `"`)[3])
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for name, command := range everyCommand(newApp()) {
		_, example, _ := strings.Cut(command.Description, "Example: ")
		if !strings.Contains(example, "stumper "+name) {
			t.Errorf("%s has no example", name)
		}
	}
}

// BenchmarkStart is what a command costs between the start of main and its own work.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		run([]string{"stumper", "--version"}, nil, io.Discard, io.Discard)
	}
}
