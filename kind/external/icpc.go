package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

const packageManifest = "problem.yaml"

// manifest is what is used of problem.yaml, in the legacy format or that of 2025-09.
type manifest struct {
	Type           arguments `yaml:"type"`
	Validation     arguments `yaml:"validation"`
	ValidatorFlags arguments `yaml:"validator_flags"`
	Limits         struct {
		Seconds   float64 `yaml:"time_limit"`
		MemoryMiB int64   `yaml:"memory"`
	} `yaml:"limits"`
	Constants map[string]any `yaml:"constants"`
}

// arguments are words in one string, a list of them or, for input validators, one such for each by its name.
type arguments struct {
	words  []string
	byName map[string]arguments
}

func (a *arguments) UnmarshalYAML(decode func(any) error) error {
	var line string
	if decode(&a.words) == nil || decode(&a.byName) == nil {
		return nil
	}
	err := decode(&line)
	a.words = strings.Fields(line)
	return err
}

func (a arguments) isSet() bool { return a.words != nil || a.byName != nil }

// groupSettings is what is used of the settings of a group of tests, or of one test.
type groupSettings struct {
	InputFlags  arguments `yaml:"input_validator_flags"`
	InputArgs   arguments `yaml:"input_validator_args"`
	OutputFlags arguments `yaml:"output_validator_flags"`
	OutputArgs  arguments `yaml:"output_validator_args"`
}

// testArguments are those of the validators, for some tests.
type testArguments struct{ input, output arguments }

// readYAML leaves a value as it is if there is no file.
func readYAML[T any](path string, rewrite func([]byte) []byte, value *T) error {
	if !files.Exists(path) {
		return nil
	}
	content, err := text.ReadFile(path, proseLimit)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(rewrite([]byte(content)), value); err != nil {
		return fmt.Errorf("%s: %s", path, yaml.FormatError(err, false, false))
	}
	return nil
}

// withConstants replaces {{name}} and {{name.variant}}.
func (m manifest) withConstants(content []byte) []byte {
	if m.Constants == nil {
		return content
	}
	sequence := regexp.MustCompile(`\{\{(\w+)(?:\.(\w+))?\}\}`)
	return sequence.ReplaceAllFunc(content, func(match []byte) []byte {
		parts := sequence.FindSubmatch(match)
		value, variant := m.Constants[string(parts[1])], cmp.Or(string(parts[2]), "value")
		if variants, hasVariants := value.(map[string]any); hasVariants {
			value = variants[variant]
		}
		if value == nil {
			return match
		}
		if x, isFloat := value.(float64); isFloat && x == math.Trunc(x) {
			return fmt.Appendf(nil, "%.1f", x)
		}
		return fmt.Append(nil, value)
	})
}

// loadPackage reads an ICPC problem package as a definition. Its tests are the samples.
func (p *puzzle) loadPackage(ctx context.Context) (err error) {
	var m manifest
	if err := readYAML(filepath.Join(p.path, packageManifest), m.withConstants, &m); err != nil {
		return err
	}
	for _, sort := range []string{"interactive", "multi-pass", "submit-answer"} {
		if slices.Contains(m.Type.words, sort) || slices.Contains(m.Validation.words, sort) {
			return fmt.Errorf("%s is a problem of the type %s, which Stumper cannot run: "+
				"it gives a solver one whole input, and reads one answer", p.path, sort)
		}
	}
	if p.name = kind.Name(text.Printable(filepath.Base(files.Resolve(p.path)))); isBundled(p.name) {
		p.name += "-package"
	}
	p.runRules = kind.RunRules{Timeout: p.packageTimeout(m), Memory: m.Limits.MemoryMiB << 20, MustEndWell: true}
	p.readStatement(m)
	perTest, err := p.readTests(m)
	if err != nil {
		return err
	}
	rules := &copyRules{skipped: []string{"data", "attachments", "generators"}, rewrite: m.withConstants}
	if p.work, err = openWorkCopy(ctx, p.path, rules); err != nil {
		return err
	}
	p.env = p.runner.DirectPython(ctx, p.work.dir)
	if err := p.takeOutputValidator(ctx, slices.Concat(m.ValidatorFlags.words, p.keepCommonest(perTest))); err != nil {
		return err
	}
	if err := p.takeInputValidators(ctx, perTest); err != nil {
		return err
	}
	return p.takeReference(ctx)
}

func (p *puzzle) packageTimeout(m manifest) time.Duration {
	typed, _ := os.ReadFile(filepath.Join(p.path, ".timelimit")) // only some packages have it
	seconds, _ := strconv.ParseFloat(strings.TrimSpace(string(typed)), 64)
	return time.Duration(max(cmp.Or(m.Limits.Seconds, seconds), 0) * float64(time.Second))
}

func (p *puzzle) readStatement(m manifest) {
	for _, name := range []string{"problem.en.md", "problem.en.tex", "problem.tex"} {
		for _, dir := range []string{"statement", "problem_statement"} {
			if content, err := text.ReadProse(filepath.Join(p.path, dir, name), proseLimit); err == nil && p.rules == "" {
				p.rules, p.rulesAreMarkdown = string(m.withConstants([]byte(content))), filepath.Ext(name) == ".md"
			}
		}
	}
}

// readTests sets the samples, and returns the arguments of each.
func (p *puzzle) readTests(m manifest) (map[*sample]testArguments, error) {
	data, perTest := filepath.Join(p.path, "data"), map[*sample]testArguments{}
	for _, part := range []string{"sample", "secret"} {
		err := fs.WalkDir(os.DirFS(data), part, func(name string, _ fs.DirEntry, err error) error {
			path := filepath.Join(data, name)
			s := sampleAt(path, path)
			if err != nil || s == nil || filepath.Ext(name) != ".in" || strings.Contains(name, ".files/") {
				return nil //nolint:nilerr // a package need not have both folders
			}
			p.samples = append(p.samples, s)
			perTest[s], err = argumentsOf(data, path, m)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if p.samples = sortedSamples(p.samples); p.samples == nil {
		return nil, fmt.Errorf("%s has no tests in data/sample or data/secret: generate them first", p.path)
	}
	return perTest, nil
}

// argumentsOf takes each setting from the nearest file that has it.
func argumentsOf(data, test string, m manifest) (a testArguments, err error) {
	paths := []string{strings.TrimSuffix(test, ".in") + ".yaml"}
	for dir := filepath.Dir(test); len(dir) >= len(data); dir = filepath.Dir(dir) {
		paths = append(paths, filepath.Join(dir, "test_group.yaml"), filepath.Join(dir, "testdata.yaml"))
	}
	for _, path := range slices.Backward(paths) {
		var s groupSettings
		if err := readYAML(path, m.withConstants, &s); err != nil {
			return a, err
		}
		for _, setting := range []struct{ from, to *arguments }{
			{&s.InputFlags, &a.input}, {&s.InputArgs, &a.input}, {&s.OutputFlags, &a.output}, {&s.OutputArgs, &a.output},
		} {
			if setting.from.isSet() {
				*setting.to = *setting.from
			}
		}
	}
	return a, nil
}

// keepCommonest returns the arguments of the output validator that most tests have, and drops the other tests.
func (p *puzzle) keepCommonest(perTest map[*sample]testArguments) []string {
	lineOf := func(s *sample) string { return shellWords(perTest[s].output.words) }
	counts := map[string]int{}
	for _, s := range p.samples {
		counts[lineOf(s)]++
	}
	commonest := slices.MaxFunc(p.samples, func(a, b *sample) int { return counts[lineOf(a)] - counts[lineOf(b)] })
	if others := len(p.samples) - counts[lineOf(commonest)]; others > 0 {
		p.warnOnce("arguments", func() string {
			return "Left out: " + text.Count(others, "test") + " with other arguments for the output validator than most have."
		})
	}
	p.samples = slices.DeleteFunc(p.samples, func(s *sample) bool { return lineOf(s) != lineOf(commonest) })
	return perTest[commonest].output.words
}

func shellWords(words []string) (line string) {
	for _, word := range words {
		line += " " + text.ShellWord(word)
	}
	return line
}

func (p *puzzle) takeOutputValidator(ctx context.Context, args []string) (err error) {
	found := p.packagePrograms("output_validators")
	if len(p.packagePrograms("output_validator")) > 0 {
		found = []string{"output_validator"}
	}
	if found == nil {
		if p.comparison, err = comparisonOf(args); err != nil {
			return fmt.Errorf("%s: %w", p.path, err)
		}
		return nil
	}
	run, err := p.buildProgram(ctx, found[0])
	const feedback = `"${TMPDIR:-/tmp}"/`
	p.check = run + " {problem} {key} " + feedback + shellWords(args) + ` < {solution}; status=$?; ` +
		`[ $status = 42 ] && exit 0; [ $status = 43 ] && { cat ` + feedback + `judgemessage.txt 2>/dev/null; exit 1; }; ` +
		`echo "the output validator gave $status, and not 42 or 43" >&2; exit 3`
	return err
}

// takeInputValidators allows a problem if all validators pass it under the arguments of some test.
func (p *puzzle) takeInputValidators(ctx context.Context, perTest map[*sample]testArguments) error {
	runs := map[string]string{}
	validators := slices.Concat(p.packagePrograms("input_validators"), p.packagePrograms("input_format_validators"))
	for _, name := range validators {
		if extension := filepath.Ext(name); extension == ".ctd" || extension == ".viva" {
			p.warnOnce(name, func() string {
				return filepath.Join(p.path, name) + " is not run, as Stumper runs only validators that are programs."
			})
			continue
		}
		run, err := p.buildProgram(ctx, name)
		if err != nil {
			return err
		}
		runs[name] = run
	}
	var choices []string
	for _, s := range p.samples {
		var steps []string
		for _, name := range slices.Sorted(maps.Keys(runs)) {
			args := perTest[s].input
			words := slices.Concat(args.words, args.byName[filepath.Base(name)].words)
			if stem := files.Stem(name); stem != filepath.Base(name) {
				words = append(words, args.byName[stem].words...)
			}
			steps = append(steps, "{ "+runs[name]+shellWords(words)+" < {problem}; [ $? = 42 ]; }")
		}
		if choice := "{ " + strings.Join(steps, " && ") + "; }"; steps != nil && !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	p.validate = strings.Join(choices, " || ")
	return nil
}

// takeReference takes the first accepted submission that builds here and passes the smallest tests, quick languages
// first.
func (p *puzzle) takeReference(ctx context.Context) error {
	accepted := p.packagePrograms(filepath.Join("submissions", "accepted"))
	slices.SortStableFunc(accepted, func(a, b string) int { return p.languageIndex(a) - p.languageIndex(b) })
	for i, name := range accepted {
		var err error
		if p.solve, err = p.buildProgram(ctx, name); err == nil {
			err = p.work.once("try "+name, func() error { return p.trySubmission(ctx, p.solve) })
		}
		if err == nil || ctx.Err() != nil {
			p.otherAccepted = accepted[i+1:]
			return ctx.Err()
		}
	}
	p.solve = ""
	p.samples = slices.DeleteFunc(p.samples, func(s *sample) bool { return s.keyPath == "" })
	if len(p.samples) == 0 {
		return fmt.Errorf("%s has no keys: no test has its .ans, and no accepted submission works here", p.path)
	}
	p.warnOnce("reference", func() string {
		return "No accepted submission of " + p.path + " builds and passes its tests here, so only those tests are used."
	})
	return nil
}

// trySubmission returns an error unless a command passes the smallest tests.
func (p *puzzle) trySubmission(ctx context.Context, line string) error {
	const most = 8
	for _, s := range p.samples[:min(len(p.samples), most)] {
		q, err := s.read(p)
		if err != nil {
			return err
		}
		run, err := p.runAsSolver(ctx, "reference solver", line, q.text, cmp.Or(p.runRules.Timeout, keyTime))
		if err != nil {
			return err
		}
		if !q.hasKey {
			q = q.withKey(run.answer)
		}
		if v, err := q.Check(ctx, run.answer); err != nil || !v.Exact || !run.hasAnswer() {
			return errors.Join(err, ErrBroken)
		}
	}
	return nil
}
