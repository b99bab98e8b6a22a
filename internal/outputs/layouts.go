package outputs

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

// Layout is a sort of folder that Stumper manages.
type Layout struct {
	Noun string
	// Holds reports whether Stumper made a folder for this.
	Holds func(dir string) bool
	// parts are the names that Stumper writes in it, and beneath.
	parts []string
	// unlisted matches the files that version 1.0.0 wrote, which kept no ledger.
	unlisted string
}

// RoundMarker is a file that every published round has.
const RoundMarker = ".stumper-round"

// ContestStore is the file that holds a whole contest.
const ContestStore = "contest.db"

// The layouts.
var (
	Corpus = Layout{
		Noun:  "corpus",
		Holds: func(dir string) bool { return describes(filepath.Join(dir, "corpus.json"), "settings") },
		parts: strings.Fields("corpus.json index.jsonl sheet.png problems solutions previews rejected gallery faults .lock"),
	}
	Gallery = Layout{
		Noun: "gallery",
		Holds: func(dir string) bool {
			page, _ := text.ReadFile(filepath.Join(dir, "index.html"), readLimit) // no page has no mark
			return hasLedger(dir) || strings.Contains(page, `"pick":"stumper pick `)
		},
		unlisted: `index\.html|views/[0-9a-f]{12}(-key)?\.svg`,
	}
	Round = Layout{
		Noun:  "published round",
		Holds: func(dir string) bool { return files.Exists(filepath.Join(dir, RoundMarker)) },
		parts: strings.Fields(
			"index.html problems.zip round.json rules.html rules.txt sizes.csv problems pictures solutions views"),
		unlisted: `\.stumper-round|index\.html|problems\.zip|rules\.txt|sizes\.csv|` +
			`(problems|solutions)/\d\d+\.(txt|json)|pictures/\d\d+\.png|views/\d\d+(-key)?\.svg`,
	}
	// The files of a benchmark's runs are not in unlisted, as only its results tell their names.
	Benchmark = Layout{
		Noun:     "benchmark",
		Holds:    func(dir string) bool { return describes(filepath.Join(dir, "bench.json"), "timeout_seconds") },
		parts:    strings.Fields("bench.json results.jsonl results.csv report.html answers missed details feedback"),
		unlisted: `results\.csv|report\.html`,
	}
	Contest = Layout{
		Noun:  "contest",
		Holds: func(dir string) bool { return files.Exists(filepath.Join(dir, ContestStore)) },
		parts: []string{ContestStore, ContestStore + "-wal", ContestStore + "-shm", ".lock"},
	}
	Tournament = Layout{
		Noun:  "tournament",
		Holds: func(dir string) bool { return describes(filepath.Join(dir, "tournament.json"), "brains") },
		parts: strings.Fields("tournament.json matches.jsonl matches.csv report.html"),
	}
	Worlds = Layout{
		Noun:  "set of worlds",
		Holds: func(dir string) bool { return describes(filepath.Join(dir, "worlds.json"), "version") },
		parts: strings.Fields("worlds.json sheet.png previews"),
	}
	Play = Layout{
		Noun:  "record of play",
		Holds: func(dir string) bool { return describes(filepath.Join(dir, "play.json"), "team") },
		parts: strings.Fields("play.json play.jsonl problems answers .lock"),
	}
)

// readLimit is past the size of any page or manifest that Stumper writes.
const readLimit = 1 << 30

// describes reports whether a file is one of Stumper's manifests. Other programs use the same names.
func describes(path, field string) bool {
	content, _ := text.ReadFile(path, readLimit) // no text is no JSON
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(content), &fields) != nil {
		// One that is damaged must still keep its folder from being taken for another's.
		return strings.Contains(content, `"format"`) && strings.Contains(content, `"kind"`)
	}
	return fields["format"] != nil && fields["kind"] != nil && (fields[field] != nil || fields["version"] != nil)
}
