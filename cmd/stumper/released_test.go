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
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/version"
)

var record = flag.Bool("record", false, "record the commands, flags and JSON fields of this version as released")

// withdrawn matches what bench.json kept only to guess by: a round's numbers, and the hashes of the system's programs.
// No page of the manual showed either.
var withdrawn = regexp.MustCompile(`bench\.json (\.problems\[\]\.blind_number|\.files\.none\./usr/bin/true) `)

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
	delete(object, "waited_seconds") // only a busy machine writes it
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

// printed runs a command that may give a negative answer, and returns its standard output.
func printed(t *testing.T, line string) []byte {
	var out, complaint bytes.Buffer
	if run(strings.Fields("stumper "+line), strings.NewReader("nonsense"), &out, &complaint) > 1 {
		t.Fatalf("%s: %s", line, &complaint)
	}
	return out.Bytes()
}

func contentOf(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (s surface) addColumns(source string, table []byte) {
	header, _, _ := strings.Cut(string(table), "\n")
	for column := range strings.SplitSeq(header, ",") {
		s["column "+source+" "+column] = true
	}
}

// addKind runs each command that writes JSON, on a small corpus of a kind.
func (s surface) addKind(t *testing.T, kind string) {
	results := "results-" + kind
	printed(t, "generate --level easy --count 4 --seed 1 --shard 0/2 --keep-rejected 1 --kind "+kind+" --out "+kind)
	printed(t, "bench "+kind+" --shard 0/2 --solver stumper --solver none=true --answers keys="+kind+" --out "+results)
	printed(t, "publish --allow-guessable-seed "+kind+" --out site-"+kind)
	problems, _ := filepath.Glob(kind + "/problems/*")
	keys, _ := filepath.Glob(kind + "/solutions/*")
	s.addJSON(t, kind+" check", printed(t, "check --json "+problems[0]+" "+keys[0]))
	s.addJSON(t, kind+" check", printed(t, "check --json "+problems[0]+" -"))
	s.addJSON(t, kind+" score", printed(t, "score --json "+problems[0]))
	s.addJSON(t, kind+" list", printed(t, "list --json "+kind))
	s.addJSON(t, kind+" bench", printed(t, "bench --json "+kind+" --solver stumper=true --baseline "+results))
	s.addJSON(t, kind+" corpus.json", contentOf(t, kind+"/corpus.json"))
	s.addJSON(t, kind+" round.json", contentOf(t, "site-"+kind+"/round.json"))
	s.addJSON(t, kind+" bench.json", contentOf(t, results+"/bench.json"))
	s.addJSON(t, kind+" results.jsonl", contentOf(t, results+"/results.jsonl"))
	s.addColumns(kind+" results.csv", contentOf(t, results+"/results.csv"))
	if kind == "origami" {
		printed(t, "export "+keys[0]+" --out key.fold")
		s.addJSON(t, kind+" export", contentOf(t, "key.fold"))
		s.addJSON(t, kind+" layers", printed(t, "layers --json --count "+keys[0]))
	}
}

// addCompetitions does the same for contests and ants, on a copy of the files that version 1.1.0 stored.
func (s surface) addCompetitions(t *testing.T) {
	s.addJSON(t, "standings", printed(t, "contest standings cup --json"))
	s.addColumns("standings", printed(t, "contest standings cup --csv"))
	s.addJSON(t, "ants run", printed(t, "ants run small.world idle.ant carrier.ant --json"))
	s.addJSON(t, "tournament", printed(t, "ants tournament idle.ant carrier.ant --worlds small.world --json --out ants"))
	s.addColumns("matches.csv", contentOf(t, "ants/matches.csv"))
}

func TestWhatWasReleasedStays(t *testing.T) {
	dir, err := filepath.Abs(filepath.Join("..", "..", ".ci", "released"))
	if err != nil {
		t.Fatal(err)
	}
	work := t.TempDir()
	if err := os.CopyFS(work, os.DirFS(filepath.Join("..", "..", "corpus", "testdata", "version1.1"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(work)
	now := surface{}
	now.addFlags(newApp())
	now.addCompetitions(t)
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
		for line := range strings.Lines(string(contentOf(t, release))) {
			if !now[strings.TrimSpace(line)] && !withdrawn.MatchString(line) {
				t.Errorf("%s has gone since %s", strings.TrimSpace(line), filepath.Base(release))
			}
		}
	}
}
