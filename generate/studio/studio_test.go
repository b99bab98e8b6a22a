package studio

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
	"github.com/stumper/stumper/render"
)

// client talks to a studio that ends with the test.
type client struct {
	t            testing.TB
	address, dir string
}

func started(t testing.TB, dir string) client {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var server sync.WaitGroup
	address := make(chan string, 1)
	server.Go(func() {
		if err := Serve(t.Context(), listener, Options{dir, all.Kinds()}, func(a string) { address <- a }); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(server.Wait)
	return client{t, <-address, dir}
}

// post returns the status and the last line.
func (c client) post(ctx context.Context, url, body string, headers ...string) (status int, last reply) {
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, reply{Error: err.Error()}
	}
	defer response.Body.Close()
	for lines := json.NewDecoder(response.Body); err == nil; {
		err = lines.Decode(&last)
	}
	return response.StatusCode, last
}

func (c client) try(ctx context.Context, action string, r request) reply {
	body, _ := json.Marshal(r)
	_, line := c.post(ctx, c.address+action, string(body))
	return line
}

func (c client) ask(action string, r request) reply {
	c.t.Helper()
	line := c.try(c.t.Context(), action, r)
	if line.Error != "" {
		c.t.Fatalf("%s of %s: %s", action, r.Kind, line.Error)
	}
	return line
}

func wantSound(t testing.TB, dir string, count int) *corpus.Corpus {
	t.Helper()
	c, err := corpus.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if faults := c.Verify(kindOf(c)); faults != nil || len(c.Entries) != count {
		t.Errorf("%s has %d puzzles, and the faults %v", dir, len(c.Entries), faults)
	}
	return c
}

const tent = "fold 0,1 to 3/4,0\n"

func TestOtherPagesCanNeitherReadNorSave(t *testing.T) {
	c := started(t, filepath.Join(t.TempDir(), "designs"))
	body := `{"kind": "origami", "design": "fold 0,1 to 1,0"}`
	root := c.address[:strings.LastIndex(strings.TrimSuffix(c.address, "/"), "/")]
	for name, try := range map[string][]string{
		"without the secret":  {root + "/save"},
		"from another site":   {c.address + "save", "Sec-Fetch-Site", "cross-site"},
		"from another port":   {c.address + "save", "Sec-Fetch-Site", "same-site"},
		"from an old browser": {c.address + "save", "Origin", "http://example.com"},
		"by a rebound name":   {c.address + "save", "Host", "example.com"},
	} {
		if status, _ := c.post(t.Context(), try[0], body, try[1:]...); status != 403 && status != 404 {
			t.Errorf("a request %s gets %d", name, status)
		}
	}
	if _, err := os.Stat(c.dir); err == nil {
		t.Error("one of them has saved")
	}
	if status, _ := c.post(t.Context(), c.address+"save", body, "Sec-Fetch-Site", "same-origin"); status != 200 {
		t.Errorf("the page itself gets %d", status)
	}
}

func TestABadRequestGetsAPlainMessage(t *testing.T) {
	c := started(t, t.TempDir())
	for body, cause := range map[string]string{
		`{"kind": `:         "not the JSON",
		`{"kind": "chess"}`: `no kind "chess"`,
		`{"kind": "box", "design": "` + strings.Repeat("A", maxRequest) + `"}`:       "a request may have",
		`{"kind": "box", "design": "A", "points": [[1e300, 0]]}`:                     "near the board",
		`{"kind": "box", "design": "AA A"}`:                                          "not as long as the first",
		`{"kind": "origami", "design": "fold 0,0 to 0,0"}`:                           "line 1: a fold needs two",
		`{"kind": "tetromino", "design": "###"}`:                                     "no multiple of 4",
		`{"kind": "tetromino", "design": ".#. ### .#. .#. ### .#. .#. .#."}`:         "no tiling",
		`{"kind": "tangram", "design": "[[[0,0],[1,0],[0,1]],[[0,0],[1,0],[1,1]]]"}`: "pieces 0 and 1 overlap",
	} {
		if status, line := c.post(t.Context(), c.address+"save", body); !strings.Contains(line.Error, cause) {
			t.Errorf("%.80s gets %d, %q", body, status, line.Error)
		}
	}
	if left, _ := os.ReadDir(c.dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func generated(t testing.TB, name kind.Name, level kind.Level, count int) *corpus.Corpus {
	t.Helper()
	report, err := generate.Run(t.Context(), generate.Options{
		Dir: t.TempDir(), Kind: name, Count: count, Seed: "1", Settings: corpus.Settings{Level: level, Style: kind.AnyStyle},
	})
	if err != nil {
		t.Fatal(err)
	}
	return report.Corpus
}

func TestAnOpenedPuzzleIsTheSamePuzzle(t *testing.T) {
	shared.SkipIfShort(t)
	for _, k := range all.Kinds() {
		name := k.Describe().Name
		home := generated(t, name, kind.Easy, 4)
		c := started(t, home.Dir)
		for _, e := range home.Entries {
			opened := c.ask("open", request{Kind: name, ID: e.ID})
			saved := c.try(t.Context(), "save", request{Kind: name, Design: *opened.Design})
			if !strings.Contains(saved.Error, "has this puzzle already, as "+string(e.ID)) {
				t.Errorf("%s, a %s %s: %+v", e.ID, e.Style, name, saved)
			}
		}
	}
}

func TestACorpusOfTheFirstReleaseTakesAPuzzle(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../corpus/testdata/format1")); err != nil {
		t.Fatal(err)
	}
	before, err := corpus.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	started(t, dir).ask("save", request{Kind: "origami", Design: tent, Title: " Tent\n"})
	after := wantSound(t, dir, len(before.Entries)+1)
	if e := after.Entries[len(before.Entries)]; e.Title != "Tent" || e.GradedBy == "" || e.Recipe != tent {
		t.Errorf("added %+v", e)
	}
}

func TestTwoTabsSaveAtOnce(t *testing.T) {
	c := started(t, filepath.Join(t.TempDir(), "designs"))
	var tabs sync.WaitGroup
	for _, d := range []kind.Design{tent, "fold 0,1 to 1,0", tent} {
		tabs.Go(func() { c.try(t.Context(), "save", request{Kind: "origami", Design: d}) })
	}
	tabs.Wait()
	wantSound(t, c.dir, 2)
}

func TestASearchOnlyEverShowsHarderDesigns(t *testing.T) {
	shared.SkipIfShort(t)
	starts := map[kind.Name]kind.Design{
		"origami": "fold 0,1 to 1,0", "box": "AAAB.. ..BB.. ...... ...... ......",
		"tetromino": kind.Design(strings.Repeat("######## ", 8)),
		"tangram":   "[[[0,0],[3,0],[3,3],[0,3]], [[3,0],[6,0],[3,3]]]",
	}
	for _, k := range all.Kinds() {
		editor, start := k.(editable), kind.Design(strings.ReplaceAll(string(starts[k.Describe().Name]), ". ", ".\n"))
		puzzle, err := editor.Assemble(start)
		if err != nil {
			t.Fatal(err)
		}
		best, _ := generate.Grade(t.Context(), k, puzzle.Problem)
		ctx, stop := context.WithCancel(t.Context())
		found := 0
		_ = generate.Harden(ctx, k, start, 1, func(r generate.Revision) { // it ends by being stopped
			// Holding on every seed is harder than holding as long on some.
			isHarder := r.Effort.Steps > best.Effort.Steps || best.Effort.Unsteady && r.Level == kind.Hard
			if _, err := editor.Assemble(r.Design); err != nil || !isHarder {
				t.Errorf("after %+v comes %+v, %v", best.Effort, r, err)
			}
			if best, found = r.Grading, found+1; found == 2 {
				stop()
			}
		})
		stop()
		if found == 0 {
			t.Errorf("nothing is harder than %q", start)
		}
	}
}

// FuzzGestures uses random tools on a design. Whatever they make must show, and any puzzle must be sound.
func FuzzGestures(f *testing.F) {
	shared.SkipIfShort(f)
	kinds := all.Kinds()
	for i, k := range kinds {
		for seed := range uint64(5) {
			f.Add(uint8(i), string(k.(editable).Blank()), seed)
		}
	}
	f.Add(uint8(0), tent+"turn 3,4\nfold along 0,0 1,1 top flap", uint64(1))
	f.Add(uint8(2), "AA##\nAA##\n\n1 1\n", uint64(1))
	f.Add(uint8(3), "[[[0,0],[2,0],[2,2],[0,2]], [[2,0],[4,0],[2,2]]]", uint64(1))
	f.Fuzz(func(t *testing.T, which uint8, text string, seed uint64) {
		k, d, rng := kinds[int(which)%len(kinds)].(editable), kind.Design(text), rand.New(rand.NewPCG(seed, 0))
		for i := range 25 {
			v, err := viewOf(k, d)
			if err != nil && i == 0 {
				return
			} else if err != nil {
				t.Fatalf("%q: %v", d, err)
			}
			if p, err := k.Assemble(d); err == nil {
				if verdict, _ := p.Problem.Check(t.Context(), p.Key.String()); !verdict.Exact {
					t.Fatalf("the key of %q is %+v", d, verdict)
				}
			}
			box, tool := v.Board.Box, v.Tools[min(rng.IntN(len(v.Tools)), rng.IntN(len(v.Tools)))]
			somewhere := func() complex128 { return complex(box[0]+box[2]*rng.Float64(), box[1]+box[3]*rng.Float64()) }
			g := kind.Gesture{Tool: tool.Name, Points: []complex128{somewhere(), somewhere()}, Reach: box[2] / 8}
			if tool.Label == "Fold it" { // it takes seconds
				continue
			}
			if edited, err := k.Edit(t.Context(), d, g); err == nil {
				d = edited.Design
			} else if i%3 == 0 {
				d = k.Revise(d, rng)
			}
		}
	})
}

// BenchmarkFold makes new folds on a design of nearly 1,500 bytes, while another tab attacks it.
func BenchmarkFold(b *testing.B) {
	home := generated(b, "origami", kind.Hard, 1)
	c, rng := started(b, home.Dir), rand.New(rand.NewPCG(1, 1))
	opened := c.ask("open", request{Kind: "origami", ID: home.Entries[0].ID})
	r, box := request{Kind: "origami", Design: *opened.Design, Tool: "top", Reach: 0.2}, opened.View.Board.Box
	go func(r request) {
		for b.Context().Err() == nil {
			c.try(b.Context(), "attack", r)
		}
	}(r)
	var times []time.Duration
	for b.Loop() {
		somewhere := func() [2]float64 { return [2]float64{box[0] + box[2]*rng.Float64(), box[1] + box[3]*rng.Float64()} }
		r.Points = [][2]float64{somewhere(), somewhere()}
		if start := time.Now(); c.try(b.Context(), "edit", r).View != nil {
			times = append(times, time.Since(start))
		}
	}
	slices.Sort(times)
	b.ReportMetric(float64(home.Entries[0].SolutionSize), "bytes")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "slowest-ms")
}

// FuzzRequests sends any body to each action that answers at once. The reply is a view, a list or a message.
func FuzzRequests(f *testing.F) {
	s := &studio{dir: f.TempDir()}
	for _, k := range all.Kinds() {
		e := k.(editable)
		s.kinds = append(s.kinds, keepingOpened(e))
		v, err := viewOf(e, e.Blank())
		if err != nil {
			f.Fatal(err)
		}
		body, _ := json.Marshal(request{
			Kind: k.Describe().Name, Design: e.Blank(), Tool: v.Tools[0].Name, ID: "0a60663b0a26",
			Points: [][2]float64{{0, 1}, {1, 0.5}}, Reach: 0.1,
		})
		f.Add(uint8(0), string(body))
	}
	actions, routes := []string{"edit", "show", "list", "open"}, s.routes("/")
	f.Fuzz(func(t *testing.T, which uint8, body string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second) // folding an outline goes on until it is stopped
		defer cancel()
		action, w := actions[int(which)%len(actions)], httptest.NewRecorder()
		routes.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodPost, "/"+action, strings.NewReader(body)))
		var line reply
		if err := json.NewDecoder(w.Body).Decode(&line); err != nil || w.Code != http.StatusOK && line.Error == "" {
			t.Errorf("%s gives %d, %q: %v", action, w.Code, w.Body, err)
		}
	})
}

func kindOf(c *corpus.Corpus) kind.Handle {
	k, _ := kind.LookupJudging(c.KindAndOptions()) // without one, what is done with it fails
	return k
}

func TestASaveOutlastsItsRequestAndTheStudio(t *testing.T) {
	s, isWritten := saves{byID: map[string]*save{}}, false
	release := make(chan struct{})
	write := func() error {
		<-release
		isWritten = true
		return nil
	}
	first, _ := s.start("a", write)
	if again, _ := s.start("a", write); again != first {
		t.Error("it was begun twice")
	}
	go close(release)
	s.close()
	if _, err := s.start("b", write); !isWritten || err == nil {
		t.Errorf("written: %v, and a later one gives %v", isWritten, err)
	}

	dir := t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	stop()
	k := keepingOpened(all.Kinds()[0].(editable))
	c := call{request{Design: tent}, k, func(reply) {}}
	if err := (&studio{dir: dir, saves: saves{byID: map[string]*save{}}}).save(ctx, c); err != nil {
		t.Error(err)
	}
	wantSound(t, dir, 1)
}

func TestAPieceHasOneNumberAndColourInEveryPicture(t *testing.T) {
	c := started(t, t.TempDir())
	for name, design := range map[kind.Name]kind.Design{
		"box":     "ABBB\nACCB\n",
		"tangram": "[[[0,0],[1,0],[0,1]], [[1,0],[3,0],[1,2]], [[0,0],[0,-3],[3,-3],[3,0]]]",
	} {
		v := c.ask("show", request{Kind: name, Design: design}).View
		board, key := v.Board, v.Beside[0]
		for i, m := range board.Marks {
			if own := key.Marks[i]; own.Text != m.Text || math.Abs(own.Size-m.Size) > 1e-6 {
				t.Errorf("%s: the board has %+v, and the key %+v", name, m, own)
			}
			hue := render.Hue(i)
			isOwn := func(s shape) bool { return s.Fill == fmt.Sprintf("#%02x%02x%02xff", hue.R, hue.G, hue.B) }
			if !slices.ContainsFunc(board.Shapes, isOwn) || !slices.ContainsFunc(key.Shapes, isOwn) {
				t.Errorf("%s: piece %d has another colour", name, i)
			}
		}
		if len(board.Marks) != 3 {
			t.Errorf("%s: %d pieces are numbered", name, len(board.Marks))
		}
	}
}

func TestAFingerCanPutAPieceInTheMiddleOfAnEdge(t *testing.T) {
	const design = "[[[0,0],[2,0],[0,-2]], [[0,3],[1,3],[0,4]]]"
	for drop, want := range map[[2]float64]string{{0.75, 0.3}: "[0.5,0]", {0.3, 0.3}: "[0,0]"} {
		moved := started(t, t.TempDir()).ask("edit", request{
			Kind: "tangram", Design: design, Tool: "move", Points: [][2]float64{{0.2, 3.2}, drop}, Reach: 0.7,
		})
		_, piece, _ := strings.Cut(strings.ReplaceAll(string(*moved.Design), " ", ""), "\n")
		if !strings.HasPrefix(piece, "["+want) {
			t.Errorf("from %v it goes to %s", drop, piece)
		}
	}
}
