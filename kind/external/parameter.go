package external

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/stumper/stumper/internal/text"
)

// parameter is a list of words or, if that is nil, a range of numbers.
//
// Searches see it as a coordinate from 0 to 1. On a wide range, that is the mean of a value's place on a linear scale
// and on a logarithmic one, so that both the small values and the large ones have room.
type parameter struct {
	name      string
	words     []string
	low, high float64
	// decimals is zero for whole numbers.
	decimals int
}

func (p parameter) placeholder() string { return "{" + p.name + "}" }

func parameterOf(pair *ast.MappingValueNode) (p parameter, err error) {
	p.name = pair.Key.GetToken().Value
	isReserved := slices.Contains([]string{"seed", "key", "problem", "solution", "timeout"}, p.name)
	if isReserved || !regexp.MustCompile(`^[\w-]+$`).MatchString(p.name) {
		return p, errorAt(pair.Key, "%s cannot be the name of a parameter: choose another plain word", text.Quote(p.name))
	}
	if _, isList := pair.Value.(*ast.SequenceNode); isList {
		p.words, err = textsOf(p.name, pair.Value)
		return p, err
	}
	typed, err := textOf(p.name, pair.Value)
	if err != nil {
		return p, err
	}
	from, to, isRange := strings.Cut(strings.ReplaceAll(typed, " ", ""), "..")
	if !isRange {
		to = from
	}
	var lowErr, highErr error
	p.low, lowErr = strconv.ParseFloat(from, 64)
	p.high, highErr = strconv.ParseFloat(to, 64)
	const largest = 1e18
	isWithin := -largest <= p.low && p.low <= p.high && p.high <= largest
	if lowErr != nil || highErr != nil || !isWithin || strings.HasPrefix(to, ".") {
		return p, errorAt(pair.Value, "%s must be a rising range such as 2..30 or 0.1..0.9, "+
			"or a list such as [tree, grid], not %s", p.name, text.Quote(typed))
	}
	switch isWhole := p.low == math.Trunc(p.low) && p.high == math.Trunc(p.high) && !strings.Contains(from+to, "."); {
	case p.low == p.high && !isWhole:
		p.words = []string{from}
	case !isWhole:
		const significant = 4
		p.decimals = max(significant-int(math.Ceil(math.Log10(p.high-p.low))), 1)
	}
	return p, nil
}

// top is the end of the span that the coordinates cover. A whole number has the span up to the next.
func (p parameter) top() float64 {
	if p.decimals == 0 {
		return p.high + 1
	}
	return p.high
}

// coordinateOf takes a share of the way through the range.
func (p parameter) coordinateOf(share float64) float64 {
	const wide = 20
	unit := p.low
	if p.decimals == 0 {
		unit = max(p.low, 1)
	}
	span := p.top() - p.low
	if p.words != nil || p.low < 0 || unit == 0 || span < wide*unit {
		return share
	}
	return (share + math.Log1p(share*span/unit)/math.Log1p(span/unit)) / 2
}

// valueAt inverts coordinateOf, by bisection.
func (p parameter) valueAt(coordinate float64) string {
	if p.words != nil {
		return p.words[p.indexAt(coordinate)]
	}
	below, above := 0.0, 1.0
	for range 70 {
		if middle := (below + above) / 2; p.coordinateOf(middle) <= coordinate {
			below = middle
		} else {
			above = middle
		}
	}
	value := min(p.low+below*(p.top()-p.low), p.high)
	if p.decimals == 0 {
		return strconv.FormatInt(int64(math.Floor(value)), 10)
	}
	written := strconv.FormatFloat(value, 'f', p.decimals, 64)
	if rounded, _ := strconv.ParseFloat(written, 64); rounded < p.low || rounded > p.high {
		return strconv.FormatFloat(min(max(rounded, p.low), p.high), 'f', -1, 64)
	}
	return written
}

func (p parameter) indexAt(coordinate float64) int {
	return min(int(coordinate*float64(len(p.words))), len(p.words)-1)
}

// distance is between two coordinates. Words are the same or far apart.
func (p parameter) distance(a, b float64) float64 {
	const far = 0.6
	switch {
	case p.words == nil && p.low < p.high:
		return math.Abs(a - b)
	case p.words != nil && p.indexAt(a) != p.indexAt(b):
		return far
	}
	return 0
}

// notch is about the least change of a coordinate that changes a whole number.
func (p parameter) notch() float64 {
	const finest = 0.02
	if p.decimals > 0 {
		return finest
	}
	return max(1/max(p.top()-p.low, float64(len(p.words))), finest)
}
