// Package wire has the messages of the 2016 contest's API, for its server and its client.
package wire

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Hash names a blob.
type Hash string

// HashOf returns the name of a blob.
func HashOf(blob []byte) Hash {
	sum := sha1.Sum(blob)
	return Hash(hex.EncodeToString(sum[:]))
}

// Fraction is written with one to six decimals, and no exponent.
type Fraction float64

// MarshalJSON implements json.Marshaler.
func (f Fraction) MarshalJSON() ([]byte, error) {
	const million = 1_000_000
	millionths := int64(math.Round(float64(f) * million))
	decimals := strings.TrimRight(strconv.FormatInt(million+millionths%million, 10)[1:], "0")
	if decimals == "" {
		decimals = "0"
	}
	return append(append(strconv.AppendInt(nil, millionths/million, 10), '.'), decimals...), nil
}

// Encode writes JSON as the contest did: in ASCII, with no space, and with each slash escaped.
func Encode[T any](message T) ([]byte, error) {
	data, err := json.Marshal(message)
	isOdd := func(r rune) bool { return r == '/' || r > unicode.MaxASCII }
	var out []byte
	for i := bytes.IndexFunc(data, isOdd); i >= 0; i = bytes.IndexFunc(data, isOdd) {
		r, size := utf8.DecodeRune(data[i:])
		out, data = append(out, data[:i]...), data[i+size:]
		if r == '/' {
			out = append(out, `\/`...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return append(out, data...), err
}

// Status is in every reply of JSON.
type Status struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
}

// Greeting is the reply of hello.
type Greeting struct {
	Status
	Greeting string `json:"greeting"`
}

// SnapshotList has the oldest first.
type SnapshotList struct {
	Status
	Snapshots []ListedSnapshot `json:"snapshots"`
}

// ListedSnapshot names the blob of a snapshot.
type ListedSnapshot struct {
	Time int64 `json:"snapshot_time"`
	Hash Hash  `json:"snapshot_hash"`
}

// Snapshot is the contest as it stood at some time.
type Snapshot struct {
	Time        int64     `json:"snapshot_time"`
	Problems    []Problem `json:"problems"`
	Leaderboard []Score   `json:"leaderboard"`
	Users       []User    `json:"users"`
}

// Problem is a published problem.
type Problem struct {
	ID           int64   `json:"problem_id"`
	Owner        string  `json:"owner"`
	PublishTime  int64   `json:"publish_time"`
	Hash         Hash    `json:"problem_spec_hash"`
	Size         int     `json:"problem_size"`
	SolutionSize int     `json:"solution_size"`
	Ranking      []Entry `json:"ranking"`
}

// Entry is some team's best answer.
type Entry struct {
	Resemblance Fraction `json:"resemblance"`
	Size        int      `json:"solution_size"`
}

// Score is a row of the leaderboard.
type Score struct {
	Username string   `json:"username"`
	Score    Fraction `json:"score"`
}

// User is a team.
type User struct {
	Username    string `json:"username"`
	DisplayName string `json:"display_name"`
}

// SolutionAccepted is the reply to a solution.
type SolutionAccepted struct {
	Status
	ProblemID int64 `json:"problem_id"`
	Entry
	Hash Hash `json:"solution_spec_hash"`
}

// ProblemAccepted is the reply to a team's own problem.
type ProblemAccepted struct {
	Status
	ProblemID    int64 `json:"problem_id"`
	PublishTime  int64 `json:"publish_time"`
	ProblemSize  int   `json:"problem_size"`
	SolutionSize int   `json:"solution_size"`
	ProblemHash  Hash  `json:"problem_spec_hash"`
	SolutionHash Hash  `json:"solution_spec_hash"`
}

// Messages that a client acts on.
const (
	Over        = "The contest is over!"
	TooFast     = "Rate limit exceeded (per-second limit)."
	TooMany     = "Rate limit exceeded (per-hour limit)."
	InvalidTime = "Invalid publish time."
	MissedTime  = "Missed the publish time."
)

// TeamPath is that of TeamState. The contest of 2016 had no such call.
const TeamPath = "/api/team"

// TeamState is what the server holds of one team, at this moment.
type TeamState struct {
	Status
	User
	// Answers has the best to each problem that the team has answered.
	Answers []TeamAnswer `json:"answers"`
	// Problems has those that the team has set, also the ones that are yet to be published.
	Problems []TeamProblem `json:"problems"`
}

// TeamAnswer is an answer that was accepted.
type TeamAnswer struct {
	ProblemID int64 `json:"problem_id"`
	Entry
	Time int64 `json:"submit_time"`
	Hash Hash  `json:"solution_spec_hash"`
}

// TeamProblem is a problem that a team has set.
type TeamProblem struct {
	ID          int64 `json:"problem_id"`
	PublishTime int64 `json:"publish_time"`
	Hash        Hash  `json:"problem_spec_hash"`
}
