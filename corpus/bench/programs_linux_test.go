package bench_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/docs/examples"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
)

// classOf writes some files, beside a set of one problem whose answer is 0 0 0 0.
func classOf(t testing.TB, contents map[string]string) bench.Options {
	if !runner.CanConfineStrictly() {
		t.Skip("this system has no Landlock")
	}
	dir := t.TempDir()
	contents["../set/one.txt"] = "1 1\n0 0\n"
	for path, content := range contents {
		content = strings.ReplaceAll(content, "@", dir)
		if err := files.Write(filepath.Join(dir, "class", path), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	k, _ := kind.LookupJudging("box", nil)
	return bench.Options{
		Dir: filepath.Join(dir, "set"), Kind: k, ProgramsDir: filepath.Join(dir, "class"), Out: filepath.Join(dir, "marks"),
		Timeout: time.Minute, Jobs: 2, Memory: 256 << 20,
	}
}

// mark wants each entrant to be exact, or to have a reason with some words.
func mark(t *testing.T, o bench.Options, want map[string]string) *bench.Report {
	t.Helper()
	r, err := bench.Run(t.Context(), o)
	if err != nil || len(r.Standings) != len(want) {
		t.Fatalf("got %+v, %v", r, err)
	}
	for _, s := range r.Standings {
		if words := want[s.Solver]; (s.Exact == s.Runs) != (words == "") || !strings.Contains(s.Reason, words) {
			t.Errorf("%s has %d of %d exact, with %q and not %q", s.Solver, s.Exact, s.Runs, s.Reason, words)
		}
	}
	return r
}

const rightScript = "#!/bin/sh\necho 0 0 0 0\n"

func TestEachLanguageIsBuiltAndRun(t *testing.T) {
	shared.SkipIfShort(t)
	contents, want := map[string]string{}, map[string]string{}
	for _, p := range []struct{ tool, path, source, reason string }{
		{"sh", "crlf/archive/run", "#!/bin/sh\r\necho 0 0 0 0\r\n", ""},
		{"sh", "=none/notes.txt", "", "there is only notes.txt"},
		{"python3", "py/main.py", examples.Files()["box.py"], ""},
		{"python3", "badpy/main.py", "print(", "was never closed, at main.py:1"},
		{"cc", "c/main.c", "#include <stdio.h>\nint main() { puts(\"0 0 0 0\"); }", ""},
		{"cc", "badc/main.c", "int main() { return x; }", "does not compile: ./main.c:1"},
		{"cc", "thiefc/main.c", "#include \"@/class/c/main.c\"", "does not compile"},
		{"c++", "cpp/main.cpp", "#include <cstdio>\nint main() { std::puts(\"0 0 0 0\"); }", ""},
		{"go", "go/main.go", "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"0 0 0 0\") }", ""},
		{"javac", "java/main.java", "public class Main { public static void main(String[] a) {\n" +
			"System.out.println(\"0 0 0 0\"); } }", ""},
	} {
		if _, err := exec.LookPath(p.tool); err == nil {
			contents[p.path], want[strings.Split(p.path, "/")[0]] = p.source, p.reason
		}
	}
	o := classOf(t, contents)
	mark(t, o, want)
	if ranking, _ := os.ReadFile(filepath.Join(o.Out, "ranking.csv")); !strings.Contains(string(ranking), ",'=none,") {
		t.Errorf("the ranking is %s", ranking)
	}
}

// unruly has programs that must not stop a class from being marked. Each ends by itself, should the watch fail.
var unruly = map[string][2]string{
	"forks":  {"for i in $(seq 400); do setsid sleep 20 & done; wait", "more than 256 processes"},
	"floods": {"yes | head -c 100000000", "MiB"},
	"hoards": {"x=$(head -c 400000000 /dev/zero | tr '\\0' x); sleep 20", "over the cap"},
	"fills":  {"dd if=/dev/zero of=big bs=1 count=1 seek=600M; sleep 20", "wrote more than"},
}

func TestUnrulyProgramsAreStoppedAndChangedOnesRunAgain(t *testing.T) {
	shared.SkipIfShort(t)
	contents, want := map[string]string{"ada/run": rightScript, "bo/run": "#!/bin/sh\nexit 3\n"},
		map[string]string{"ada": "", "bo": "status 3"}
	for name, program := range unruly {
		contents[name+"/run"], want[name] = "#!/bin/sh\n"+program[0]+"\n", program[1]
	}
	o := classOf(t, contents)
	mark(t, o, want)
	if err := files.Write(filepath.Join(o.ProgramsDir, "bo/run"), []byte(rightScript)); err != nil {
		t.Fatal(err)
	}
	want["bo"] = ""
	if r := mark(t, o, want); r.Reused != len(want)-1 {
		t.Errorf("%d results were reused", r.Reused)
	}
}

func TestChallengesAreCheckedAndRunOnTheOthers(t *testing.T) {
	o := classOf(t, map[string]string{
		"ada/run": rightScript, "ada/challenge.txt": "2 1\n0 0\n0 0\n", "ada/challenge.answer.txt": "0 0 0 0\n1 0 1 0\n",
		"bo/run": rightScript, "bo/challenge.txt": "1 1\n0 0\n", "bo/challenge2.txt": "1 1\n0 0\n0 0\n",
		"cy/run": rightScript, "cy/challenge.txt": "2 2\n0 0\n", "cy/challenge.sol": "0 0 5 5\n",
	})
	o.Dir, o.Challenges = o.ProgramsDir, true
	r, err := bench.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	var runs, printed strings.Builder
	for _, x := range r.Results {
		fmt.Fprintf(&runs, "%s %s %s; ", x.Problem, x.Solver, x.Verdict)
	}
	if want := "ada-challenge bo partial; ada-challenge cy partial; bo-challenge ada exact; bo-challenge cy exact; " +
		""; runs.String() != want {
		t.Errorf("the runs are %s", &runs)
	}
	_ = r.WriteText(&printed)
	for _, words := range []string{"challenge2.txt of bo was left out: no exact",
		"of cy was left out: the key is not valid", "stumped"} {
		if !strings.Contains(printed.String(), words) || strings.Contains(printed.String(), "Incomplete") {
			t.Errorf("%q is not in %s", words, &printed)
		}
	}
}

// BenchmarkClass marks 100 programs on three problems. Of them, 5 loop and 20 are unruly in other ways.
func BenchmarkClass(b *testing.B) {
	contents := map[string]string{"../set/two.txt": "2 1\n0 0\n", "../set/three.txt": "3 1\n0 0\n"}
	for i := range 5 {
		contents[fmt.Sprintf("loops%d/run", i)] = "#!/bin/sh\nwhile :; do :; done\n"
		for name, program := range unruly {
			contents[fmt.Sprintf("%s%d/run", name, i)] = "#!/bin/sh\n" + program[0] + "\n"
		}
	}
	for i := range 75 {
		contents[fmt.Sprintf("student%d/main.py", i)] = examples.Files()["box.py"]
	}
	o := classOf(b, contents)
	o.Timeout, o.Fresh = time.Second, true
	for b.Loop() {
		if r, err := bench.Run(b.Context(), o); err != nil || len(r.Results) != 300 || r.Standings[74].Exact != 3 {
			b.Fatal(err)
		}
	}
}
