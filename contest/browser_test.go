//go:build browser

package contest

import (
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/web/webtest"
)

func TestATeamHandsInInABrowser(t *testing.T) {
	for _, width := range []int64{webtest.Phone, webtest.Desk} {
		h := newHost(t, easyCorpus(t, "origami", 2), unlimited())
		key := h.team("<b>Ada")
		b := webtest.Open(t, h.web.URL, width)
		b.Want(`document.querySelector(".card img").naturalWidth > 0`, "true")
		b.WantToFit()
		b.Click(`a[href="submit#2"]`)
		b.Want(`document.querySelector("#problem").value`, "2")
		b.Click("#key")
		b.Press(key)
		b.Click("#answer")
		b.Press(strings.TrimSuffix(flat, ",1"))
		b.Click("#send")
		b.Want(`byId("verdict").textContent.startsWith("Invalid solution spec")`, "true")
		b.Value(`byId("answer").focus()`)
		b.Press(",1")
		b.Click("#send")
		b.Want(`byId("verdict").textContent.includes("problem 2, and not exact")`, "true")
		b.Want(`document.querySelector("#picture img")?.naturalWidth > 0`, "true")
		b.WantToFit()

		h.goTo((start + hour).instant())
		b.Go(h.web.URL + "/standings")
		b.WantTexts("tbody th", "1. <b>Ada")
		b.WantToFit()
	}
}
