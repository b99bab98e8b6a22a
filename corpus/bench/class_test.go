package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
)

// handIn writes the first lines of each key under its number in a blind round.
func handIn(t *testing.T, c *corpus.Corpus, folder string, share float64) {
	t.Helper()
	byID := slices.SortedFunc(slices.Values(c.Entries), func(a, b corpus.Entry) int {
		return strings.Compare(string(a.ID), string(b.ID))
	})
	for _, e := range byID {
		_, key, err := c.Read(kindOf(c), e)
		if err != nil {
			t.Fatal(err)
		}
		lines := slices.Collect(strings.Lines(key))
		answer := "# by " + filepath.Base(folder) + "\n" + strings.Join(lines[:int(share*float64(len(lines)))], "")
		if err := files.Write(filepath.Join(folder, string(e.ID)+".TXT"), []byte(answer)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAClassWithNoExactAnswerIsRankedAndGetsItsOwnFeedback(t *testing.T) {
	made, err := generate.Run(t.Context(), generate.Options{
		Dir: t.TempDir(), Kind: "box", Count: 5, Seed: "1", Settings: corpus.Settings{Level: kind.Easy},
	})
	if err != nil {
		t.Fatal(err)
	}
	class, out := t.TempDir(), t.TempDir()
	handIn(t, made.Corpus, filepath.Join(class, "anselm"), 0.4)
	handIn(t, made.Corpus, filepath.Join(class, "brunhild", "unzipped"), 0.9)
	handIn(t, made.Corpus, filepath.Join(class, "__MACOSX"), 0)
	report, err := bench.Run(t.Context(), bench.Options{Dir: made.Corpus.Dir, AnswersDir: class, Out: out})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range report.Standings {
		got = append(got, fmt.Sprint(s.Place, " ", s.Solver, " ", s.Partial))
	}
	if !slices.Equal(got, []string{"1 brunhild 5", "2 anselm 5"}) {
		t.Errorf("the standings are %q", got)
	}
	page, err := os.ReadFile(filepath.Join(out, "feedback", "anselm.html"))
	if err != nil || !strings.Contains(string(page), "# by anselm") {
		t.Fatalf("the feedback lacks the answers: %v", err)
	}
	for _, secret := range []string{"brunhild", "unzipped", class, made.Corpus.Dir, ">best<"} {
		if strings.Contains(string(page), secret) {
			t.Errorf("the feedback tells of %s", secret)
		}
	}
}

func kindOf(c *corpus.Corpus) kind.Handle {
	k, _ := kind.LookupJudging(c.KindAndOptions()) // without one, what is done with it fails
	return k
}
