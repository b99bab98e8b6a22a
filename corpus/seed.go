package corpus

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// secretDigits is the length of the shortest seed that is too long to find by trying all.
const secretDigits = 15

// ErrGuessable is returned for puzzles that anyone could make again, keys included.
var ErrGuessable = errors.New("its seed can be guessed")

// NewSeed draws a seed of 19 digits.
func NewSeed() string {
	const least = 1_000_000_000_000_000_000
	drawn, _ := rand.Int(rand.Reader, big.NewInt(8*least)) // the system's source never fails
	return fmt.Sprint(least + drawn.Int64())
}

// IsGuessable reports whether a seed is short enough to find. The empty one is no seed.
func IsGuessable(seed string) bool {
	return seed != "" && len(strings.TrimLeft(seed, "+-0")) < secretDigits
}

// HasGuessableSeed reports whether a puzzle came from such a seed, in this corpus or in one that it was picked from.
func (c *Corpus) HasGuessableSeed(e Entry) bool {
	return e.GuessableSeed || IsGuessable(c.Manifest.Seed) && e.Style != HandMade
}

// CheckSeed returns ErrGuessable if an entrant who is handed the problems could make their keys too.
func (c *Corpus) CheckSeed() error {
	guessable := 0
	for _, e := range c.Entries {
		if c.HasGuessableSeed(e) {
			guessable++
		}
	}
	if guessable == 0 {
		return nil
	}
	return fmt.Errorf("%s is not safe to hand out, as %w: anyone could rebuild the keys of %s from a seed of under %d "+
		"digits",
		c.Dir, ErrGuessable, text.Count(guessable, "puzzle"), secretDigits)
}
