//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// storedFiles has the files in which a command describes its folder, each with commands that read it again.
var storedFiles = []struct{ path, commands string }{
	{"site/round.json", "verify site; list site; score site; pick site --out new; " + marking + "2"},
	{"site/.stumper-files", "publish --allow-guessable-seed c --out site"},
	{"marks/bench.json", marking + "; merge marks --out new; " + marking + "2 --baseline marks"},
	{"marks/results.jsonl", marking + "; merge marks --out new; " + marking + "2 --baseline marks"},
	{"t/tournament.json", playing + "; merge t --out new"},
	{"t/matches.jsonl", playing + "; merge t --out new"},
}

const (
	marking = "bench site --answers keys=site/solutions --out marks"
	playing = "ants tournament a.ant b.ant --worlds . --rounds 5 --out t"
)

// runEach runs commands that are parted by semicolons.
func runEach(commands string) {
	for command := range strings.SplitSeq(commands, ";") {
		run(strings.Fields("stumper "+command), nil, io.Discard, io.Discard)
	}
}

// FuzzStored damages a stored file. Whatever reads it may refuse, but must neither panic nor cost the user a file.
func FuzzStored(f *testing.F) {
	whole := f.TempDir()
	setup := antsFiles + "stumper generate --kind box --board 4x4 --level easy --count 2 --seed 1 --out c; " +
		"stumper publish c --out site --solutions; stumper " + marking + "; stumper " + playing +
		"; echo mine | tee mine.txt site/mine.txt marks/mine.txt t/mine.txt"
	if output, err := runScript(whole, setup); err != nil {
		f.Fatal(output)
	}
	for i, stored := range storedFiles {
		data, err := os.ReadFile(filepath.Join(whole, stored.path))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), data)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		stored := storedFiles[int(which)%len(storedFiles)]
		t.Chdir(t.TempDir())
		if err := os.CopyFS(".", os.DirFS(whole)); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(stored.path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		runEach(stored.commands)
		for _, folder := range []string{".", "site", "marks", "t"} {
			if mine, _ := os.ReadFile(filepath.Join(folder, "mine.txt")); string(mine) != "mine\n" {
				t.Errorf("the user's file in %s has become %q", folder, mine)
			}
		}
	})
}

// FuzzTimes wants a contest's start to be refused, or else to be a time that its store can hold and tell.
func FuzzTimes(f *testing.F) {
	problems := filepath.Join(f.TempDir(), "c")
	runEach("generate --kind box --board 4x4 --level any --count 1 --out " + problems)
	for _, typed := range []string{"2087-03-01T09:00", "0900", "20870301", "900s", "2087-03-01 09:00+02:00"} {
		f.Add(typed, "72h")
	}
	f.Fuzz(func(t *testing.T, start, length string) {
		cup := filepath.Join(t.TempDir(), "cup")
		flags := []string{"--problems", problems, "--start=" + start, "--length=" + length}
		made := run(append([]string{"stumper", "contest", "init", cup}, flags...), nil, io.Discard, io.Discard)
		if shown := run([]string{"stumper", "contest", "standings", cup}, nil, io.Discard, io.Discard); shown != made {
			t.Errorf("init exits with %d, and standings with %d", made, shown)
		}
	})
}
