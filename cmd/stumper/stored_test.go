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
