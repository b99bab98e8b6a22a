package tetromino

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

// canTile tries every shape on the first uncovered cell, by the checker's rules alone.
func canTile(p *problem, rows []string, answer string, covered int) bool {
	if covered == p.size {
		return true
	}
	for at := range p.Area() {
		for shape := 1; shape <= shapeCount && rows[at/p.Width][at%p.Width] == '1'; shape++ {
			next := answer + fmt.Sprintln(shape, at/p.Width, at%p.Width)
			v := adapter.Verdict(p, next)
			if v.Valid && v.Quality*float64(p.size) > float64(covered)+3.5 && canTile(p, rows, next, covered+4) {
				return true
			}
		}
	}
	return false
}

func TestTheSolverTilesWhateverBruteForceCan(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	outcomes := map[bool]int{}
	for range 60 {
		grid := []byte(strings.Repeat("1", 16))
		for _, at := range rng.Perm(len(grid))[:4] {
			grid[at] = '0'
		}
		rows := []string{string(grid[:4]), string(grid[4:8]), string(grid[8:12]), string(grid[12:])}
		caps := ""
		for _, shape := range rng.Perm(shapeCount)[:8] {
			caps += fmt.Sprintln(shape+1, rng.IntN(2))
		}
		p := mustRead(t, strings.Join(rows, "\n")+"\n\n"+caps)
		want := canTile(p, rows, "", 0)
		outcomes[want]++
		if a := p.Solve(t.Context(), kind.Effort{Steps: 20 * budget.Millisecond}); a.Verdict.Exact != want {
			t.Fatalf("%scan be tiled: %v, but the solver has %s", p, want, a.Verdict.Summary)
		}
	}
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Errorf("the test needs both outcomes, and had %v", outcomes)
	}
}

func TestARegionIsTheSameWhereverItLies(t *testing.T) {
	one, other := mustRead(t, "1110\n1000\n0000\n"), mustRead(t, "0000\n0111\n0100\n")
	if one.Fingerprint() != other.Fingerprint() || one.Fingerprint() == mustRead(t, "1110\n0100\n").Fingerprint() {
		t.Error("a shift changes the fingerprint, or a shape does not")
	}
}
