package outputs

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

// Layout is a sort of folder that Stumper manages. The package that writes such a folder declares it.
type Layout struct {
	Noun string
	// Holds reports whether Stumper made a folder for this.
	Holds func(dir string) bool
	// Parts are the names that Stumper writes in it, and beneath.
	Parts []string
	// Unlisted matches the files that version 1.0.0 wrote, which kept no list of them.
	Unlisted string
}

// Nothing else may write into a corpus or a contest, so the names of their files are declared here.
const (
	CorpusManifest  = "corpus.json"
	CorpusIndex     = "index.jsonl"
	CorpusSheet     = "sheet.png"
	CorpusProblems  = "problems"
	CorpusSolutions = "solutions"
	CorpusPreviews  = "previews"
	CorpusRejected  = "rejected"
	CorpusGallery   = "gallery"
	CorpusFaults    = "faults"
	// A corpus from stump also has the wrong answers, and a page that shows them.
	CorpusAnswers = "wrong-answers"
	CorpusReport  = "report.html"
	ContestStore  = "contest.db"
)

// The layouts that are protected from every other writer.
var (
	Corpus = Layout{
		Noun: "corpus", Holds: HasManifest(CorpusManifest, "settings"),
		Parts: []string{
			CorpusManifest, CorpusIndex, CorpusSheet, CorpusProblems, CorpusSolutions, CorpusPreviews, CorpusRejected,
			CorpusGallery, CorpusFaults, CorpusAnswers, CorpusReport, files.LockName,
		},
	}
	Contest = Layout{
		Noun:  "contest",
		Holds: func(dir string) bool { return files.Exists(filepath.Join(dir, ContestStore)) },
		Parts: []string{ContestStore, ContestStore + "-wal", ContestStore + "-shm", files.LockName},
	}
)

// HasManifest returns a Holds for folders that describe themselves in a JSON file with the given field.
// It looks inside, as other programs use the same names.
func HasManifest(name, field string) func(dir string) bool {
	const limit = 1 << 30 // past any manifest that Stumper writes
	return func(dir string) bool {
		content, _ := text.ReadFile(filepath.Join(dir, name), limit) // no text is no JSON
		var fields map[string]json.RawMessage
		if json.Unmarshal([]byte(content), &fields) != nil {
			// One that is damaged must still keep its folder from being taken for another's.
			return strings.Contains(content, `"format"`) && strings.Contains(content, `"kind"`)
		}
		return fields["format"] != nil && fields["kind"] != nil && (fields[field] != nil || fields["version"] != nil)
	}
}
