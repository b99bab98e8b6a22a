package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

const (
	// mostChallenges is for each student, so that nobody can fill the benchmark.
	mostChallenges = 5
	// challengeSteps is what the kind's solver may spend on a challenge that has no key. Steps give the same
	// verdict on every run, so a benchmark can resume.
	challengeSteps kind.Steps = 5_000_000
)

// challenges returns the students' problems that are sound, and remarks on the rest.
func (b *benchmark) challenges(ctx context.Context) (problems []problem, err error) {
	class, err := listFolder(b.Dir, "")
	if err != nil {
		return nil, fmt.Errorf("%s is not the folder of a class", b.Dir)
	}
	for _, folder := range class.folders {
		owner, count := filepath.Base(folder), 0
		paths := challengeFiles(folder)
		for _, path := range slices.DeleteFunc(slices.Clone(paths), corpus.IsNamedAsKey) {
			p := problem{Name: owner + "-" + files.Stem(path), Owner: owner, path: path}
			if count++; count > mostChallenges {
				err = fmt.Errorf("a student may have %d", mostChallenges)
			} else if slices.ContainsFunc(problems, func(other problem) bool { return other.Name == p.Name }) {
				err = errors.New("another challenge has its name")
			} else {
				p.key = new("")
				*p.key, err = b.keyOfChallenge(ctx, problem{path: path, Owner: owner}, paths)
			}
			switch {
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case err != nil:
				why := strings.TrimPrefix(err.Error(), path+": ")
				b.remarks = append(b.remarks, fileNote{owner,
					fmt.Sprintf("%s of %s was left out: %s.", filepath.Base(path), owner, why)})
			default:
				problems = append(problems, p)
			}
		}
	}
	if problems == nil {
		reasons := []error{fmt.Errorf("no folder in %s has a valid challenge%s", b.Dir, b.Kind.Describe().Extension)}
		for _, remark := range b.remarks {
			reasons = append(reasons, errors.New(text.Printable(remark.text)))
		}
		return nil, errors.Join(reasons...)
	}
	return problems, nil
}

// challengeFiles lists the problems and keys in a student's folder, or in a lone folder within it.
func challengeFiles(folder string) []string {
	l, _ := listFolder(folder, folder) // one that cannot be read has none
	if l.plain == nil && len(l.folders) == 1 {
		l, _ = listFolder(l.folders[0], folder)
	}
	return slices.DeleteFunc(l.plain, func(path string) bool {
		return !strings.HasPrefix(strings.ToLower(filepath.Base(path)), "challenge")
	})
}

// keyOfChallenge returns an exact answer: its owner's, or else one that the solver finds.
func (b *benchmark) keyOfChallenge(ctx context.Context, p problem, beside []string) (key string, err error) {
	_, parsed, err := p.read(b.Kind)
	if err != nil {
		return "", err
	}
	stem := strings.ToLower(files.Stem(p.path)) + "."
	own := slices.IndexFunc(beside, func(path string) bool {
		return corpus.IsNamedAsKey(path) && strings.HasPrefix(strings.ToLower(filepath.Base(path)), stem)
	})
	solver, canSolve := b.Kind.Rules().(kind.Solver)
	isFound := own >= 0
	if isFound {
		key, err = text.ReadFile(beside[own], b.Kind.Describe().FileLimit)
	} else if canSolve {
		attempt := solver.Solve(ctx, parsed, kind.Effort{Steps: challengeSteps, ExactOnly: true})
		key, isFound = attempt.Answer, attempt.Verdict.Exact
	}
	if err != nil {
		return "", err
	} else if !isFound {
		return "", fmt.Errorf("no exact answer was found, and there is none in %sanswer%s", stem, b.Kind.Describe().Extension)
	}
	verdict, err := kind.CheckKey(ctx, parsed, key)
	if err != nil {
		return "", errors.New("the checker cannot judge it")
	}
	return key, verdict.Flaw()
}

// challengeTable has the challenges that stumped most first. It has no rows for other problems.
func (r *Report) challengeTable() table {
	stumped := func(p problem) (count int) {
		for _, x := range r.byProblem[p.Name] {
			// A program that was never built says nothing of a problem.
			if x.Verdict != Exact && r.plan.Programs[x.Solver].Failure == "" {
				count++
			}
		}
		return count
	}
	t := table{Title: "Challenges", Rows: [][]string{{"challenge", "owner", "solved", "stumped"}}}
	problems := slices.DeleteFunc(slices.Clone(r.plan.Problems), func(p problem) bool { return p.Owner == "" })
	slices.SortStableFunc(problems, func(a, b problem) int { return stumped(b) - stumped(a) })
	for _, p := range problems {
		exact := slices.DeleteFunc(slices.Clone(r.byProblem[p.Name]), func(x Result) bool { return x.Verdict != Exact })
		t.Rows = append(t.Rows, []string{p.Name, p.Owner, fmt.Sprint(len(exact)), fmt.Sprint(stumped(p))})
	}
	return t
}
