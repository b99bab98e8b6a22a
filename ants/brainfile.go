package ants

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// grammar has the words that follow each op.
var grammar = map[Op]string{
	Sense: "place state state condition", Mark: "marker state", Unmark: "marker state", PickUp: "state state",
	Drop: "state", Turn: "way state", Move: "state state", Flip: "range state state",
	Assert: "place state condition", Trace: "state message",
}

// sourceNote is the comment that keeps the Line of an assert or a trace.
const sourceNote = " source line %d"

// ReadBrain reads the contest's format, and asserts and traces.
func ReadBrain(content string) (Brain, error) {
	var b Brain
	for i, line := range lines(content) {
		code, comment, _ := strings.Cut(line, ";")
		words := strings.Fields(code)
		switch {
		case len(words) == 0:
			continue
		case i > len(b):
			return nil, fmt.Errorf("line %d has no instruction, but each line is a state: skipping it would renumber the rest",
				len(b)+1)
		case len(b) == 2*MaxStates:
			return nil, fmt.Errorf("line %d: %w", i+1, errTooLong)
		}
		in, err := readInstruction(words)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		if !in.Op.TakesTurn() {
			_, _ = fmt.Sscanf(comment, sourceNote, &in.Line) // most comments are no such note
		}
		b = append(b, in)
	}
	return b, b.Validate()
}

func readInstruction(words []string) (in Instruction, err error) {
	ops := []Op{Sense, Mark, Unmark, PickUp, Drop, Turn, Move, Flip, Assert, Trace}
	op, isKnown := text.Spelled(words[0], ops)
	in.Op = op
	if !isKnown {
		return in, fmt.Errorf("expected %s, found %s", text.Alternatives(ops), text.Quote(words[0]))
	}
	r := wordReader{words: words[1:]}
	var states []int
	for part := range strings.FieldsSeq(grammar[in.Op]) {
		switch part {
		case "place", "way":
			in.Where, _ = text.Spelled(r.next(), slices.Concat(Places(), Ways())) // Validate tells of any other
		case "condition":
			in.Condition, _ = text.Spelled(r.next(), Conditions())
			if in.Condition == Marker {
				in.Number = r.number()
			}
		case "state":
			states = append(states, r.number())
		case "message":
			in.Message, r.words = strings.Join(r.words, " "), nil
		default:
			in.Number = r.number()
		}
	}
	if r.isAmiss || len(r.words) > 0 {
		return in, fmt.Errorf("expected %s %s, found %s", in.Op, strings.ToUpper(grammar[in.Op]),
			text.Quote(strings.Join(words, " ")))
	}
	in.Next = [2]int{states[0], states[len(states)-1]}
	return in, in.Validate()
}

// wordReader remembers a word that was missing, or was no number.
type wordReader struct {
	words   []string
	isAmiss bool
}

func (r *wordReader) next() (word string) {
	if len(r.words) == 0 {
		r.isAmiss = true
		return ""
	}
	word, r.words = r.words[0], r.words[1:]
	return word
}

// number takes a very large one as the largest, which flips alike.
func (r *wordReader) number() int {
	n, err := strconv.ParseInt(r.next(), 10, 32)
	r.isAmiss = r.isAmiss || err != nil && !errors.Is(err, strconv.ErrRange)
	return int(n)
}

func (in Instruction) String() string {
	words, states := []string{string(in.Op)}, in.Next[:]
	for part := range strings.FieldsSeq(grammar[in.Op]) {
		switch part {
		case "place", "way":
			words = append(words, string(in.Where))
		case "condition":
			words = append(words, string(in.Condition))
			if in.Condition == Marker {
				words = append(words, strconv.Itoa(in.Number))
			}
		case "state":
			words, states = append(words, strconv.Itoa(states[0])), states[1:]
		case "message":
			words = append(words, in.Message)
		default:
			words = append(words, strconv.Itoa(in.Number))
		}
	}
	if in.Line > 0 {
		words = append(words, ";"+fmt.Sprintf(sourceNote, in.Line))
	}
	return strings.Join(words, " ")
}

func (b Brain) String() string {
	var out strings.Builder
	for _, in := range b {
		out.WriteString(in.String() + "\n")
	}
	return out.String()
}
