package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stumper/stumper/kind"
)

// problem is a text, and perhaps its key.
type problem struct {
	p      *puzzle
	text   string
	key    string
	hasKey bool
}

// Read takes any text, and ends its last line.
func (p *puzzle) Read(content string) (kind.Problem, error) {
	return problem{p: p, text: withLineEnd(content)}, nil
}

func withLineEnd(content string) string {
	if content == "" || strings.HasSuffix(content, "\n") {
		return content
	}
	return content + "\n"
}

func (q problem) String() string { return q.text }

func (q problem) WithKey(key string) kind.Problem { return q.withKey(key) }

func (q problem) withKey(key string) problem {
	q.key, q.hasKey = key, true
	return q
}

// needsKey reports whether an answer cannot be judged without one.
func (p *puzzle) needsKey() bool { return p.check == "" || strings.Contains(p.check, "{key}") }

// Check runs the checker. Before it rejects an answer, it makes sure that the checker accepts the key.
func (q problem) Check(ctx context.Context, answer string) (v kind.Verdict, err error) {
	p := q.p
	if !q.hasKey && (p.needsKey() || p.scores != "" || isBlank(answer)) {
		if q, err = q.withFoundKey(ctx); err != nil {
			return v, err
		}
	}
	switch {
	case !q.hasKey && p.needsKey():
		return v, fmt.Errorf("%w: the problem is in no corpus, has no NAME.ans beside it, and no solver of %s found one",
			kind.ErrNoKey, p.name)
	case p.check == "":
		return p.comparison.judge(answer, q.key), nil
	case q.hasKey && answer == q.key:
		merit, err := q.checkKey(ctx)
		return p.accepted(merit, merit), err
	case q.hasKey && isBlank(answer) && !isBlank(q.key) && p.scores == "":
		_, err := q.checkKey(ctx) // which shows that the checker does not accept this
		return kind.Invalid(errors.New("the answer is empty")), err
	}
	r, err := q.runChecker(ctx, answer)
	if err != nil {
		return v, err
	}
	return q.verdictOf(ctx, r)
}

func (q problem) verdictOf(ctx context.Context, r ruling) (v kind.Verdict, err error) {
	p, keyMerit := q.p, r.merit
	if q.hasKey && (!r.isAccepted || p.scores != "") {
		if keyMerit, err = q.checkKey(ctx); err != nil {
			return v, err
		}
	}
	if !r.isAccepted {
		reason := cmp.Or(r.said, "the checker rejects it")
		return kind.Verdict{Reason: reason, TellsKey: p.needsKey() && sharesWord(reason, q.key)}, nil
	}
	v = p.accepted(r.merit, keyMerit)
	if p.scores != "" && !q.hasKey {
		v.Exact, v.Quality, v.Summary = false, 0, v.Summary+"; there is no key to compare with"
	}
	return v, nil
}

func (p *puzzle) accepted(merit, keyMerit float64) kind.Verdict {
	if p.scores == "" {
		return kind.Verdict{Valid: true, Exact: true, Quality: 1, Summary: "accepted"}
	}
	scoreText := func(merit float64) string { return strconv.FormatFloat(p.scores.Merit(merit), 'f', -1, 64) }
	v := kind.Verdict{
		Valid: true, Exact: merit >= keyMerit, Quality: kind.RelativeMerit(merit, keyMerit), Merit: merit,
		Summary: "score " + scoreText(merit), Measures: kind.Measures{kind.ScoreMeasure: kind.Measure(p.scores.Merit(merit))},
	}
	if !v.Exact {
		v.Summary += ", where the key has " + scoreText(keyMerit)
	}
	return v
}

func sharesWord(a, b string) bool {
	wordsOf := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`'",:;()[]=`, r) })
	}
	ofA := wordsOf(strings.TrimRight(a, "."))
	return slices.ContainsFunc(wordsOf(b), func(word string) bool { return slices.Contains(ofA, word) })
}

// ruling is what the checker said of an answer.
type ruling struct {
	run        program
	isAccepted bool
	merit      float64
	said       string
}

// The statuses with which a checker rejects, and that with which testlib gives points.
var rejectingStatuses, pointsStatus = []int{1, 2, 4, 8}, 7

func (q problem) runChecker(ctx context.Context, answer string) (ruling, error) {
	r, bad, err := q.askChecker(ctx, answer)
	switch {
	case err != nil:
		return r, err
	case bad != "":
		return r, q.p.broken(r.run, bad)
	case r.isAccepted && !isBlank(answer) && (!q.hasKey || !isBlank(q.key)) && !q.p.rejectsEmpty.Load():
		return r, q.tryEmptyAnswer(ctx)
	}
	return r, nil
}

// askChecker also says what was wrong with a run that gave no ruling.
func (q problem) askChecker(ctx context.Context, answer string) (_ ruling, bad string, err error) {
	p := q.p
	run := p.newProgram("checker", p.check, solutionFile(answer), problemFile(q.text), keyFile(q.key))
	r, err := p.runner.Run(ctx, run.Command)
	out := ruling{run: run, said: saidBy(r)}
	hasEnded := !r.TimedOut && !r.OverMemory && len(r.Stdout) <= run.Limit
	switch {
	case err != nil || hasEnded && slices.Contains(rejectingStatuses, r.ExitCode):
		return out, "", err
	case !hasEnded || r.ExitCode != 0 && (r.ExitCode != pointsStatus || p.scores == ""):
		return out, run.badEnd(r) + ". A checker accepts with status 0, and rejects with 1, 2, 4 or 8", nil
	}
	if out.isAccepted = true; p.scores == "" {
		return out, "", nil
	}
	score, hasScore := lastNumber(r.Stdout)
	if !hasScore {
		score, hasScore = lastNumber(r.Stderr)
	}
	if out.merit = p.scores.Merit(score); !hasScore {
		bad = "accepted an answer, but printed no number to be its score"
	}
	return out, bad, nil
}

var number = regexp.MustCompile(`(\B[-+])?\b\d+(\.\d+)?([eE][-+]?\d+)?`)

func lastNumber(printed string) (float64, bool) {
	const enough = 64 << 10
	found := number.FindAllString(printed[max(len(printed)-enough, 0):], -1)
	if found == nil {
		return 0, false
	}
	x, err := strconv.ParseFloat(found[len(found)-1], 64)
	return x, err == nil
}

// tryEmptyAnswer makes sure that the checker does not accept everything. In a scored puzzle, doing nothing may be
// allowed.
func (q problem) tryEmptyAnswer(ctx context.Context) error {
	r, _, err := q.askChecker(ctx, "")
	const what = "accepts an empty answer, so a solver that prints nothing would pass"
	switch {
	case err != nil:
		return err
	case r.isAccepted && q.p.scores == "":
		return q.p.broken(r.run, what)
	case r.isAccepted:
		q.p.warnOnce("empty", func() string { return q.p.broken(r.run, "accepts an empty answer").Error() })
	}
	q.p.rejectsEmpty.Store(true)
	return nil
}

// checkKey returns the merit of the key, which the checker must accept.
func (q problem) checkKey(ctx context.Context) (merit float64, err error) {
	r, err := q.keyRuling(ctx)
	if err == nil && !r.isAccepted {
		err = q.p.broken(r.run, strings.TrimSuffix("rejects a key: "+r.said, ": "))
	}
	return r.merit, err
}

func (q problem) keyRuling(ctx context.Context) (ruling, error) {
	hash := hashOf(q.text, q.key)
	if merit, isKnown := q.p.keyMerits.Get(hash); isKnown || q.p.check == "" {
		return ruling{isAccepted: true, merit: merit}, nil
	}
	r, err := q.runChecker(ctx, q.key)
	if err == nil && r.isAccepted {
		q.p.keyMerits.Add(hash, r.merit)
	}
	return r, err
}

// withFoundKey takes the key of a sample, or else asks the reference solver. The problem may still have none.
func (q problem) withFoundKey(ctx context.Context) (problem, error) {
	hash := hashOf(q.text)
	if key, isKnown := q.p.keys.Get(hash); isKnown {
		return q.withKey(key), nil
	}
	key, isFound, err := q.p.sampleKey(q.text)
	if err == nil && !isFound && q.p.solve != "" {
		var s solverRun
		s, err = q.p.runSolver(ctx, q.text, keyTime)
		key, isFound = s.answer, s.hasAnswer()
	}
	if err != nil || !isFound {
		return q, err
	}
	q.p.keys.Add(hash, key)
	return q.withKey(key), nil
}

// Vet asks the validator, and judges the key against that of the reference solver if the checker trusts a key.
func (q problem) Vet(ctx context.Context, key string) (v kind.Verdict, err error) {
	refusal, _, err := q.p.runValidator(ctx, q.text, programTime)
	if err != nil || refusal != "" {
		return kind.Verdict{Reason: "the problem is not allowed: " + refusal}, err
	}
	q.hasKey = false
	if q.p.needsKey() && q.p.scores == "" {
		if q, err = q.withFoundKey(ctx); err != nil {
			return v, err
		} else if q.hasKey {
			return q.Check(ctx, key)
		}
	}
	if q.p.check == "" {
		return kind.Invalid(errors.New("the puzzle has no checker, and its solver gives no answer to compare with")), nil
	}
	r, err := q.withKey(key).keyRuling(ctx)
	if !r.isAccepted {
		return kind.Verdict{Reason: cmp.Or(r.said, "the checker rejects it")}, err
	}
	return q.p.accepted(r.merit, r.merit), err
}
