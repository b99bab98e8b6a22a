package corpus

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

const (
	// RoundFormat is the version of round.json that Stumper writes, and the newest that it reads.
	RoundFormat = 1
	// RoundName is the file in which a published round describes itself.
	RoundName = "round.json"
)

// ErrNotRound is returned for a folder that is not a published round.
var ErrNotRound = errors.New("not a published round: it has no " + RoundName)

// Round is a published round, or its archive unpacked. Nothing in it tells of a key but its size.
type Round struct {
	Dir      string         `json:"-"`
	Format   int            `json:"format"`
	KindName kind.Name      `json:"kind"`
	Digest   string         `json:"digest,omitempty"`
	Rules    kind.Values    `json:"rules"`
	Problems []RoundProblem `json:"problems"`
}

// RoundProblem is a problem of a round. A blind round has no levels or styles.
type RoundProblem struct {
	// File is its name in the folder problems, such as 01.txt.
	File         string       `json:"file"`
	Title        string       `json:"title,omitempty"`
	SolutionSize int          `json:"solution_size"`
	Level        kind.Level   `json:"level,omitempty"`
	Style        kind.Style   `json:"style,omitempty"`
	Axes         kind.Numbers `json:"axes,omitempty"`
	// SHA256 is empty in a round of version 1.0.0.
	SHA256 Hash `json:"sha256,omitempty"`
}

// OpenRound reads what a published round says of itself.
func OpenRound(dir string) (*Round, error) {
	r, err := files.ReadVersioned[Round](filepath.Join(dir, RoundName), RoundFormat)
	if !files.IsDir(filepath.Join(dir, "problems")) || errors.Is(err, fs.ErrNotExist) {
		r, err = readFirstRound(dir)
	}
	if err != nil {
		return nil, err
	}
	r.Dir = dir
	for _, p := range r.Problems {
		if !filepath.IsLocal(p.File) || filepath.Base(p.File) != p.File {
			return nil, fmt.Errorf("%s is %w: %s is not the name of a file", dir, ErrDamaged, text.Quote(p.File))
		}
	}
	return &r, nil
}

// readFirstRound reads a round of version 1.0.0. It has its kind and rules only in the
// command that rules.txt gives, and its sizes in sizes.csv.
func readFirstRound(dir string) (Round, error) {
	const limit = 64 << 20
	rules, rulesErr := text.ReadFile(filepath.Join(dir, "rules.txt"), limit)
	sizes, sizesErr := text.ReadFile(filepath.Join(dir, "sizes.csv"), limit)
	command := regexp.MustCompile(`stumper check(?: --kind (\w+))?( --mirror)? `).FindStringSubmatch(rules)
	rows, tableErr := csv.NewReader(strings.NewReader(sizes)).ReadAll()
	if errors.Join(rulesErr, sizesErr, tableErr) != nil || command == nil || !strings.HasPrefix(sizes, "problem,") {
		return Round{}, fmt.Errorf("%s is %w", dir, ErrNotRound)
	}
	r := Round{Format: RoundFormat, KindName: "origami", Rules: kind.Values{}}
	if command[1] != "" {
		r.KindName = kind.Name(command[1])
	}
	if command[2] != "" {
		r.Rules["mirror"] = "true"
	}
	for _, row := range rows[1:] {
		size, _ := strconv.Atoi(row[1]) // zero is a size that is not known
		r.Problems = append(r.Problems, RoundProblem{File: row[0], SolutionSize: size})
	}
	return r, nil
}

// RoundAround opens the round that a path is, or is among the problems or solutions of.
// It returns nil and no error if there is none.
func RoundAround(path string) (*Round, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	isFile := !files.IsDir(path)
	if isFile {
		path, dir = filepath.Dir(path), filepath.Dir(dir)
	}
	switch isPart := slices.Contains([]string{"problems", "solutions"}, filepath.Base(dir)); {
	case isPart:
		path = filepath.Join(path, "..")
	case isFile:
		return nil, nil
	}
	r, err := OpenRound(path)
	if errors.Is(err, ErrNotRound) {
		return nil, nil
	}
	return r, err
}

// KindAndOptions returns what kind.LookupJudging needs to make the round's kind.
func (r Round) KindAndOptions() (kind.Name, kind.Values) { return r.KindName, r.Rules }

// KindDigest returns that of the user's own puzzle which the round was made with, if any.
func (r Round) KindDigest() string { return r.Digest }

// Path returns where a problem of the round is.
func (r Round) Path(p RoundProblem) string { return filepath.Join(r.Dir, "problems", p.File) }

// Find returns the problem whose file has the name of the given one.
func (r Round) Find(path string) (RoundProblem, bool) {
	i := slices.IndexFunc(r.Problems, func(p RoundProblem) bool { return p.File == filepath.Base(path) })
	if i < 0 {
		return RoundProblem{}, false
	}
	return r.Problems[i], true
}

// Verify checks that every problem is there, as it was published.
func (r Round) Verify() []Fault {
	var faults []Fault
	for _, p := range r.Problems {
		switch data, err := os.ReadFile(r.Path(p)); {
		case err != nil:
			faults = append(faults, unreadable(r.Path(p), err))
		case p.SHA256 != "" && hashOf(data) != p.SHA256:
			faults = append(faults, Fault{r.Path(p), "has been changed: its SHA-256 is not the one in " + RoundName})
		}
	}
	return faults
}
