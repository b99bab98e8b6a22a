package ants

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/shared"
)

// sharedFile skips the test if the contest's files are not here.
func sharedFile(t testing.TB, name string) string {
	t.Helper()
	for _, dir := range []string{"worlds", "entrants"} {
		if content, err := os.ReadFile(filepath.Join(shared.Path(t, "ants"), dir, name)); err == nil {
			return string(content)
		}
	}
	return shared.Read(t, "ants/"+name)
}

func sharedRows(t testing.TB, name string) (rows [][]string) {
	for _, line := range strings.Split(strings.TrimSpace(sharedFile(t, name)), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

func matchOf(t testing.TB, world, red, black string, seed uint32) *Match {
	t.Helper()
	w, worldErr := ReadWorld(world)
	r, redErr := ReadBrain(red)
	b, blackErr := ReadBrain(black)
	m, err := NewMatch(w, r, b, seed)
	if err := errors.Join(worldErr, redErr, blackErr, err); err != nil {
		t.Fatal(err)
	}
	return m
}

func play(t testing.TB, m *Match, rounds int) Result {
	t.Helper()
	if err := m.Play(t.Context(), rounds); err != nil {
		t.Fatal(err)
	}
	return m.Result()
}

func TestTheDumpIsTheOfficialOne(t *testing.T) {
	brain := sharedFile(t, "sample.ant")
	m, sum := matchOf(t, sharedFile(t, "tiny.world"), brain, brain, 12345), sha256.New()
	sum.Write(m.AppendDump([]byte("random seed: 12345\n")))
	for _, row := range sharedRows(t, "dump-sha256.tsv") {
		for fmt.Sprint(m.Round()) != row[0] {
			play(t, m, 1)
			sum.Write(m.AppendDump(nil))
		}
		if fmt.Sprintf("%x", sum.Sum(nil)) != row[3] {
			t.Fatalf("the dump differs by round %d", m.Round())
		}
	}
}

func TestKnownMatches(t *testing.T) {
	shared.SkipIfShort(t)
	for _, row := range sharedRows(t, "matches.tsv") {
		seed, _ := strconv.ParseUint(row[3], 10, 32)
		m := matchOf(t, sharedFile(t, row[0]), sharedFile(t, row[1]), sharedFile(t, row[2]), uint32(seed))
		if got := fmt.Sprint(play(t, m, Rounds)); got != "{"+strings.Join(row[4:8], " ")+"}" {
			t.Errorf("%v gives %s", row, got)
		}
	}
}

func TestAFlipTestsTheRemainder(t *testing.T) {
	for _, p := range []int{1, 2, 3, 7, 100, 4096, 8191, 16383, 16384, 16385, 1_000_000} {
		s := Red.stepOf(Instruction{Action: Action{Op: Flip, Number: p}}, 0)
		for x := range uint32(randomRange) {
			if isDrawn := x*s.inverse < s.bound; isDrawn != (int(x)%p == 0) {
				t.Fatalf("%d modulo %d is taken for zero: %v", x, p, isDrawn)
			}
		}
	}
}

func TestAMoveRestsAndASurroundedAntDies(t *testing.T) {
	// Only the red ant at the far left can move. It is then the fifth beside the black one.
	const world = "5 3\n# # + + #\n + . - + #\n# # + # #\n"
	m := matchOf(t, world, "Move 0 0", "Drop 0", 0)
	if got := play(t, m, 1); got != (Result{BlackFood: 3, RedAlive: 5}) {
		t.Errorf("got %+v", got)
	}
	play(t, m, 14)
	dump := string(m.AppendDump(nil))
	if !strings.Contains(dump, "cell (1, 1): red ant of id 2, dir 0, food 0, state 0, resting 0") {
		t.Errorf("after its rest:%s", dump)
	}
	play(t, m, 1)
	if dump := string(m.AppendDump(nil)); !strings.Contains(dump, "cell (2, 1): 3 food; black hill; red ant of id 2") {
		t.Errorf("a round later:%s", dump)
	}
}

func TestAnAntThatStartsSurroundedDiesAtAFriendsMove(t *testing.T) {
	m := matchOf(t, "5 3\n# # + + #\n - . - + #\n# # + + #\n", "Drop 0", "Move 0 0", 0)
	if got := play(t, m, 1); got != (Result{BlackFood: 3, RedAlive: 5, BlackAlive: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestAssertsAndTracesTakeNoTurn(t *testing.T) {
	const brain = "Trace 1 off  we go\nMove 2 3\nAssert Here 0 Home ; source line 7\nDrop 3"
	m := matchOf(t, "4 2\n. . . -\n. + + .", brain, "Drop 0", 0)
	var traces []string
	m.OnTrace = func(s DebugEvent) { traces = append(traces, fmt.Sprint(s, ": ", s.Action.Message)) }
	err := m.Play(t.Context(), 100)
	const want = "the assertion Here Home failed: round 16, red ant 2, cell (3, 1), state 2, source line 7"
	if !errors.As(err, new(FailedAssertion)) || err.Error() != want {
		t.Errorf("got %v", err)
	}
	if len(traces) != 2 || traces[0] != "round 1, red ant 1, cell (1, 1), state 0, line 1: off we go" {
		t.Errorf("the traces are %q", traces)
	}
}

func TestBadFilesGetTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"": "line 1: a brain needs", "Drop 0\n\nDrop 0": "line 2 has no instruction",
		"Drop 0\rJump 0": "line 2: expected Sense",
		"Drop 1":         "line 1: there is no state 1", "Mark 6 0": "line 1: a marker must",
		"Flip 0 0 0":            "line 1: a flip needs",
		"Sense Here 0 0 Marker": "line 1: expected Sense", "Turn Ahead 0": "line 1: a turn must",
		"Drop 0 0":            "line 1: expected Drop",
		"Sense Left 0 0 Food": "line 1: the place must", "Drop 1\nTrace 1 x": "line 2: these asserts",
		strings.Repeat("Drop 0\n", MaxStates+1): "line 10001: a brain may have",
	} {
		if _, err := ReadBrain(content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the brain %.30q gives %v", content, err)
		}
	}
	for content, want := range map[string]string{
		"": "line 1: expected a width", "2\n251": "line 2: expected a width", "2\n2\n. .": "line 4: expected row 2 of 2",
		"2\n1\n. 0": "line 3: expected a cell", "2\n1\n. . .": "line 3: expected 2 cells",
		"1 1\n.\n.": "line 3: the world has more",
	} {
		if _, err := ReadWorld(content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the world %q gives %v", content, err)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add("3\n2\n+ 5 - \n # . +\n", "sense\tAHEAD 1 2 marker 3;x\r\nFlip 99999999999 2 3\nMove 3 0\nPickUp 4 4\nTrace 0 a")
	f.Fuzz(func(t *testing.T, world, brain string) {
		w, worldErr := ReadWorld(world)
		if again, err := ReadWorld(w.String()); worldErr == nil && (err != nil || again.String() != w.String()) {
			t.Errorf("a world does not come back: %v", err)
		}
		b, brainErr := ReadBrain(brain)
		if again, err := ReadBrain(b.String()); brainErr == nil && (err != nil || again.String() != b.String()) {
			t.Errorf("a brain does not come back: %v", err)
		}
		if worldErr == nil && brainErr == nil {
			if _, err := Play(t.Context(), w, b, b, 1, 50); err != nil && !errors.As(err, new(FailedAssertion)) {
				t.Error(err)
			}
		}
	})
}

func BenchmarkMatch(b *testing.B) {
	world := sharedFile(b, "sample0.world")
	red, black := sharedFile(b, "dunkosmiloolump-1.ant"), sharedFile(b, "bananas-1.ant")
	for b.Loop() {
		play(b, matchOf(b, world, red, black, 12345), Rounds)
	}
}
