//go:build browser

package contest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/stumper/stumper/internal/web/webtest"
)

func typeInto(b webtest.Browser, selector, keys string) {
	b.Click(selector)
	b.Press(keys)
}

// paste puts a text into a field at once.
func paste(b webtest.Browser, id, text string) {
	b.Value(fmt.Sprintf(`(byId(%q).value = %q, byId(%[1]q).oninput())`, id, text))
}

// handIn clicks when the page has stopped scrolling to the last verdict.
func handIn(b webtest.Browser, verdict string) {
	b.Value(`byId("send").focus({preventScroll: true})`)
	b.Value(`byId("send").click()`)
	b.WantIn("#verdict", verdict)
	b.Want(`byId("send").disabled`, "false")
}

// lookAgain is what a page does when its tab comes to the front, and otherwise every few seconds.
func lookAgain(b webtest.Browser) { b.Value(`dispatchEvent(new Event("visibilitychange"))`) }

func (h *host) answerCount() (n int) {
	if err := h.db.QueryRow(`SELECT count(*) FROM answers`).Scan(&n); err != nil {
		h.t.Fatal(err)
	}
	return n
}

// tour takes a team through every page.
func tour(t *testing.T, open func(address string) webtest.Browser) {
	problems := easyCorpus(t, "origami", 2)
	h := newHost(t, problems, unlimited())
	key := h.team("<b>Ada")
	b := open(h.web.URL)
	b.Want(`document.querySelector(".card img").naturalWidth > 0`, "true")
	b.WantToFit()
	b.Click(`[data-problem="2"] img`)
	b.WantIn("h2", "Problem 2")
	b.WantIn("#text", ",")
	typeInto(b, "#key", "“"+key+"” ")
	typeInto(b, "#answer", flat)
	b.Reload()
	typeInto(b, "#key", "“"+key+"” ")
	b.Click("#send")
	b.WantIn("#verdict.partial", "problem 2 is valid, but not exact")
	b.WantIn("#verdict", " of 100 points")
	b.Want(`document.querySelector("#picture img")?.naturalWidth > 0`, "true")
	b.Want(`document.querySelector("#picture img").getBoundingClientRect().bottom < innerHeight`, "true")
	b.WantToFit()
	paste(b, "answer", keyOf(t, problems, 2))
	handIn(b, "Your answer to problem 2 is exact. It earns 100 points.")

	b.Go(h.web.URL + "/team")
	b.WantTexts("#team-name, #totals, #solved a",
		"<b>Ada,Your team has solved 1 problem. Its answers earn 100.00 points.,Problem 2")
	b.Want(`document.querySelectorAll("#answers details").length`, "2")
	b.Click("#answers details:last-child span")
	b.WantIn("#answers details:last-child pre", "0,1")
	b.WantToFit()

	b.Go(h.web.URL + "/set")
	b.WantIn("#team-name", "Ada")
	paste(b, "solution", strip(40))
	handIn(b, "It will be published as problem 3 at ")
	b.WantIn("#set", "Problem 3 · pending until")
	b.Want(`[byId("time").selectedIndex, byId("time")[0].text.endsWith("replaces problem 3")]`, "1,true")
	b.Click("#set summary")
	b.WantIn("#set pre", "40/64")
	b.WantToFit()

	h.goTo((start + hour).instant())
	b.Go(h.web.URL + "/standings/")
	b.WantTexts("tr.own th", "1. <b>Ada")
	b.WantToFit()
	for _, page := range []string{"/submit", "/rules", "/"} {
		b.Go(h.web.URL + page)
		b.Want(`/\d\d:\d\d:\d\d UTC/.test(document.body.innerText)`, "false")
		b.WantToFit()
	}
	b.WantIn(`[data-problem="2"] .own`, "Yours: exact, 100 points")
}

func TestATeamUsesEveryPageInABrowser(t *testing.T) {
	tour(t, func(address string) webtest.Browser { return webtest.Open(t, address, webtest.Phone) })
}

func TestATeamUsesEveryPageInFirefox(t *testing.T) {
	tour(t, func(address string) webtest.Browser { return webtest.OpenInFirefox(t, address, webtest.Phone) })
}

func TestVerdictsArePlainInABrowser(t *testing.T) {
	problems := easyCorpus(t, "origami", 1)
	h := newHost(t, problems, unlimited())
	key := h.team("Ada")
	b := webtest.Open(t, h.web.URL+"/submit#1", webtest.Desk)
	handIn(b, "Give your team's key first")
	for typed, want := range map[string]string{"Ada": "That is not a key", "12" + key[2:]: "No team has this key"} {
		b.Value(fmt.Sprintf(`byId("key").value = %q`, typed))
		handIn(b, want)
	}
	b.Value(fmt.Sprintf(`byId("key").value = %q`, strings.ToUpper(key)))
	handIn(b, "The answer is empty")
	b.Want(`byId("verdict").className`, "refused")

	file := filepath.Join(t.TempDir(), "answer.txt")
	for _, c := range []struct{ content, verdict string }{
		{keyOf(t, problems, 1), "is exact"},
		{"\ufeff" + flat, "Your best answer to this problem still counts: exact."},
		{"4 0,0", "Not valid: "},
	} {
		if err := os.WriteFile(file, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		b.Do(chromedp.SetUploadFiles(chromedp.CSS("#answer-file"), []string{file}))
		b.WantIn("#verdict", "Read answer.txt")
		b.Want(`byId("answer-file").value`, "")
		handIn(b, c.verdict)
	}
	b.Value(`byId("problem").value = 7`)
	handIn(b, "No problem has that number")
}

func TestAPageWaitsItsTurnInABrowser(t *testing.T) {
	s := unlimited()
	s.Gap = 0.2
	h := newHost(t, easyCorpus(t, "origami", 1), s)
	key := h.team("Ada")
	b := webtest.Open(t, h.web.URL+"/problem?id=1", webtest.Desk)
	typeInto(b, "#key", key+"\r")
	b.WantIn("#team-name", "Ada")
	paste(b, "answer", flat)
	h.want(200, "", key, "/api/hello")
	b.DoubleClick(b.MiddleOf("#send"))
	b.WantIn("#verdict", "for your team's turn")
	h.clock.Add(200)
	h.want(429, "", key, "/api/hello") // the turn is the page's
	b.WantIn("#verdict", "is valid")
	handIn(b, "is valid")
	if n := h.answerCount(); n != 1 {
		t.Errorf("%d answers were kept", n)
	}
}

func TestAnOpenPageFollowsTheContestInABrowser(t *testing.T) {
	s := unlimited()
	s.Freeze = start + 3*hour
	problems := easyCorpus(t, "origami", 1)
	h := newHost(t, problems, s)
	ada, bo := h.team("Antidisestablishmentarianism"), h.team("Bo")
	h.answer(ada, 1, keyOf(t, problems, 1))
	b := webtest.Open(t, h.web.URL+"/rules", webtest.Phone)
	webtest.Call(b, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	b.Go(h.web.URL + "/standings")
	b.Want(`/ends at Aug 5, 6:00\sPM GMT\+9, in (9\sh|8\sh\s59)/.test(byId("status").textContent)`, "true")
	b.Click("#show")
	b.Want(`location.search`, "?at=")
	at := func(hours Unix) {
		h.goTo((start + hours*hour).instant())
		lookAgain(b)
	}
	at(1)
	b.WantTexts("h2:first-of-type, tbody td:nth-child(2)", "Standings,100.00,0.00")
	b.Want(`document.querySelector("tbody bdi").getClientRects().length`, "1")
	b.WantToFit()

	b.Go(fmt.Sprint(h.web.URL, "/standings?at=", int64(start+hour)))
	at(2)
	b.WantIn("#old", "there are later ones")
	b.Click("#old a")
	b.Want(`location.search`, "")
	at(3)
	b.WantIn("#frozen", "Later answers count")
	b.WantIn("h2", "Frozen standings")
	h.answer(bo, 1, flat)

	b.Go(h.web.URL + "/problem?id=1")
	paste(b, "answer", "half typed")
	at(4)
	b.Want(`shownStatus().snapshot`, fmt.Sprint(int64(start+4*hour)))
	b.WantTexts("#facts", "1 exact, 0 partial")
	b.Want(`byId("answer").value`, "half typed")
	at(9)
	b.WantIn("#frozen", "They are not final")
	b.Want(`byId("form").hidden`, "true")

	h.web.Close()
	lookAgain(b)
	b.WantIn("#stale", "this page may be old")
	b.Forgive("ERR_CONNECTION_REFUSED")
}
