//go:build unix

package main

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/shared"
)

// workspace has a corpus c, a round site, a benchmark res, and the problem p.txt with its key s.txt.
const workspace = `
stumper generate --level easy --count 2 --seed 1 --out c
stumper publish c --out site --solutions
stumper bench c --solver no=true --out res
stumper generate --level easy --count 2 --seed 1 --shard 0/2 --out shard0
stumper generate --level easy --count 2 --seed 1 --shard 1/2 --out shard1
cp site/problems/01.txt p.txt
cp site/solutions/01.txt s.txt`

// hazard is a command that could cost a user a file, after some setup.
type hazard struct {
	setup, command string
	// refusal is in its message, if it must refuse and change nothing. Otherwise it must
	// succeed, and leave every file alone that has "mine" in it.
	refusal string
}

const (
	isInput    = "is an input of this command"
	isPart     = "is part of the corpus"
	isChanged  = "has been changed since"
	isForeign  = "is not Stumper's"
	isOthers   = "holds other files"
	isInTheWay = "in the way"
	isLink     = "has a link or a folder in its way"
)

const (
	antsFiles = "printf '2 1\\n+ -' >w.world; echo Drop 0 >a.ant; echo Move 0 0 >b.ant; "
	tourney   = "stumper ants tournament a.ant b.ant --worlds . --rounds 5 --out t"
)

var hazards = []hazard{
	{"", "stump --against x=true --out c", "is not from stump or shrink"},
	{"mkdir d; echo mine >d/report.html", "stump --against x=true --out d", isOthers},
	{"", "shrink p.txt s.txt --against x=true --out .", isOthers},
	{"", "package --allow-guessable-seed c --out c/problems", isPart},
	{"mkdir d; echo mine >d/problem.yaml", "package --allow-guessable-seed c --out d", isOthers},
	{"", "package --allow-guessable-seed c --out c/solutions/p.zip", isPart},
	{"mkdir d; echo mine >d/puzzle.yaml", "example puzzle --out d", isInTheWay},
	{"", "solve p.txt --out p.txt", isInput},
	{"ln -s p.txt link.txt", "solve p.txt --out link.txt", isInput},
	{"ln p.txt hard.txt", "solve p.txt --out hard.txt", isInput},
	{"ln -s . here", "solve here/p.txt --out ./c/../p.txt", isInput},
	{"", "solve - --out p.txt <p.txt", isInput},
	{"", "solve p.txt --out $(ls c/solutions/* | head -1)", isPart},
	{"ln -s c/solutions keys", "solve p.txt --out keys/new.txt", isPart},
	{"ln -s c/problems/new.txt dangling", "solve p.txt --out dangling", isPart},
	{"", "solve p.txt --out c/index.jsonl", isPart},
	{"echo mine >c/notes.txt; echo old >a.txt", "solve p.txt --out a.txt", ""},

	{"echo mine >p.png", "render p.txt", isInTheWay},
	{"stumper render p.txt; echo mine >>p.png", "render p.txt", isInTheWay},
	{"stumper render p.txt", "render p.txt --solution s.txt", ""},
	{"cp s.txt s.svg", "render p.txt --solution s.svg --out s.svg", isInput},
	{"", "render c --out c/sheet.png", isPart},
	{"", "render $(ls c/problems/* | head -1) --out c/previews/a.gif", isPart},
	{
		"mkdir many; for i in $(seq 49); do cp p.txt many/$i.txt; done; echo mine >all-2.svg",
		"render many --out all.svg", isInTheWay,
	},
	{"cp s.txt s.svg", "export s.svg --out s.svg", isInput},
	{"", "export s.txt --out c/solutions/s.fold", isPart},
	{"cp s.txt s.fold", "export s.fold --folded --out ./s.fold", isInput},
	{"echo '##' >d.txt", "outline d.txt --out d.txt", isInput},
	{"", "outline --text L --out c/solutions/l.txt", isPart},
	{"mkdir d; echo mine >d/notes.txt", "studio d", isOthers},
	{"", "studio c/problems", isPart},
	{"", "contest init --allow-guessable-seed c --problems c", isInput},
	{"", "contest init --allow-guessable-seed c/problems/cup --problems c", isPart},
	{"mkdir d; echo mine >d/notes.txt", "contest init --allow-guessable-seed d --problems c", isOthers},
	{"stumper contest init --allow-guessable-seed d --problems c", "contest init --allow-guessable-seed d --problems c",
		"holds a contest already"},
	{"stumper contest init --allow-guessable-seed d --problems c", "solve p.txt --out d/contest.db",
		"part of the contest"},
	{"stumper contest init --allow-guessable-seed d --problems c; stumper contest team d A",
		"contest backup d --out d/contest.db", "part of"},
	{"stumper contest init --allow-guessable-seed d --problems c; stumper contest team d A",
		"contest backup d --out c/index.jsonl", isPart},
	{"mkdir d; echo mine >d/notes.txt", "play --server http://127.0.0.1:1 --out d", isOthers},
	{"", "play --server http://127.0.0.1:1 --allow-guessable-seed --set c --out c", isInput},
	{antsFiles + "cp w.world w.png", "ants run w.png a.ant a.ant --out w.png", isInput},
	{antsFiles + "echo '(function (main) (drop))' >a.scm", "ants compile a.scm --out a.scm", isInput},
	{antsFiles, "ants tournament a.ant b.ant --worlds . --out c", isOthers},
	{antsFiles + tourney + "; echo mine >>t/report.html", strings.TrimPrefix(tourney, "stumper "), isChanged},
	{antsFiles + tourney + "; echo mine >t/notes.txt", strings.TrimPrefix(tourney, "stumper "), ""},
	{"mkdir d; echo mine >d/01.world", "ants world --out d", isOthers},
	{"stumper ants world --seed 1 --out d; echo mine >>d/001.world", "ants world --seed 1 --count 2 --out d", isChanged},
	{"", "booklet c --out c/previews/all.pdf", isPart},
	{"ln -s c/index.jsonl all.pdf", "booklet c --out all.pdf", isPart},
	{"echo mine >t.csv", "fit t.csv c/problems --out t.csv", isInput},
	{"echo mine >t.csv", "fit t.csv site/problems --out site/problems/01.txt", isInput},

	{
		"mkdir res/answers/al; echo mine >res/answers/al/1.txt",
		"bench site --answers al=res/answers/al --out res --fresh", isInput,
	},
	{"mkdir res/answers/al; ln -s res/answers/al al", "bench c --answers al=al --out res", isInput},
	{"", "bench res/missed --out res --fresh", isInput},
	{"mkdir links; ln -s \"$PWD\"/res/missed/* links", "bench links --out res --fresh", isInput},
	{"mkdir -p d/answers; echo '{}' >d/bench.json; echo mine >d/results.csv", "bench c --out d --fresh", isOthers},
	{"echo mine >>res/results.csv", "bench c --solver no=true --out res", isChanged},
	{"echo mine >>$(ls res/answers/no/* | head -1)", "bench c --out res --fresh", isChanged},
	{"mkdir res/answers/stumper; cp c/problems/* res/answers/stumper", "bench c --out res", isForeign},
	{"mkdir d; ln -s ../../d res/answers/stumper", "bench c --out res", isLink},
	{"echo mine >res/answers/no/notes.txt; echo mine >res/missed/a.txt", "bench c --out res --fresh", ""},
	{
		"rm -r res/.stumper-files res/details res/feedback res/ranking.csv; echo mine >res/answers/no/notes.txt",
		"bench c --out res --fresh", "",
	},
	{"", "bench c --out c/rejected", isPart},
	{"", "bench c --out c", isInput},
	{"", "bench c --solver no=true --baseline res --out res --fresh", isInput},
	{"", "bench c --only-failed res --out res --fresh", isInput},
	{"", "bench c --answers-dir res/answers --out res --fresh", isInput},
	{"echo mine >>res/feedback/no.html", "bench c --solver no=true --out res", isChanged},
	{"echo mine >res/feedback/letter.txt; echo mine >res/details/no/a.js", "bench c --solver no=true --out res", ""},
	{"", "publish --allow-guessable-seed c --intro site/rules.txt --out site", isInput},

	{"echo mine >>site/rules.txt", "publish --allow-guessable-seed c --out site", isChanged},
	{"echo mine >>site/solutions/01.txt", "publish --allow-guessable-seed c --out site", isChanged},
	{"echo mine >site/pictures/logo.png; echo mine >site/solutions/writeup.md",
		"publish --allow-guessable-seed c --out site", ""},
	{"cd site; rm .stumper-files round.json rules.html; echo mine >pictures/logo.png",
		"publish --allow-guessable-seed c --out site", ""},
	{"cp -r c site/problems/round2", "publish --allow-guessable-seed site/problems/round2 --out site", isInput},
	{"mv site/views d; ln -s ../d site/views", "publish --allow-guessable-seed c --out site", isLink},
	{"", "publish --allow-guessable-seed c --out c/gallery", isPart},
	{"", "publish --allow-guessable-seed c --out res", isOthers},
	{"mkdir c/gallery; echo mine >c/gallery/index.html", "browse c", isOthers},
	{"stumper browse c; echo mine >>c/gallery/index.html", "browse c", isChanged},
	{"stumper browse c; echo mine >c/gallery/views/a.svg", "browse c", ""},

	{"echo mine >>c/sheet.png", "generate --level easy --count 3 --out c", isInTheWay},
	{"echo mine >c/corpus.json.partial; echo mine >c/previews/a.png", "generate --level easy --count 3 --out c", ""},
	{"mkdir d; echo '{\"mine\": 1}' >d/corpus.json", "generate --level easy --out d", isOthers},
	{"", "generate --level easy --out c/rejected", isPart},
	{"stumper pick c --top 1 --out d", "pick d c --out d", isInput},
	{"", "pick c --out c/solutions/best", isPart},
	{"", "merge shard0 shard1 --out shard0", isInput},
	{"ln -s shard1 d", "merge shard0 shard1 --out d", isInput},
}

func runScript(dir, script string) (string, error) {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), keyVariable+"=11-0")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// snapshot returns the content of every file beneath a folder.
func snapshot(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	contents := map[string][]byte{}
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		contents[path], _ = os.ReadFile(path) // a folder or a broken link has none
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestNoCommandCostsAFile(t *testing.T) {
	shared.SkipIfShort(t)
	pristine := t.TempDir()
	if out, err := runScript(pristine, workspace); err != nil {
		t.Fatal(err, out)
	}
	for _, h := range hazards {
		t.Run(h.command, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(pristine)); err != nil {
				t.Fatal(err)
			}
			if out, err := runScript(dir, h.setup); err != nil {
				t.Fatal(err, out)
			}
			before := snapshot(t, dir)
			out, err := runScript(dir, "stumper "+h.command)
			after := snapshot(t, dir)
			if mustRefuse := h.refusal != ""; mustRefuse != (err != nil) || !strings.Contains(out, h.refusal) {
				t.Fatalf("after %q, it ended with %v:\n%s", h.setup, err, out)
			}
			if h.refusal != "" && !maps.EqualFunc(before, after, bytes.Equal) {
				t.Error("it refused, but changed something")
			}
			for path, content := range before {
				if bytes.Contains(content, []byte("mine\n")) && !bytes.Equal(content, after[path]) {
					t.Errorf("%s was lost", path)
				}
			}
		})
	}
}

func TestEveryWritingCommandHasItsHazards(t *testing.T) {
	for name, command := range everyCommand(newApp()) {
		isTried := slices.ContainsFunc(hazards, func(h hazard) bool { return strings.HasPrefix(h.command, name+" ") })
		if takesValue(command, "out") && !isTried {
			t.Errorf("no hazard tries %s", name)
		}
	}
}
