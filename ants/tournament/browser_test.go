//go:build browser

package tournament

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/web/webtest"
)

// playIn plays the brains among some files on the worlds among them.
func playIn(t *testing.T, rounds int, contents ...[2]string) *Report {
	dir := t.TempDir()
	o := Options{Worlds: dir, Rounds: rounds, Seed: 4_000_000_000, Out: filepath.Join(dir, "Ada's out")}
	for _, file := range contents {
		path := filepath.Join(dir, file[0])
		if err := os.WriteFile(path, []byte(file[1]), 0o666); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(path, ".ant") {
			o.Brains = append(o.Brains, path)
		}
	}
	report, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func tour(t *testing.T, open func(path string) webtest.Browser) {
	report := playIn(t, 50, [2]string{"w.world", "3 1\n+ 1 -"}, [2]string{"bare.world", "3 1\n+ . -"},
		[2]string{"idle.ant", "Drop 0"},
		[2]string{"<b>.ant", "Move 1 4\nPickUp 2 2\nTurn Left 3\nTurn Left 4\nTurn Left 5\nMove 6 6\nDrop 6"})
	b := open(report.Page)
	b.WantTexts("#ranking tbody th", "1. <b>,2. idle")
	b.WantTexts("#cross button", "5 of 8,3 of 8")
	b.WantTexts("#by-world tbody :is(th, button)", "bare,2 of 4,2 of 4,w,3 of 4,1 of 4")
	b.WantTexts("#why", "A draw of the leader, <b>: 0 to 0 against idle on bare.")
	b.Click("#by-world .lost button")
	b.Reload()
	b.WantTexts("#count", "2 of the 4 matches of idle")
	b.WantToFit()
	b.Click("#matches .lost button")
	b.WantTexts("#view-name, #score",
		"idle (black) against <b> on w,Round 50. Black: 0 food, 1 ants. Red: 1 food, 1 ants.")
	b.WantIn("#command", `Ada'\''s out/replay/b.ant' `)
	b.WantToFit()
	b.Click("#play")
	b.Want(`byId("frame").value < 50 && byId("play").textContent`, "Pause")
}

func TestTheReportInABrowser(t *testing.T) {
	tour(t, func(path string) webtest.Browser { return webtest.Open(t, path, webtest.Phone) })
}

func TestTheReportInFirefox(t *testing.T) {
	tour(t, func(path string) webtest.Browser { return webtest.OpenInFirefox(t, path, webtest.Phone) })
}

// randomBrain has every instruction and condition.
func randomBrain(rng *rand.Rand) string {
	const states = 60
	var brain ants.Brain
	for state := range states {
		ops := []ants.Op{
			ants.Sense, ants.Sense, ants.Move, ants.Move, ants.Mark, ants.Unmark, ants.PickUp, ants.Drop, ants.Turn, ants.Flip,
		}
		in := ants.Instruction{Next: [2]int{(state + 1) % states, rng.IntN(states)}}
		in.Op, in.Where, in.Number = ops[state%len(ops)], ants.Places()[rng.IntN(4)], 1+rng.IntN(5)
		in.Condition = ants.Conditions()[state/len(ops)*2%10+state%2]
		if in.Op == ants.Turn {
			in.Where = ants.Ways()[rng.IntN(2)]
		}
		brain = append(brain, in)
	}
	brain[states-1].Op, brain[states-1].Message = ants.Trace, "again"
	return brain.String()
}

func TestAReplayEndsAsItsMatchInABrowser(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	world := []byte("12 12")
	for i := range 12 * 12 {
		if i%12 == 0 {
			world = append(world, '\n')
		}
		world = append(world, "++--..#59"[rng.IntN(9)])
	}
	report := playIn(t, 3000, [2]string{"w.world", string(world)},
		[2]string{"a.ant", randomBrain(rng)}, [2]string{"b.ant", randomBrain(rng)}, [2]string{"c.ant", randomBrain(rng)})
	b := webtest.Open(t, report.Page, webtest.Desk)
	for i, m := range report.Matches {
		if m.RedAlive+m.BlackAlive == strings.Count(string(world), "+")+strings.Count(string(world), "-") {
			t.Errorf("no ant dies in match %d", i)
		}
		b.Value(fmt.Sprintf(`address.set({brain: %q, view: "%d"})`, m.Red, i+1))
		b.WantTexts("#score", fmt.Sprintf("Round 3000. Red: %d food, %d ants. Black: %d food, %d ants.",
			m.RedFood, m.RedAlive, m.BlackFood, m.BlackAlive))
	}
}
