package bench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
)

// ErrNothingMissed is returned for Options.OnlyFailed if there is nothing to run.
var ErrNothingMissed = errors.New("none of these problems was missed")

// choose keeps the problems that Only and OnlyFailed ask for.
func (b *benchmark) choose(problems []problem) (chosen []problem, err error) {
	chosen = problems
	if len(b.Only) > 0 {
		if chosen, err = named(problems, b.Only); err != nil {
			return nil, err
		}
	}
	if b.OnlyFailed == "" {
		return chosen, nil
	}
	b.inputs = append(b.inputs, b.OnlyFailed)
	before, err := readStoredRun(b.OnlyFailed, b.Kind, chosen)
	if err != nil {
		return nil, err
	}
	chosen = before.missed(chosen, b.Solvers)
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%w in %s", ErrNothingMissed, b.OnlyFailed)
	}
	return chosen, nil
}

// named takes each word as a problem's name or, if it is none, as a list of names.
func named(problems []problem, words []string) ([]problem, error) {
	isWanted := map[string]bool{}
	for _, word := range words {
		names := strings.Split(word, ",")
		if slices.ContainsFunc(problems, func(p problem) bool { return p.Name == word }) {
			names = []string{word}
		}
		for _, name := range names {
			p, err := find(problems, name)
			if err != nil {
				return nil, err
			}
			isWanted[p.Name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(problems), func(p problem) bool { return !isWanted[p.Name] }), nil
}

// find takes a name as it is, loosely, or as the start of an id.
func find(problems []problem, name string) (problem, error) {
	for _, isIt := range []func(p problem) bool{
		func(p problem) bool { return p.Name == name },
		func(p problem) bool { return normalizeName(p.Name) == normalizeName(name) },
		func(p problem) bool {
			return corpus.ID(p.Name) == p.Hash && strings.HasPrefix(p.Name, strings.ToLower(name))
		},
	} {
		i := slices.IndexFunc(problems, isIt)
		if i >= 0 && !slices.ContainsFunc(problems[i+1:], isIt) {
			return problems[i], nil
		}
	}
	return problem{}, fmt.Errorf("no one problem is named %s", text.Quote(name))
}
