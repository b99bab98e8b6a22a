package contest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
)

// deed is a submission of a simulated contest. Every shape is a strip, so all is known from heights.
type deed struct {
	team, problem int
	at            instant
	high, size    int
	// slot is set for a problem.
	slot Unix
}

// reckoned scores a simulated contest straight from the rules, with nothing of the server's.
func reckoned(deeds []deed, rule Rule, teams int, at Unix) []float64 {
	scores := make([]float64, teams)
	for i, p := range deeds {
		isLater := func(d deed) bool { return d.team == p.team && d.slot == p.slot }
		if p.slot == 0 || p.slot >= at || slices.ContainsFunc(deeds[i+1:], isLater) {
			continue
		}
		best, n, inexact := make([]float64, teams), 1.0, 0.0
		for _, d := range deeds {
			if d.slot == 0 && d.problem == p.problem && d.at < at.instant() {
				best[d.team] = max(best[d.team], float64(1_000_000*min(d.high, p.high)/max(d.high, p.high))/1e6)
			}
		}
		for _, r := range best {
			n, inexact = n+math.Floor(r), inexact+math.Mod(r, 1)
		}
		s := float64(p.size)
		scores[p.team] += map[Rule]float64{Rule2016: 5000 - s, Plain: 100}[rule] / n
		for team, r := range best {
			switch {
			case r == 1:
				scores[team] += map[Rule]float64{Rule2016: s / n, Plain: 100}[rule]
			case r > 0:
				scores[team] += map[Rule]float64{Rule2016: s / n * r / inexact, Plain: 50 * r}[rule]
			}
		}
	}
	return scores
}

// simulate plays the same contest whether or not the server builds its snapshots on time.
func simulate(t *testing.T, s Settings, teams int, isLate bool) (*host, []deed) {
	h, rng := newHost(t, easyCorpus(t, "origami", 1), s), rand.New(rand.NewPCG(1, 1))
	var keys []string
	var deeds []deed
	for i := range teams {
		keys = append(keys, h.team(fmt.Sprint("team ", i)))
	}
	// Some fall on the very millisecond of a snapshot.
	for now := start.instant(); now < s.End.instant(); now += instant(60_000 * rng.IntN(3)) {
		h.clock.Store(int64(now))
		if !isLate {
			h.goTo(now)
		}
		d := deed{team: rng.IntN(teams), at: now, high: 36 + 7*rng.IntN(4)}
		slot := Unix(now/1000)/hour*hour + Unix(1+rng.IntN(3))*hour
		open := slices.DeleteFunc(slices.Clone(deeds), func(p deed) bool {
			isLater := func(q deed) bool { return q.team == p.team && q.slot == p.slot && q.problem > p.problem }
			return p.slot == 0 || p.slot.instant() > now || p.team == d.team || slices.ContainsFunc(deeds, isLater)
		})
		switch {
		case rng.IntN(8) == 0 && s.FirstPublish <= slot && slot <= s.LastPublish:
			posed := h.pose(keys[d.team], slot, strip(d.high))
			d.problem, d.slot, d.size = int(posed.ProblemID), slot, kind.KeySize(strip(d.high))
		case len(open) > 0:
			d.problem = open[rng.IntN(len(open))].problem
			h.answer(keys[d.team], int64(d.problem), strip(d.high))
		default:
			continue
		}
		deeds = append(deeds, d)
	}
	h.down()
	h.clock.Store(int64((s.End + 5*hour).instant()))
	h.up()
	return h, deeds
}

func TestScoresAgreeWithASimpleReckoning(t *testing.T) {
	shared.SkipIfShort(t)
	const teams = 6
	for _, rule := range []Rule{Rule2016, Plain} {
		s := unlimited()
		s.Rule, s.FirstPublish, s.Freeze = rule, start+hour, start+7*hour
		h, deeds := simulate(t, s, teams, false)
		if late, _ := simulate(t, s, teams, true); !slices.Equal(h.snapshots.list(), late.snapshots.list()) {
			t.Error("snapshots that were built late differ")
		}
		if len(h.snapshots.list()) != 10 || slices.Min(reckoned(deeds, rule, teams, s.End)) == 0 {
			t.Fatalf("there are %d snapshots of %d deeds", len(h.snapshots.list()), len(deeds))
		}
		for _, listed := range h.snapshots.list() {
			at := Unix(listed.Time)
			wantScores := func(what, username string, got float64, at Unix) {
				id, _ := integer(username)
				if want := reckoned(deeds, rule, teams, at)[id-11]; math.Abs(got-want) > 1e-6 {
					t.Errorf("under %s at %v, %s gives team %s %v, not %v", rule, at, what, username, got, want)
				}
			}
			b, err := h.blobFor(t.Context(), firstTeam, listed.Hash)
			content, _ := b.text()
			var snapshot wire.Snapshot
			standings, standingsErr := h.Standings(t.Context(), at.Time())
			err = errors.Join(err, standingsErr, json.Unmarshal([]byte(content), &snapshot))
			if err != nil || len(standings) != teams || at > start && len(snapshot.Leaderboard) != teams {
				t.Fatal(err, standings, snapshot.Leaderboard)
			}
			for _, row := range snapshot.Leaderboard {
				wantScores("the snapshot", row.Username, float64(row.Score), min(at, s.Freeze))
			}
			for _, row := range standings {
				wantScores("standings", row.Username, row.Score, at)
			}
		}
		frozen, _ := h.standingsOf(t.Context(), s.Freeze)
		h.want(200, fmt.Sprintf("%.6f", frozen[0].Score), "", fmt.Sprint("/standings.csv?at=", int64(s.End)))
	}
}
