package contest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestTheTableSaysWhetherItIsFinal(t *testing.T) {
	s := unlimited()
	s.Freeze = start + 2*hour
	h := newHost(t, easyCorpus(t, "origami", 1), s)
	h.team("Ada")
	for _, c := range []struct {
		now, shown Unix
		want       Finality
	}{{start + hour, start + hour, Provisional}, {s.Freeze, s.Freeze, Frozen}, {s.End, s.Freeze, Frozen}} {
		h.goTo(c.now.instant())
		h.want(200, fmt.Sprintf(",%v,%s\n", c.shown, c.want), "", "/standings.csv")
	}
	h.site = newSite(h.server, true)
	h.want(200, fmt.Sprintf(",%v,final\n", s.End), "", "/standings.csv")
	h.want(200, "Final standings", "", "/standings")
}

func TestATeamSeesOnlyWhatItHasSent(t *testing.T) {
	h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
	ada, bo := h.team("Ada"), h.team("Bo")
	for i := range 51 {
		h.answer(ada, 1, strings.Replace(strip(40), "0,0", fmt.Sprintf("0/%d,0", i+1), 1))
	}
	h.pose(ada, start+3*hour, strip(48))
	for path, own := range map[string]string{"/team/answers/1": "40/64", "/team/problems/2": "48/64"} {
		h.want(200, own, ada, path)
		h.want(200, `{"error":"Your team has not sent that."}`, bo, path)
		h.want(200, `{"error":"No team has this key.`, "", path)
	}
	for _, path := range []string{"/problem?id=2", "/problems/2", "/pictures/2"} {
		h.want(404, "No problem has that number", ada, path)
	}
	record := func(key, query string) teamRecord {
		return must[pageReply[teamRecord]](h, key, "/team.json"+query).Result
	}
	first, rest, other := record(ada, ""), record(ada, "?before=2"), record(bo, "")
	if len(first.Best) != 1 || len(first.Answers) != 50 || !first.HasMore || len(rest.Answers) != 1 || rest.HasMore {
		t.Errorf("Ada's are %+v and %+v", first, rest)
	}
	if len(other.Best)+len(other.Answers)+len(other.Problems) > 0 {
		t.Errorf("Bo's is %+v", other)
	}
}

func TestAPageKeepsToTheRateLimits(t *testing.T) {
	s := unlimited()
	s.Gap, s.Quota = 1, 2
	h := newHost(t, easyCorpus(t, "origami", 1), s)
	key := h.team("Ada")
	for _, c := range []struct {
		after int64
		want  string
	}{{0, "is valid"}, {400, `{"wait":600}`}, {599, `{"wait":1}`}, {1, "is valid"}, {5000, "used its 2 submissions"}} {
		h.clock.Add(c.after)
		h.want(200, c.want, key, "/submit", "problem_id", "1", "solution_spec", flat)
	}
}

func TestAStrayAddressLeadsBack(t *testing.T) {
	h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
	h.want(404, `href="./../standings"`, "", "/no/such")
	h.web.Client().CheckRedirect = func(r *http.Request, _ []*http.Request) error {
		if !strings.HasPrefix(r.URL.String(), h.web.URL+"/") {
			return fmt.Errorf("it leads to %s", r.URL)
		}
		return nil
	}
	h.want(200, "<h2>Standings", "", "/standings/?page=1")
	h.want(404, "There is no such page", "", "//contest.invalid/")
}
