package main

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stumper/stumper/internal/shared"
)

// importLikeDOMjudge unpacks an archive as DOMjudge stores it: only build and run stay executable. Anyone may add
// files to the folders.
func importLikeDOMjudge(t *testing.T, archive, dir string) {
	const mostBytes = 15_000_000
	z, err := zip.OpenReader(archive)
	if err != nil {
		t.Fatal(err)
	}
	defer z.Close()
	for _, f := range z.File {
		mode := fs.FileMode(0o444)
		if name := path.Base(f.Name); name == "build" || name == "run" {
			mode = 0o555
		}
		content, err := fs.ReadFile(z, f.Name)
		if err != nil || len(content) > mostBytes {
			t.Fatalf("%s has %d bytes, with %v", f.Name, len(content), err)
		}
		target := filepath.Join(dir, f.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, content, mode)); err != nil {
			t.Fatal(err)
		}
	}
	mustScript(t, dir, "mkdir feedback; find . -type d -exec chmod 777 {} +")
}

// statusOf runs a line as a user who owns none of the files, if the test may change its user.
func statusOf(t *testing.T, dir string, user uint32, line string) int {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env, cmd.Stdout = dir, []string{"PATH=/usr/local/bin:/usr/bin:/bin"}, io.Discard
	if os.Getuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode()
}

func TestAValidatorSurvivesWhatDOMjudgeDoesToIt(t *testing.T) {
	shared.SkipIfShort(t)
	const builder, judge = 65534, 65533
	const ownPuzzle = `mkdir twice; cd twice
printf '#!/bin/sh\n[ "$(cat "$2")" = $((2 * $(cat "$1"))) ]\n' >check; chmod +x check
printf 'generate: echo {seed}\nsolve: read n; echo $((2 * n))\ncheck: ./check {problem} {solution}\n' >puzzle.yaml`
	for name, c := range map[string]struct{ setup, kind, format, validator string }{
		"bundled": {"", "box", "2025-09", "output_validator"},
		"own":     {ownPuzzle, "./twice", "2025-09", "output_validator"},
		"legacy":  {ownPuzzle, "./twice", "legacy", "output_validators/stumper"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			work := t.TempDir()
			mustScript(t, work, c.setup)
			mustScript(t, work, "export XDG_CACHE_HOME=$PWD/cache; stumper generate --level any --count 1 --out c --kind "+
				c.kind+"; stumper package c --out p.zip --format "+c.format+" --kind "+c.kind)
			dir, err := os.MkdirTemp("", "judge") // a test's own folder is closed to other users
			if err != nil {
				t.Fatal(err)
			}
			defer os.RemoveAll(dir)
			importLikeDOMjudge(t, filepath.Join(work, "p.zip"), dir)
			mustScript(t, dir, "test -s problem.yaml; test -s problem.html; test -s .timelimit")
			if status := statusOf(t, filepath.Join(dir, c.validator), builder, "./build"); status != 0 {
				t.Fatalf("the build gave %d", status)
			}
			run := c.validator + "/run data/secret/*.in data/secret/*.ans feedback/"
			for answer, want := range map[string]int{"data/secret/*.ans": 42, "problem.yaml": 43, "/dev/null": 43} {
				if got := statusOf(t, dir, judge, "cat "+answer+" | "+run); got != want {
					t.Errorf("%s gave %d, want %d", answer, got, want)
				}
			}
		})
	}
}
