package problempackage

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/google/uuid"
)

// settings returns the files that say how to judge, with the manifest last.
func (b *builder) settings(submissions []file) []file {
	const usualOutputMiB, usualCodeKiB = 8, 128
	code, output := 0, 0
	for _, f := range submissions {
		code += len(f.content)
	}
	for _, t := range b.tests {
		output = max(output, 2*len(t.key))
	}
	name, _ := json.Marshal(b.Title) // a string always encodes, and JSON is YAML
	// The first puzzle stays when a corpus is extended, so the id does too.
	id := uuid.NewSHA1(uuid.NameSpaceOID, []byte(b.corpus.Entries[0].ProblemSHA256))
	sort, validation := "pass-fail", "custom"
	if b.description.Scores != "" {
		sort, validation = "scoring", "custom score"
	}
	manifest := fmt.Sprintf("name: %s\nuuid: %s\ntype: %s\n", name, id, sort)
	limits := fmt.Sprintf("limits:\n  output: %d\n  code: %d\n", max(output>>20+1, usualOutputMiB),
		max(code>>10+1, usualCodeKiB))
	// DOMjudge before 9.0.1 takes the time limit from this file alone.
	parts := []file{{path: ".timelimit", content: []byte(seconds(b.TimeLimit) + "\n")}}
	if b.Format == Legacy {
		manifest += "validation: " + validation + "\n" + limits
	} else {
		manifest = fmt.Sprintf("problem_format_version: %s\n%s%s  time_limit: %s\n  time_resolution: %s\n", Current,
			manifest, limits, seconds(b.TimeLimit), seconds(resolutionOf(b.TimeLimit)))
		// The validator ignores these. They tell BAPCtools not to expect that it ignores case and line breaks.
		parts = append(parts, file{path: "data/test_group.yaml",
			content: []byte("output_validator_args: [case_sensitive, space_change_sensitive]\n")})
	}
	return append(parts, file{path: manifestName, content: []byte(manifest)})
}

// seconds always has a decimal point, so that YAML reads it as a float.
func seconds(d time.Duration) string {
	if d%time.Second == 0 {
		return strconv.FormatFloat(d.Seconds(), 'f', 1, 64)
	}
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64)
}

// resolutionOf returns a time of which the limit is a multiple, also in floating point.
func resolutionOf(limit time.Duration) time.Duration {
	for _, step := range []time.Duration{time.Second, time.Second / 2, time.Second / 4} {
		if limit%step == 0 {
			return step
		}
	}
	return limit
}
