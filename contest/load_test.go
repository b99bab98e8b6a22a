package contest

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/stumper/stumper/contest/internal/wire"
)

// stuff fills a store with teams, copies of its first problem, and answers before the first hour ends.
func (h *host) stuff(problems, answers int) {
	const teams = 200
	for i := range teams {
		h.team(fmt.Sprint("team ", i))
	}
	rng := rand.New(rand.NewPCG(1, 1))
	err := h.writer.do(func(tx *sql.Tx, now instant) (err error) {
		for i := 1; i < problems && err == nil; i++ {
			_, err = tx.Exec(`INSERT INTO problems SELECT NULL, ?, publish_time, 0, '', hash, size, '', key_size, 0
				FROM problems WHERE id = 1`, firstTeam+teamID(i%teams))
		}
		for i := 0; i < answers && err == nil; i++ {
			resemblance := min(rng.IntN(2*int(exact)), int(exact))
			_, err = tx.Exec(`INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)`, firstTeam+teamID(i/problems%teams),
				1+i%problems, now, resemblance, rng.IntN(5000), wire.HashOf(fmt.Append(nil, i)))
		}
		return err
	})
	if err != nil {
		h.t.Fatal(err)
	}
}

// BenchmarkSnapshot builds one from a cold start, with no two answers in one place of a ranking.
// A team submits all the while.
func BenchmarkSnapshot(b *testing.B) {
	for _, size := range [][2]int{{350, 20_000}, {3500, 200_000}} {
		b.Run(fmt.Sprint(size[0], "x", size[1]), func(b *testing.B) {
			s := Schedule(start.Time(), 999*time.Hour, time.Hour)
			s.Gap, s.Quota = 0, 0
			h := newHost(b, easyCorpus(b, "origami", 1), s)
			h.stuff(size[0], size[1])
			key, slowest := h.team("late"), time.Duration(0)
			for at := start + hour; b.Loop(); at += hour {
				h.snapshots.answers = bestAnswers{}
				var team sync.WaitGroup
				team.Go(func() {
					for ; h.snapshots.next() <= at; time.Sleep(5 * time.Millisecond) {
						begun := time.Now()
						h.want(200, "", key, "/api/solution/submit", "problem_id", "1", "solution_spec", flat)
						slowest = max(slowest, time.Since(begun))
					}
				})
				h.goTo(at.instant())
				team.Wait()
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-submission-ms")
		})
	}
}
