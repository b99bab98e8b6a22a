package external

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// comparison judges an answer by its words, as the default output validator of a problem package does.
type comparison struct {
	heedsCase, heedsSpace bool
	// hasTolerance says that numbers may differ by the absolute tolerance, or by the relative one.
	hasTolerance       bool
	absolute, relative float64
}

// comparisonOf reads the flags of the default output validator.
func comparisonOf(flags []string) (c comparison, err error) {
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case "case_sensitive":
			c.heedsCase = true
		case "space_change_sensitive":
			c.heedsSpace = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			tolerance, err := strconv.ParseFloat(strings.Join(flags[i:min(i+1, len(flags))], ""), 64)
			if err != nil {
				return c, fmt.Errorf("%s needs a number", flag)
			}
			c.hasTolerance = true
			if flag != "float_relative_tolerance" {
				c.absolute = tolerance
			}
			if flag != "float_absolute_tolerance" {
				c.relative = tolerance
			}
		default:
			return c, fmt.Errorf("the default output validator has no flag %s", text.Quote(flag))
		}
	}
	return c, nil
}

// judge never quotes the key, as a reason may be shown to whoever gave the answer.
func (c comparison) judge(answer, key string) kind.Verdict {
	for line := 1; ; {
		var space, word, keySpace, keyWord string
		space, word, answer = nextWord(answer)
		keySpace, keyWord, key = nextWord(key)
		line += strings.Count(space, "\n")
		reason := ""
		switch {
		case !c.areAlike(word, keyWord):
			reason = fmt.Sprintf("line %d differs from the key, at %s", line, text.Quote(word))
			if word == "" {
				reason = "the answer has fewer words than the key"
			}
		case c.heedsSpace && space != keySpace:
			reason = fmt.Sprintf("the white space up to line %d differs from the key's", line)
		case word == "":
			return kind.Verdict{Valid: true, Exact: true, Quality: 1, Summary: "it has the words of the key"}
		default:
			continue
		}
		return kind.Verdict{Reason: reason, TellsKey: true}
	}
}

func nextWord(s string) (space, word, rest string) {
	const spaces = " \t\n\r\v\f"
	rest = strings.TrimLeft(s, spaces)
	space = s[:len(s)-len(rest)]
	if end := strings.IndexAny(rest, spaces); end >= 0 {
		return space, rest[:end], rest[end:]
	}
	return space, rest, ""
}

var decimalNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func (c comparison) areAlike(word, keyWord string) bool {
	if word == keyWord || !c.heedsCase && strings.EqualFold(word, keyWord) {
		return true
	}
	if !c.hasTolerance || !decimalNumber.MatchString(word) || !decimalNumber.MatchString(keyWord) {
		return false
	}
	got, _ := strconv.ParseFloat(word, 64) // one that is too large is infinite
	want, _ := strconv.ParseFloat(keyWord, 64)
	return math.Abs(got-want) <= max(c.absolute, c.relative*math.Abs(want)) && !math.IsInf(want, 0)
}
