package contest

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/kind"
)

// raw sends bytes as they are, and returns the last response with its body as it came.
func (h *host) raw(request string) (*http.Response, []byte) {
	h.t.Helper()
	conn, err := net.Dial("tcp", h.web.Listener.Addr().String())
	if err != nil {
		h.t.Fatal(err)
	}
	defer conn.Close()
	go func() { _, _ = io.WriteString(conn, request) }() // a refusal may come before the end
	method, _, _ := strings.Cut(request, " ")
	for replies := bufio.NewReader(conn); ; {
		response, err := http.ReadResponse(replies, &http.Request{Method: method})
		if err != nil {
			h.t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != http.StatusContinue {
			return response, body
		}
	}
}

func post(headers, body string) string {
	return fmt.Sprintf("POST /api/solution/submit HTTP/1.1\r\nHost: x\r\n%sContent-Length: %d\r\n\r\n%s",
		headers, len(body), body)
}

func parts(dispositionsAndValues ...string) (body string) {
	for i := 0; i < len(dispositionsAndValues); i += 2 {
		body += "--b=1\r\nContent-Disposition: form-data; " + dispositionsAndValues[i] + "\r\n\r\n"
		body += dispositionsAndValues[i+1] + "\r\n"
	}
	return body + "--b=1--\r\n"
}

func TestEachHabitOfTheClientsOf2016(t *testing.T) {
	problems := easyCorpus(t, "origami", 1)
	h := newHost(t, problems, unlimited())
	key, solution := h.team("Ada"), keyOf(t, problems, 1)
	plain := "X-API-Key: " + key + "\r\nAccept-Encoding: gzip\r\n"
	multipart := plain + "Content-Type: multipart/form-data; boundary=\"b=1\"\r\n"
	encoded := "problem_id=1&solution_spec=" + url.QueryEscape(strings.Join(strings.Fields(solution), " "))
	const id, field, file = `name="problem_id"`, `name="solution_spec"`, `name="solution_spec"; filename="a b.txt"`
	for habit, request := range map[string]string{
		"a file part":          post(multipart, parts(id, "1", file+"\r\nContent-Type: application/octet-stream", solution)),
		"a plain part":         post(multipart, parts(id, "1", field, solution)),
		"a field beats a file": post(multipart, parts(id+`; filename="id"`, "1\n", field, solution, file, "4")),
		"as C# sends": post(multipart, parts("name=problem_id\r\nContent-Type: text/plain; charset=utf-8", "1",
			"name=solution_spec; filename=solution.txt; filename*=utf-8''solution.txt",
			strings.ReplaceAll(solution, "\n", "\r\n"))),
		"as urllib sends": post("X-api-key: "+key+"\r\nAccept-encoding: gzip\r\nExpect: \r\n"+
			"Content-type: application/x-www-form-urlencoded\r\n", encoded),
		"no type, and many encodings": post("X-API-Key: "+key+"\r\nAccept-Encoding: deflate, gzip, br\r\n", encoded),
		"expecting 100":               post(plain+"Expect: 100-continue\r\n", encoded),
		"repeated and unknown fields": post(plain, "problem_id=9&x=%&"+strings.Replace(encoded, "=1&", "=+%2B001%0A&", 1)),
		"in chunks": "POST /api/solution/submit HTTP/1.1\r\nHost: x\r\n" + plain +
			fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", len(encoded), encoded),
	} {
		response, body := h.raw(request)
		text, err := blob{gzip: body}.text()
		want := fmt.Sprintf(`{"ok":true,"problem_id":1,"resemblance":1.0,"solution_size":%d,"solution_spec_hash":"%s"}`,
			problems.Entries[0].SolutionSize, wire.HashOf([]byte(solution)))
		if err != nil || text != want || response.Header.Get("X-Username") != "11" {
			t.Errorf("%s: %s, %q, %v", habit, response.Status, cmp.Or(text, string(body)), err)
		}
	}
	if response, body := h.raw(post(plain, "problem_id=1")); response.StatusCode != 400 ||
		string(body) != `{"ok":false,"error":"solution_spec is not set."}` {
		t.Errorf("an error is %s, %q", response.Status, body)
	}
	for request, status := range map[string]int{
		"HEAD /api/hello HTTP/1.0\r\n" + plain + "\r\n":                                                200,
		"GET /api/hello HTTP/1.0\r\nX-API-Key: " + key + "\r\n\r\n":                                    400,
		"GET /api/nothing HTTP/1.0\r\n\r\n":                                                            403,
		"GET /api/hello/ HTTP/1.0\r\n" + plain + "\r\n":                                                404,
		"POST /api//hello HTTP/1.0\r\n" + plain + "\r\n":                                               404,
		"GET /api/solution/submit?" + encoded + " HTTP/1.0\r\n" + plain + "\r\n":                       405,
		"POST /api/solution/submit?" + encoded + " HTTP/1.0\r\n" + plain + "Content-Length: 0\r\n\r\n": 400,
		"POST /api/hello HTTP/1.0\r\n" + plain + "Content-Length: 8388609\r\n\r\n":                     413,
		post(multipart, strings.TrimSuffix(parts(id, "1", field, solution), "--b=1--\r\n")):            400,
	} {
		if response, body := h.raw(request); response.StatusCode != status {
			t.Errorf("%.60q gives %s, %.100q", request, response.Status, body)
		}
	}
}

func TestBlobsAreWrittenAsIn2016(t *testing.T) {
	const solution = "7|0,0|1,0|1,1|0,1|0,1/2|1/2,1/2|1/2,1|4|4 0 1 5 4|4 1 2 6 5|3 4 5 3|3 5 6 3|" +
		"0,0|1,0|0,0|0,0|0,1/2|1/2,1/2|0,1/2|"
	h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
	key := h.team("Zoë/🦢")
	posed := h.pose(key, start+3*hour, "+07"+strings.ReplaceAll(solution[1:], "|", " \r\n\n"))
	if posed.SolutionHash != "27e3c42fa46aec6fcf438bb5c326d55e27c91811" ||
		posed.SolutionSize != 78 || posed.ProblemSize != 67 {
		t.Errorf("got %+v", posed)
	}
	_, problem := h.ask(key, "/api/blob/"+string(posed.ProblemHash))
	if !regexp.MustCompile(`^1\n4\n(\S+\n){4}5\n(\S+ \S+\n){5}$`).MatchString(problem) ||
		wire.HashOf([]byte(problem)) != posed.ProblemHash {
		t.Errorf("the problem is %q", problem)
	}
	h.goTo((start + hour).instant())
	snapshot := "/api/blob/" + string(h.snapshots.list()[1].Hash)
	h.want(200, `"owner":"1","publish_time":1470355200,`, key, snapshot)
	h.want(200, `"ranking":[]}],"leaderboard":[{"username":"11","score":0.0}],`+
		`"users":[{"username":"11","display_name":"Zo\u00eb\/\ud83e\udda2"}]}`, key, snapshot)
	data, _ := wire.Encode([]wire.Fraction{0.00499, 0.000056, 1234.5678904})
	if string(data) != "[0.00499,0.000056,1234.56789]" {
		t.Errorf("fractions are %s", data)
	}
}

func TestRefusalsComeInTheOrderOf2016(t *testing.T) {
	const answer, pose = "/api/solution/submit", "/api/problem/submit"
	const spec, id, at = "solution_spec", "problem_id", "publish_time"
	h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
	key, slot := h.team("Ada"), func(hours Unix) string { return fmt.Sprint(int64(start + hours*hour)) }
	h.want(403, "<pre>Invalid API key.</pre>", key+"0", "/api/hello")
	h.want(400, "problem_id is not set.", key, answer, "x", "")
	h.want(400, "Invalid problem_id.", key, answer, id, "1.0")
	h.want(400, "Invalid solution_spec.", key, answer, id, "9", spec, "\ufeff"+flat)
	h.want(404, "Problem not found.", key, answer, id, "99999999999999999999", spec, "4")
	h.want(400, "Invalid solution spec: ", key, answer, id, "1", spec, "4")
	h.want(400, "publish_time is not set.", key, pose, spec, flat)
	h.want(403, "Invalid publish_time.", key, pose, spec, flat, at, "soon")
	for _, outside := range []string{slot(2), slot(9), slot(3) + "1", "0"} {
		h.want(403, "Invalid publish time.", key, pose, spec, "4", at, outside)
	}
	h.want(400, "Invalid solution spec: ", key, pose, spec, "fold 0,0 to 1,1", at, slot(8))
	h.want(400, "normalized", key, pose, spec, "4 0,0 1,0 1,1 0,1 2 3 0 1 2 3 0 2 3 0,0 1,0 1,1 0,1", at, slot(8))

	replaced, kept := h.pose(key, start+3*hour, strip(40)), h.pose(key, start+3*hour, strip(41))
	h.want(404, "Problem not found.", key, answer, id, fmt.Sprint(kept.ProblemID), spec, flat)
	h.goTo((start + 3*hour).instant())
	h.want(403, "Missed the publish time.", key, pose, spec, flat, at, slot(3))
	h.want(404, "Problem not found.", key, answer, id, fmt.Sprint(replaced.ProblemID), spec, flat)
	h.want(403, "Can not submit a solution to an own problem.", key, answer, id, fmt.Sprint(kept.ProblemID), spec, flat)

	for _, outside := range []instant{start.instant() - 1, (start + 9*hour).instant()} {
		h.clock.Store(int64(outside))
		h.want(403, `"error":"The contest is over!"`, key, answer, id, "1", spec, flat)
		h.want(403, "<pre>The contest is over!</pre>", key, "/api/blob/"+string(kept.ProblemHash))
		h.want(200, `{"ok":true,"greeting":"Hello, world!"}`, key, "/api/hello")
	}
}

func TestRateLimits(t *testing.T) {
	s := unlimited()
	s.Gap, s.Quota = 0.9, 3
	h := newHost(t, easyCorpus(t, "origami", 1), s)
	key, other := h.team("Ada"), h.team("Bo")
	for _, step := range []struct {
		wait          int64
		path, message string
	}{
		{0, "hello", "Hello"}, {899, "snapshot/list", "per-second"}, {899, "hello", "per-second"}, {900, "hello", "Hello"},
		{900, "hello", "Hello"}, {900, "hello", "per-hour"}, {900, "snapshot/list", "snapshots"},
		{3_595_000, "hello", "Hello"},
	} {
		h.clock.Add(step.wait)
		if _, body := h.ask(key, "/api/"+step.path); !strings.Contains(body, step.message) {
			t.Errorf("%+v gives %s", step, body)
		}
	}
	h.want(200, "Hello", other, "/api/hello")
}

func TestNoTeamGetsAnothersSecrets(t *testing.T) {
	problems := easyCorpus(t, "origami", 1)
	h := newHost(t, problems, unlimited())
	ada, bo, solution := h.team("Ada"), h.team("Bo"), keyOf(t, problems, 1)
	h.want(404, "Blob not found", ada, "/api/blob/"+string(wire.HashOf([]byte(solution))))
	replaced, posed := h.pose(ada, start+3*hour, strip(40)), h.pose(ada, start+3*hour, strip(41))
	secrets := []wire.Hash{h.answer(ada, 1, solution).Hash, replaced.ProblemHash, posed.SolutionHash, posed.ProblemHash}
	h.want(404, "", "", fmt.Sprint("/pictures/", posed.ProblemID))
	for range 2 {
		for _, hash := range secrets {
			h.want(200, ",", ada, "/api/blob/"+string(hash))
			h.want(404, "Blob not found", bo, "/api/blob/"+string(hash))
		}
		h.want(404, "", "", fmt.Sprint("/problems/", replaced.ProblemID))
		h.goTo((start + 3*hour).instant())
		secrets = secrets[:3]
	}
	h.want(200, "41/64", bo, "/api/blob/"+string(posed.ProblemHash))

	renewed, err := h.ReplaceKey(t.Context(), "Ada")
	h.want(403, "Invalid API key", ada, "/api/hello")
	h.want(200, "Hello", renewed, "/api/hello")
	copied := filepath.Join(t.TempDir(), "copy.db")
	err = errors.Join(err, h.Backup(t.Context(), copied))
	stored, _ := os.ReadFile(copied)
	if err != nil || !bytes.Contains(stored, []byte("Ada")) || bytes.Contains(stored, []byte(bo[3:])) {
		t.Errorf("the store has a key in the clear, or %v", err)
	}
}

func TestEveryKindTakesAnswersAndProblems(t *testing.T) {
	for _, name := range []kind.Name{"box", "tetromino", "tangram"} {
		problems := easyCorpus(t, name, 2)
		h := newHost(t, problems, unlimited())
		ada, bo := h.team("Ada"), h.team("Bo")
		problem, key, _ := problems.Read(kindOf(problems), problems.Entries[1])
		h.want(400, "Invalid solution spec", ada, "/api/problem/submit", "publish_time", fmt.Sprint(int64(start+3*hour)),
			"solution_spec", keyOf(t, problems, 1), "problem_spec", problem)
		posed := h.pose(ada, start+3*hour, key, "problem_spec", problem)
		h.goTo((start + 3*hour).instant())
		h.answer(bo, posed.ProblemID, "\ufeff"+key)
		want := 100.0
		if name != "tangram" {
			_, allButOne, _ := strings.Cut(key, "\n")
			partial := float64(h.answer(bo, 2, allButOne).Resemblance)
			if want += 50 * partial; partial < 0.5 || partial >= 1 {
				t.Errorf("%s: all but one piece are worth %g", name, partial)
			}
		}
		h.goTo((start + 4*hour).instant())
		if board := h.latest(ada).Leaderboard; math.Abs(float64(board[0].Score)-want) > 1e-6 || board[1].Score != 50 {
			t.Errorf("%s: the leaderboard is %v", name, board)
		}
		for _, page := range []string{
			"", "rules", "standings", "submit", "set", "team", "problem?id=3", "pictures/3", "problems/3",
		} {
			h.want(200, "", "", "/"+page)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	s := unlimited()
	s.Title, s.FirstPublish = "<script>t", start+hour
	h := newHost(t, easyCorpus(t, "origami", 1), s)
	h.pose(h.team(`=1+1"><script>x`), start+hour, flat)
	h.goTo((start + 2*hour).instant())
	for _, page := range []string{"/", "/standings", "/problem?id=2"} {
		if _, body := h.ask("", page); !strings.Contains(body, "&lt;script&gt;x") || strings.Contains(body, "<script>t") ||
			strings.Contains(body, "<script>x") {
			t.Errorf("%s is %s", page, body)
		}
	}
	h.want(200, `,"'=1+1""><script>x",`, "", "/standings.csv")
	for _, name := range []string{" ", strings.Repeat("x", 33), "a\x1b[2J", `=1+1"><script>x `} {
		if _, err := h.AddTeam(t.Context(), name); err == nil {
			t.Errorf("a team is named %q", name)
		}
	}
}

func TestAFullDiskAcknowledgesNothingThatIsLost(t *testing.T) {
	h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
	key := h.team("Ada")
	limit := func(pages int) {
		if _, err := h.writer.conn.ExecContext(t.Context(), fmt.Sprint("PRAGMA max_page_count = ", pages)); err != nil {
			t.Fatal(err)
		}
	}
	limit(1) // SQLite takes that as the size that it has now
	statuses := map[int]int{}
	for i := range 300 {
		shifted := fmt.Sprintf("4 0,0 1,0 1,1 0,1 1 4 0 1 2 3 %[1]d,0 %[2]d,0 %[2]d,1 %[1]d,1", i, i+1)
		status, _ := h.ask(key, "/api/solution/submit", "problem_id", "1", "solution_spec", shifted)
		statuses[status]++
	}
	limit(1 << 20)
	h.answer(key, 1, strip(40))
	h.down()
	h.up()
	var stored int
	err := h.db.QueryRow(`SELECT count(*) FROM answers JOIN blobs USING (hash)`).Scan(&stored)
	if err != nil || stored != statuses[200]+1 || statuses[500] == 0 || len(statuses) > 2 || h.warnings.Load() == 0 {
		t.Errorf("%d are stored after %v, with %v", stored, statuses, err)
	}
}

func TestANewerStoreIsRefused(t *testing.T) {
	h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
	if _, err := h.db.Exec("PRAGMA user_version = 99"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), h.dir); err == nil || !strings.Contains(err.Error(), "format 99") {
		t.Errorf("got %v", err)
	}
}

func TestSlowJudgingLeavesTheQuickWorkerPoolFree(t *testing.T) {
	c, turn := newJudgeQueue(kind.Description{}), func() *semaphore.Weighted { return semaphore.NewWeighted(1) }
	c.quick.limit = time.Millisecond
	ctx, stop := context.WithCancel(t.Context())
	var flood sync.WaitGroup
	for range 50 {
		flood.Go(func() { _ = c.run(ctx, turn(), func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }) })
	}
	// This would wait for minutes if the flood could keep its places.
	if err := c.run(ctx, turn(), func(context.Context) error { return nil }); err != nil {
		t.Error(err)
	}
	stop()
	flood.Wait()
	c.slow.limit = time.Millisecond
	err := c.run(t.Context(), turn(), func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
	if no, _ := errors.AsType[refusal](err); no.status != http.StatusBadRequest {
		t.Errorf("an answer that takes too long gets %v", err)
	}
}
