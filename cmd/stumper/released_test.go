package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/version"
)

var record = flag.Bool("record", false, "record the commands, flags and JSON fields of this version as released")

// surface is a set of lines, each of which names something that programs may rely on.
type surface map[string]bool

func (s surface) addFlags(app *cli.App) {
	for whole, command := range everyCommand(app) {
		s["command "+whole] = true
		for _, f := range command.Flags {
			for _, name := range f.Names() {
				form := "switch"
				if takesValue(command, name) {
					form = "value"
				}
				s["flag "+whole+" --"+name+" "+form] = true
			}
		}
	}
}

// addFields adds the path and the type of each part of a JSON value.
func (s surface) addFields(t *testing.T, path string, value json.RawMessage) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	var err error
	switch value[0] {
	case '{':
		err = json.Unmarshal(value, &object)
	case '[':
		err = json.Unmarshal(value, &list)
	case '"':
		s["json "+path+" string"] = true
	case 't', 'f':
		s["json "+path+" boolean"] = true
	case 'n':
	default:
		s["json "+path+" number"] = true
	}
	if err != nil {
		t.Fatal(err)
	}
	for name, field := range object {
		s.addFields(t, path+"."+name, field)
	}
	for _, item := range list {
		s.addFields(t, path+"[]", item)
	}
}

func (s surface) addJSON(t *testing.T, source string, values []byte) {
	for decoder := json.NewDecoder(bytes.NewReader(values)); decoder.More(); {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		s.addFields(t, source+" ", value)
	}
}

// addKind runs each command that writes JSON, on a small corpus of a kind.
func (s surface) addKind(t *testing.T, kind string) {
	stumper := func(line string) []byte {
		var out, complaint bytes.Buffer
		if run(strings.Fields("stumper "+line), strings.NewReader("nonsense"), &out, &complaint) > 1 {
			t.Fatalf("%s: %s", line, &complaint)
		}
		return out.Bytes()
	}
	file := func(path string) []byte {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	stumper("generate --level easy --count 4 --seed 1 --shard 0/2 --keep-rejected 1 --kind " + kind + " --out " + kind)
	stumper("bench " + kind + " --shard 0/2 --solver stumper --solver none=true --answers keys=" + kind +
		" --out results-" + kind)
	problems, _ := filepath.Glob(kind + "/problems/*")
	keys, _ := filepath.Glob(kind + "/solutions/*")
	s.addJSON(t, kind+" check", stumper("check --json "+problems[0]+" "+keys[0]))
	s.addJSON(t, kind+" check", stumper("check --json "+problems[0]+" -"))
	s.addJSON(t, kind+" score", stumper("score --json "+problems[0]))
	s.addJSON(t, kind+" list", stumper("list --json "+kind))
	s.addJSON(t, kind+" corpus.json", file(kind+"/corpus.json"))
	s.addJSON(t, kind+" bench.json", file("results-"+kind+"/bench.json"))
	s.addJSON(t, kind+" results.jsonl", file("results-"+kind+"/results.jsonl"))
	header, _, _ := strings.Cut(string(file("results-"+kind+"/results.csv")), "\n")
	for column := range strings.SplitSeq(header, ",") {
		s["column "+kind+" results.csv "+column] = true
	}
	if kind == "origami" {
		stumper("export " + keys[0] + " --out key.fold")
		s.addJSON(t, kind+" export", file("key.fold"))
	}
}

func TestWhatWasReleasedStays(t *testing.T) {
	dir, err := filepath.Abs(filepath.Join("..", "..", ".ci", "released"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	now := surface{}
	now.addFlags(newApp())
	for _, kind := range []string{"origami", "box", "tetromino", "tangram"} {
		now.addKind(t, kind)
	}
	if *record {
		file, err := os.OpenFile(filepath.Join(dir, version.Current+".txt"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			t.Fatal(err)
		}
		_, err = io.WriteString(file, strings.Join(slices.Sorted(maps.Keys(now)), "\n")+"\n")
		if err = errors.Join(err, file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	releases, _ := filepath.Glob(filepath.Join(dir, "*.txt"))
	if len(releases) == 0 {
		t.Fatalf("%s has no release", dir)
	}
	for _, release := range releases {
		lines, err := os.ReadFile(release)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(lines)) {
			if !now[strings.TrimSpace(line)] {
				t.Errorf("%s has gone since %s", strings.TrimSpace(line), filepath.Base(release))
			}
		}
	}
}
