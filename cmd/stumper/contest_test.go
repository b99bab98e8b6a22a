//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
)

func mustScript(t testing.TB, dir, script string) string {
	t.Helper()
	out, err := runScript(dir, script)
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return out
}

// cup is a contest on disk, with the keys of its teams and its problems.
type cup struct {
	dir            string
	teams, answers []string
}

func newCup(t testing.TB, teams int, generating, settings string) (c cup) {
	t.Helper()
	c.dir = t.TempDir()
	mustScript(t, c.dir, "stumper generate --seed 1 --out c "+generating)
	mustScript(t, c.dir, "stumper contest init --allow-guessable-seed cup --problems c "+settings)
	problems, problemsErr := corpus.Open(filepath.Join(c.dir, "c"))
	opened, err := contest.Open(t.Context(), filepath.Join(c.dir, "cup"))
	if err := errors.Join(problemsErr, err); err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	for _, e := range problems.Entries {
		_, key, _ := problems.Read(kindOf(problems), e) // an empty answer is refused
		c.answers = append(c.answers, key)
	}
	for i := range teams {
		key, _ := opened.AddTeam(t.Context(), fmt.Sprint("team ", i)) // and so is an empty key
		c.teams = append(c.teams, key)
	}
	return c
}

func (c cup) serve(t testing.TB) (server *exec.Cmd, address string) {
	t.Helper()
	server = exec.CommandContext(t.Context(), "stumper", "contest", "serve", "cup", "--listen", "127.0.0.1:0")
	server.Dir = c.dir
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := fmt.Fscanln(out, &address); err != nil {
		t.Fatal(err)
	}
	return server, address
}

// request returns the body of a success. With a form, it posts.
func request(client *http.Client, address, key string, form url.Values) ([]byte, error) {
	method := http.MethodPost
	if form == nil {
		method = http.MethodGet
	}
	r, _ := http.NewRequest(method, address, strings.NewReader(form.Encode()))
	r.Header.Set("X-API-Key", key)
	response, err := client.Do(r)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return body, err
}

func submit(client *http.Client, address, key string, problem int, answer string) (hash string, err error) {
	form := url.Values{"problem_id": {fmt.Sprint(problem)}, "solution_spec": {answer}}
	body, err := request(client, address+"api/solution/submit", key, form)
	if err != nil {
		return "", err
	}
	var reply struct {
		Hash string `json:"solution_spec_hash"`
	}
	err = json.Unmarshal(body, &reply)
	return reply.Hash, err
}

func TestAKilledServerKeepsWhatItAcknowledged(t *testing.T) {
	shared.SkipIfShort(t)
	c := newCup(t, 8, "--level easy --count 2", "--interval 1s --length 1h --rate-gap 0 --rate-limit 0")
	acknowledged, total := make([][]string, len(c.teams)), 0
	for round := 0; round <= *kills; round++ {
		server, address := c.serve(t)
		var teams sync.WaitGroup
		for team, key := range c.teams {
			// An answer and its text are written in one transaction.
			for _, hash := range acknowledged[team] {
				if _, err := request(http.DefaultClient, address+"api/blob/"+hash, key, nil); err != nil {
					t.Errorf("after kill %d: %v", round, err)
				}
			}
			total, acknowledged[team] = total+len(acknowledged[team]), nil
		}
		for team, key := range c.teams {
			teams.Go(func() {
				for {
					x := rand.Int64N(1 << 50)
					square := fmt.Sprintf("4 0,0 1,0 1,1 0,1 1 4 0 1 2 3 %[1]d,0 %[2]d,0 %[2]d,1 %[1]d,1", x, x+1)
					hash, err := submit(http.DefaultClient, address, key, 1, square)
					if err != nil {
						return
					}
					acknowledged[team] = append(acknowledged[team], hash)
				}
			})
		}
		time.Sleep(100*time.Millisecond + rand.N(100*time.Millisecond))
		_ = errors.Join(server.Process.Kill(), server.Wait()) // it was killed
		teams.Wait()
	}
	if t.Logf("%d were acknowledged", total); total == 0 {
		t.Error("that is none")
	}
}

// BenchmarkContest has each team submit once a second, for as many seconds as it has iterations.
// Half the answers are exact, and half are the key of another problem.
func BenchmarkContest(b *testing.B) {
	for _, teams := range []int{20, 200} {
		b.Run(fmt.Sprint(teams, "teams"), func(b *testing.B) {
			c := newCup(b, teams, "--level medium --style any --count 12", "--interval 10s --length 1h")
			server, address := c.serve(b)
			client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: teams}}
			var mutex sync.Mutex
			var times []time.Duration
			var requests sync.WaitGroup
			for second := time.Now(); b.Loop(); second = second.Add(time.Second) {
				for team, key := range c.teams {
					due := second.Add(time.Second * time.Duration(team) / time.Duration(teams))
					time.Sleep(time.Until(due))
					requests.Go(func() {
						problem := rand.IntN(len(c.answers))
						_, err := submit(client, address, key, problem+1, c.answers[(problem+rand.IntN(2))%len(c.answers)])
						mutex.Lock()
						defer mutex.Unlock()
						if times = append(times, time.Since(due)); err != nil {
							b.Error(err)
						}
					})
				}
			}
			requests.Wait()
			if err := errors.Join(server.Process.Signal(os.Interrupt), server.Wait()); err != nil {
				b.Fatal(err)
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(float64(server.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB-on-Linux")
		})
	}
}

func kindOf(c *corpus.Corpus) kind.Handle {
	k, _ := kind.LookupJudging(c.KindAndOptions()) // without one, what is done with it fails
	return k
}
