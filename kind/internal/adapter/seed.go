package adapter

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/rand/v2"
)

// Seed decides a puzzle within a recipe. It is too long for an entrant to find by trying all.
type Seed [16]byte

// NewSeed draws a seed.
func NewSeed(rng *rand.Rand) (s Seed) {
	binary.BigEndian.PutUint64(s[:8], rng.Uint64())
	binary.BigEndian.PutUint64(s[8:], rng.Uint64())
	return s
}

// ParseSeed reads what String wrote.
func ParseSeed(text string) (s Seed, err error) {
	data, err := hex.DecodeString(text)
	if err != nil || len(data) != len(s) {
		return s, errors.New("not a seed")
	}
	return Seed(data), nil
}

func (s Seed) String() string { return hex.EncodeToString(s[:]) }

// Source returns its random numbers, none of which tells of the others.
func (s Seed) Source() *rand.Rand {
	var key [32]byte
	copy(key[:], s[:])
	return rand.New(rand.NewChaCha8(key))
}
