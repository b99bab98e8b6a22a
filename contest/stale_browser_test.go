//go:build browser

package contest

import (
	"fmt"
	"testing"

	"github.com/stumper/stumper/internal/web/webtest"
)

func signInAs(b webtest.Browser, key string) {
	b.Value(fmt.Sprintf(`(byId("key").value = %q, signIn(), 0)`, key))
	b.Want(`byId("signed-in").hidden`, "false")
}

func (h *host) setProblems() (count, replaced int) {
	const query = `SELECT count(*), coalesce(sum(replaced), 0) FROM problems WHERE owner != ?`
	if err := h.db.QueryRow(query, organiser).Scan(&count, &replaced); err != nil {
		h.t.Fatal(err)
	}
	return count, replaced
}

func TestTwoTabsReplaceNothingInSilenceInABrowser(t *testing.T) {
	webtest.InBoth(t, func(t *testing.T, open func(string) webtest.Browser) {
		h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
		key := h.team("Ada")
		first := open(h.web.URL + "/set")
		signInAs(first, key)
		paste(first, "solution", strip(40))
		second := first.NewTab(h.web.URL + "/set")
		paste(second, "solution", strip(41))
		second.Value(fmt.Sprintf(`byId("key").value = %q`, key))
		handIn(first, "It will be published as problem 2")

		handIn(second, "Nothing was changed")
		second.Want(`[byId("time").selectedIndex, byId("solution").value !== ""]`, "1,true")
		handIn(second, "It will be published as problem 3")
		if count, replaced := h.setProblems(); count != 2 || replaced != 0 {
			t.Errorf("%d problems were set, and %d replaced", count, replaced)
		}

		second.WantIn("#set", "Problem 3")
		second.Choose("time", second.Value(`byId("time")[0].value`))
		paste(second, "solution", strip(42))
		handIn(second, "It will be published as problem 4")
		if _, replaced := h.setProblems(); replaced != 1 {
			t.Errorf("%d problems were replaced by choice", replaced)
		}
	})
}

// loseNextReply lets the next request that posts reach the server, and then fails it.
func loseNextReply(b webtest.Browser) {
	b.Value(`(real => window.fetch = async (path, options) => {
		const reply = await real(path, options);
		if (options?.method !== "POST") return reply;
		window.fetch = real;
		throw new Error("lost");
	})(fetch.bind(window))`)
}

func TestARetryAfterALostReplyChangesNothingInABrowser(t *testing.T) {
	webtest.InBoth(t, func(t *testing.T, open func(string) webtest.Browser) {
		h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
		b := open(h.web.URL + "/set")
		signInAs(b, h.team("Ada"))
		paste(b, "solution", strip(40))
		loseNextReply(b)
		handIn(b, "No reply came")
		b.WantIn("#set", "Problem 2")
		handIn(b, "has set this already, as problem 2")

		b.Go(h.web.URL + "/problem?id=1")
		b.Want(`byId("signed-in").hidden`, "false")
		paste(b, "answer", flat)
		loseNextReply(b)
		handIn(b, "No reply came")
		handIn(b, "is valid")
		if count, _ := h.setProblems(); count != 1 || h.answerCount() != 1 {
			t.Errorf("%d problems and %d answers were kept", count, h.answerCount())
		}
	})
}

func TestSigningOutLeavesNothingInABrowser(t *testing.T) {
	webtest.InBoth(t, func(t *testing.T, open func(string) webtest.Browser) {
		h := newHost(t, easyCorpus(t, "origami", 1), unlimited())
		b := open(h.web.URL + "/set")
		signInAs(b, h.team("Ada"))
		typeInto(b, "#solution", "secret")
		b.Click(`nav a[href="submit"]`)
		b.Want(`location.pathname.endsWith("/submit") && document.readyState`, "complete")
		typeInto(b, "#answer", "secret")
		b.Click(`nav a[href="team"]`)
		b.Want(`location.pathname.endsWith("/team") && document.readyState`, "complete")
		b.WantIn("#team-name", "Ada")
		b.Click("#sign-out")
		b.Want(`byId("sign-in").hidden`, "false")
		for _, field := range []string{"answer", "solution"} {
			b.Back()
			b.Want(fmt.Sprintf(`[byId(%q).value, byId("sign-in").hidden, Object.keys(sessionStorage)]`, field),
				",false,visit")
		}
	})
}

func TestAPageFollowsTheRevealAndShowsASettersPointsInABrowser(t *testing.T) {
	s := unlimited()
	s.Freeze = start + 6*hour
	h := newHost(t, easyCorpus(t, "origami", 1), s)
	key := h.team("Ada")
	h.pose(key, start+3*hour, strip(40))
	h.goTo((start + 5*hour).instant())
	b := webtest.Open(t, h.web.URL+"/problem?id=2", webtest.Desk)
	signInAs(b, key)
	b.WantIn("#own-problem", "own problem")
	b.Want(`byId("form").checkVisibility()`, "false")
	b.Go(h.web.URL + "/team")
	b.WantIn("#totals", "its own problems earn 100.00 more")

	h.goTo(s.End.instant())
	b.Go(h.web.URL + "/standings")
	b.WantIn("h2", "Frozen standings")
	h.site = newSite(h.server, true)
	b.WantIn("h2", "Final standings")
}
