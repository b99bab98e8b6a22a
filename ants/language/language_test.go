package language

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/ants/worlds"
	"github.com/stumper/stumper/internal/shared"
)

// interpreter runs a source straight from its forms. A coin decides each exception.
type interpreter struct {
	functions map[string]*form
	coin      *rand.Rand
	done      []string
	calls     int
}

// frame is one call. Its arguments are numbers, or forms with the frame that wrote them.
type frame struct {
	numbers map[string]int
	codes   map[string]thunk
}

type thunk struct {
	form  *form
	frame *frame
}

const enoughActions = 150

// stop stands for a frame to return from, once the run is long enough.
var stop = new(frame)

func (fr *frame) number(f *form) int {
	if f.isList {
		return fr.number(f.items[1]) - fr.number(f.items[2])
	}
	if n, err := strconv.Atoi(f.word); err == nil {
		return n
	}
	return fr.numbers[f.word]
}

// run returns the frame that is being returned from, or nil.
func (in *interpreter) run(body []*form, fr *frame) *frame {
	for _, f := range body {
		if from := in.one(f, fr); from != nil {
			return from
		}
	}
	return nil
}

func (in *interpreter) one(f *form, fr *frame) *frame {
	if in.calls++; len(in.done) >= enoughActions || in.calls > 50_000 {
		return stop
	}
	if code, isCode := fr.codes[f.word]; isCode {
		return in.one(code.form, code.frame)
	}
	switch name := f.head(); name {
	case "", "noop":
		return nil
	case "progn":
		return in.run(f.items[1:], fr)
	case "return":
		return cmp.Or(in.run(f.items[1:], fr), fr)
	case "if":
		if fr.number(f.items[1].items[1]) == 0 {
			return in.one(f.items[2], fr)
		}
		return in.one(f.items[3], fr)
	case "unless":
		if fr.number(f.items[1].items[1]) == 0 {
			return nil
		}
		return in.run(f.items[2:], fr)
	case "mark":
		in.done = append(in.done, fmt.Sprint("mark ", fr.number(f.items[1])))
		return nil
	case "move", "pickup", "flip", "sense":
		if in.done = append(in.done, name); in.coin.IntN(2) == 0 {
			return in.one(f.items[len(f.items)-1], fr)
		}
		return nil
	}
	fn := in.functions[f.head()]
	inner := &frame{map[string]int{}, map[string]thunk{}}
	for i, p := range fn.items[1].items[1:] {
		if p.word == "n" {
			inner.numbers["n"] = fr.number(f.items[i+1])
		} else {
			inner.codes[p.word] = thunk{f.items[i+1], fr}
		}
	}
	if from := in.run(fn.items[2:], inner); from != inner {
		return from
	}
	return nil
}

func interpreted(source string, seed uint64) []string {
	in := interpreter{functions: map[string]*form{}, coin: rand.New(rand.NewPCG(seed, 0))}
	for _, f := range parse(source) {
		in.functions[f.items[1].head()] = f
	}
	for in.one(in.functions["main"].items[1], new(frame)) != stop {
		in.calls++
	}
	return in.done
}

func walked(b ants.Brain, seed uint64) (done []string) {
	coin := rand.New(rand.NewPCG(seed, 0))
	for state := 0; len(done) < enoughActions; {
		in, name := b[state], strings.ToLower(string(b[state].Op))
		if state = in.Next[0]; in.Op == ants.Mark {
			done = append(done, fmt.Sprint(name, " ", in.Number))
			continue
		}
		isException, exceptsFirst := coin.IntN(2) == 0, in.Op == ants.Sense || in.Op == ants.Flip
		if done = append(done, name); isException != exceptsFirst {
			state = in.Next[1]
		}
	}
	return done
}

// randomSource has functions of a number n and of code a and b. Each calls later ones with any
// code, and itself with a lower n, and may start again with a call that is last or never returns.
func randomSource(rng *rand.Rand) string {
	const functions = 4
	var code func(own, depth int) string
	code = func(own, depth int) string {
		inner := func() string { return code(own, depth-1) }
		choices := []func() string{
			func() string { return fmt.Sprintf("(mark %d)", rng.IntN(6)) },
			func() string { return []string{"a", "b", "#f", "(noop)", "(return)", "(mark n)"}[rng.IntN(6)] },
			func() string {
				return "(" + []string{"move", "pickup", "flip 3", "sense Ahead Food #f"}[rng.IntN(4)] + " " + inner() + ")"
			},
			func() string {
				return "(" + []string{"progn", "return", "unless (zero? n)"}[rng.IntN(3)] + " " + inner() + " " + inner() + ")"
			},
			func() string { return "(if (zero? n) " + inner() + " " + inner() + ")" },
			func() string { return fmt.Sprintf("(unless (zero? n) (f%d (- n 1) b %s))", own, inner()) },
			func() string { return "(flip 2 (forever))" },
			func() string {
				return fmt.Sprintf("(f%d %d %s %s)", own+1+rng.IntN(functions-own), rng.IntN(3), inner(), inner())
			},
		}
		if depth == 0 {
			choices = choices[:2]
		}
		return choices[rng.IntN(len(choices))]()
	}
	source := "(function (main) (mark 0) (f0 2 (mark 1) (return)) (mark 2))\n" +
		"(function (forever) (mark 3) (f0 1 (forever) #f) (forever))\n"
	for own := range functions {
		last := []string{"", fmt.Sprintf("(move (f%d n b (return)))", own)}[rng.IntN(2)]
		source += fmt.Sprintf("(function (f%d n a b) %s %s %s)\n", own, code(own, 2), code(own, 2), last)
	}
	return source + fmt.Sprintf("(function (f%d n a b) a b)", functions)
}

func TestABrainActsAsItsSourceIsInterpreted(t *testing.T) {
	const programs = 300
	rng, compiled, shrunk := rand.New(rand.NewPCG(1, 1)), 0, 0
	for range programs {
		source := randomSource(rng)
		small, err := Compile(source, Options{})
		large, largeErr := Compile(source, Options{NoMerge: true})
		if err := errors.Join(err, largeErr); err != nil {
			if !strings.Contains(err.Error(), "the brain would have") && !strings.Contains(err.Error(), "too large") {
				t.Errorf("%v in\n%s", err, source)
			}
			continue
		}
		compiled, shrunk = compiled+1, shrunk+min(len(large)-len(small), 1)
		for seed := range uint64(4) {
			want := interpreted(source, seed)
			if !slices.Equal(walked(small, seed), want) || !slices.Equal(walked(large, seed), want) {
				t.Fatalf("%s\ndoes %v,\nbut its brain %v", source, want, walked(small, seed))
			}
		}
	}
	if compiled < programs*9/10 || shrunk < programs/4 {
		t.Errorf("%d were compiled, and merging shrank %d", compiled, shrunk)
	}
}

func TestSmallSources(t *testing.T) {
	const count = "(function (count n) (unless (zero? n) (turn left) (count (- n 1))))"
	for source, want := range map[string]string{
		"(function (main) (move (turn Right)) (main))":        "Move 0 1|Turn Right 0|",
		"(function (main) (drop) (drop) (trace 1) (drop))":    "Drop 0|",
		"(function (main) (count 9999))" + count:              "Turn Left 0|",
		"(function (main) (flip 1 (return (drop))) (mark 1))": "Flip 1 1 1|Drop 0|",
		"(define k (modulo -1 6)) (function (main) (sense Here Marker k (return)) (unmark (if (and #t (> k 9)) 0 k)))": "" +
			"Sense Here 0 1 Marker 5|Unmark 5 0|",
	} {
		if b, err := Compile(source, Options{}); err != nil || strings.ReplaceAll(b.String(), "\n", "|") != want {
			t.Errorf("%s gives %q, %v", source, b, err)
		}
	}
	b, err := Compile("(function (main)\n(assert Here Marker 2)\n(trace \"a; b\" (+ 1 2) Left) (drop))",
		Options{Debug: true})
	const want = "Assert Here 1 Marker 2 ; source line 2\nTrace 2 a, b 3 Left ; source line 3\nDrop 0\n"
	if b.String() != want {
		t.Errorf("got %q, %v", b, err)
	}
}

func TestErrorsNameTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		"(function (main)\n  (drop)":                                   "line 1, column 1: this bracket is never closed",
		"(function (main)\r\n  (jump))":                                `line 2, column 3: there is no function "jump"`,
		"(function (main) (mark 6))":                                   "line 1, column 18: a marker must be",
		"(function (main) (turn (drop)))":                              "line 1, column 24: expected a word",
		"(function (main) (move))":                                     "line 1, column 18: move takes 1 argument, not 0",
		"(function (main) (if (drop) #f #f))":                          "line 1, column 22: this is code",
		"(function (main) (mark (quotient 1 0)))":                      "line 1, column 24: this divides by zero",
		"(function (main) (main))":                                     "line 1, column 1: this goes round for ever",
		"(function (other) (drop))":                                    "line 1, column 1: there is no (function (main)",
		"(function (main) (f 0))\n(function (f n) (drop) (f (+ n 1)))": "(main), defined at line 1\n  (f 0), defined",
		"(function (main) (move (return)) (main) (drop))":              "endless",
		"(function (main) (f 10001)) (function (f n) (if (= n 0) (drop) (progn (mark 0) (f (- n 1)))))": "" +
			"would have 10002 states",
	} {
		if _, err := Compile(source, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", source, err)
		}
	}
}

func TestTheExampleOfTheAccountCompiles(t *testing.T) {
	account := shared.Read(t, "ants/002_e161b1649f2451fc.txt")
	const missing = `(function (main) (main-normal #t))
		(function (find-food-random n first) (random-2 (turn Left) (twice (sleep-turns 2))) (find-food))
		(function (find-food) (sense Ahead Food #f (return)) (move (turn Left)) (find-food))
		(function (move-keep-trying fail) (move (return (flip 9 (return fail)) (move-keep-trying fail))))
		(function (move-keep-trying-safe) (move (move-keep-trying-safe)))
		(function (move-home-start first) (sense Here Home #f (return)) (move #f) (move-home-start first))`
	start := strings.Index(account, "(function (main-normal")
	example, _, _ := strings.Cut(account[start:], "The first definition")
	for _, o := range []Options{{}, {Debug: true, NoMerge: true}} {
		if b, err := Compile(example+missing, o); err != nil || len(b) < 40 {
			t.Errorf("%d states, %v", len(b), err)
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(randomSource(rand.New(rand.NewPCG(1, 1))))
	f.Add(`(define k (max 1 (* 2 2))) (function (main) (trace "a" k) (assert Here Home) (when (eq? k 4) (turn Left)))`)
	f.Fuzz(func(t *testing.T, source string) {
		b, err := Compile(source, Options{Debug: true})
		_, readErr := ants.ReadBrain(b.String())
		if err == nil && readErr != nil || err != nil && !errors.As(err, new(Error)) {
			t.Error(err, readErr)
		}
	})
}

func TestTheForagerFillsItsVault(t *testing.T) {
	source, err := os.ReadFile("../../docs/examples/ants/forager.scm")
	if err != nil {
		t.Fatal(err)
	}
	forager, err := Compile(string(source), Options{Debug: true})
	if err != nil {
		t.Fatal(err)
	}
	idle := ants.Brain{{Action: ants.Action{Op: ants.Drop}}}
	if r, err := ants.Play(t.Context(), worlds.Random(1), forager, idle, 1, ants.Rounds); err != nil || r.RedFood < 450 {
		t.Errorf("it gathers %d of 480, with %v", r.RedFood, err)
	}
}
