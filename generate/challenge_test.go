package generate

import (
	"slices"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

func mustAttack(t *testing.T, c *corpus.Corpus) []Fall {
	t.Helper()
	k, err := kind.LookupJudging(c.KindAndOptions())
	if err != nil {
		t.Fatal(err)
	}
	falls, err := Attack(t.Context(), c, k, Challenge{Jobs: 3})
	if err != nil {
		t.Fatal(err)
	}
	return falls
}

func TestJobsAttackAndRegradeAsTheGeneratorGrades(t *testing.T) {
	o := Options{Dir: t.TempDir(), Kind: "tetromino", Count: 6, Seed: "1", Settings: corpus.Settings{Level: kind.Mixed}}
	c := mustRun(t.Context(), t, o).Corpus
	if falls := mustAttack(t, c); falls != nil {
		t.Errorf("fresh puzzles fell: %v", falls)
	}
	picked, err := Pick(t.Context(), Selection{Sources: []string{o.Dir}, Regrade: true}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	sameGrade := func(a, b corpus.Entry) bool { return a.Level == b.Level && a.Solver == b.Solver }
	if !slices.EqualFunc(c.Entries, picked.Corpus.Entries, sameGrade) {
		t.Errorf("generated as %v, and regraded as %v", c.Entries, picked.Corpus.Entries)
	}

	// The slots are easy, medium and hard in turn. Each of the first two now claims a level more.
	c.Entries[0].Level, c.Entries[1].Level = kind.Medium, kind.Hard
	falls := mustAttack(t, c)
	if len(falls) != 2 || falls[0].Slot != 0 || falls[1].Slot != 1 {
		t.Errorf("got the falls %v, want those of slots 0 and 1", falls)
	}
}

func TestOrigamiFacesEachAttackAlone(t *testing.T) {
	k, err := all.Named("origami", nil)
	if err != nil {
		t.Fatal(err)
	}
	ladder := k.LadderFor(kind.Brief{})
	a := attacker{ladder: ladder, attacks: k.Describe().Attacks}
	for _, attack := range []kind.Strategy{"skeleton", "spread"} {
		atThreshold := func(run trial) bool { return run.only == attack && run.limit >= ladder.Hard }
		if !slices.ContainsFunc(a.warmUp(ladder.Hard), atThreshold) {
			t.Errorf("%s never gets the hard threshold to itself", attack)
		}
	}
}
