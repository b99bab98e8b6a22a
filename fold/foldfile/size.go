package foldfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/stumper/stumper/fold/layers"
)

const (
	// maxEdges is what layers.MaxFacets triangles have, with room for flat lines.
	maxEdges = 3 * layers.MaxFacets
	// maxValues is far more than any list of such a pattern holds, where a vertex has three numbers.
	maxValues = 20 * maxEdges
	// maxFrames is how many of a file's frames are searched for its crease pattern.
	maxFrames = 1000
)

func tooManyEdges() error {
	return fmt.Errorf("%w: it may have %d edges, and as many vertices and faces", layers.ErrTooLarge, maxEdges)
}

// valueCount is about the number of values in a piece of JSON, none of which it keeps.
type valueCount int

func countValues(data []byte) valueCount { return valueCount(bytes.Count(data, []byte(","))) }

// UnmarshalJSON only counts.
func (t *valueCount) UnmarshalJSON(data []byte) error {
	*t = countValues(data)
	return nil
}

// hasHugeList finds a list that no pattern within the limits has, before it takes twenty times its bytes
// in memory. The orders of layers may be longer, as they are not read.
func hasHugeList(data []byte) bool {
	if countValues(data) <= maxValues {
		return false
	}
	var top map[string]valueCount
	var inner struct {
		Frames [maxFrames]map[string]valueCount `json:"file_frames"`
	}
	// What is not JSON is reported when the file is read.
	_ = json.Unmarshal(data, &top)
	if top["file_frames"] > maxValues {
		_ = json.Unmarshal(data, &inner)
	}
	for _, fields := range append(inner.Frames[:], top) {
		for name, values := range fields {
			owner, _, _ := strings.Cut(name, "_")
			isRead := owner == "vertices" || owner == "edges" || owner == "faces" || owner == "frame"
			if isRead && values > maxValues {
				return true
			}
		}
	}
	return false
}
