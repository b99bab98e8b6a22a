package runner

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// language says how to build and run a program.
type language struct {
	extensions []string
	// main matches a source at which a program can start. If it is nil, any can.
	main *regexp.Regexp
	// tool is what the user has to install.
	tool string
	// cacheVariable, if set, names a folder that all builds share. No program can reach it when it runs.
	cacheVariable string
	plan          func(b *build) buildPlan
}

// build is a program that is about to be built. A language may change its sources to suit the tool.
type build struct {
	sources []sourceFile
	main    entryPoint
	// tool is a word for the shell.
	tool   string
	memory int64
}

// buildPlan has two lines for the shell, and the folder in which both run. compile may be empty.
type buildPlan struct{ dir, compile, run string }

var (
	cMain  = regexp.MustCompile(`\bmain\s*\(`)
	script = &language{plan: planScript}

	languages = []*language{
		{extensions: []string{".py"}, tool: "python3", plan: planPython},
		{extensions: []string{".c"}, main: cMain, tool: "cc", plan: planC("-O2 -x c", "-lm")},
		{extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, main: cMain, tool: "c++",
			plan: planC("-O2 -std=gnu++20 -x c++", "")},
		{extensions: []string{".go"}, main: regexp.MustCompile(`\bfunc main\(`), tool: "go", cacheVariable: "GOCACHE",
			plan: planGo},
		{extensions: []string{".java"}, main: regexp.MustCompile(`\bvoid\s+main\s*\(`), tool: "javac", plan: planJava},
	}
)

func languageOf(f sourceFile) *language {
	for _, l := range languages {
		if slices.Contains(l.extensions, f.extension()) {
			return l
		}
	}
	return nil
}

// rewriteMain changes the main file's path and content.
func (b *build) rewriteMain(f sourceFile) {
	b.sources[slices.IndexFunc(b.sources, func(old sourceFile) bool { return old.path == b.main.path })] = f
	b.main.sourceFile = f
}

// word returns a file's path from the main file's folder, for the shell.
func (b *build) word(file string) string {
	up := strings.Repeat("../", b.main.depth())
	if within, isWithin := strings.CutPrefix(file, b.main.dir()+"/"); isWithin {
		file, up = within, ""
	}
	return text.ShellWord("./" + up + file)
}

// helpers lists the sources of the main file's language that are no tests and have no main of their own.
func (b *build) helpers() (words []string) {
	l := b.main.language
	for _, f := range b.sources {
		if slices.Contains(l.extensions, f.extension()) && !testPath.MatchString(f.path) && f.path != b.main.path &&
			!l.main.Match(withoutComments(f.content)) {
			words = append(words, b.word(f.path))
		}
	}
	return words
}

// withFallback tries a line with the helpers and then, as the main file may include them, one without. The
// errors are those of the first.
func (b *build) withFallback(line func(inputs string) string) string {
	main, helpers := b.word(b.main.path), b.helpers()
	if helpers == nil {
		return line(main)
	}
	return line(main+" "+strings.Join(helpers, " ")) + " || " + line(main) + " 2>/dev/null"
}

// planScript mends what an editor on Windows does to a first line, which the system would take as part of a name.
func planScript(b *build) buildPlan {
	content := bytes.TrimPrefix(b.main.content, byteOrderMark)
	if isText := !bytes.ContainsRune(content, 0); isText {
		b.rewriteMain(sourceFile{b.main.path, bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))})
	}
	return buildPlan{dir: b.main.dir(), run: b.word(b.main.path)}
}

// planPython also lets a program in src/ import src.tiles.
func planPython(b *build) buildPlan {
	main, root := b.word(b.main.path), b.word("")
	return buildPlan{b.main.dir(), b.tool + " -m py_compile " + main, "PYTHONPATH=" + root + " " + b.tool + " -B " + main}
}

func planC(flags, libraries string) func(*build) buildPlan {
	return func(b *build) buildPlan {
		var includes []string
		for _, f := range b.sources {
			if f.extension() == ".h" || f.extension() == ".hpp" {
				includes = append(includes, "-I"+b.word(f.dir()+"/"))
			}
		}
		command := strings.Join(slices.Concat([]string{b.tool, flags, "-pthread"}, slices.Compact(includes)), " ")
		compile := b.withFallback(func(inputs string) string {
			return command + " -o " + builtName + " " + inputs + " " + libraries
		})
		return buildPlan{b.main.dir(), compile, "./" + builtName}
	}
}

// builtName is one that no folder of a hand-in is likely to have.
const builtName = "program.bin"

func planGo(b *build) buildPlan {
	const settings = "export CGO_ENABLED=0 GOPROXY=off GOTOOLCHAIN=local GOFLAGS=-buildvcs=false GOMAXPROCS=4; "
	command := b.tool + " build -o " + builtName + " "
	compile := command + ". || " + command + b.word(b.main.path) + " 2>/dev/null"
	if !slices.ContainsFunc(b.sources, func(f sourceFile) bool { return path.Base(f.path) == "go.mod" }) {
		compile = b.tool + " mod init program 2>/dev/null; " + compile
	}
	return buildPlan{b.main.dir(), settings + compile, "./" + builtName}
}

var (
	javaPackage = regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)\s*;`)
	// javaToken matches a brace, main, or the start of a type with its modifiers and its name.
	javaToken = regexp.MustCompile(`[{}]|\bvoid\s+main\s*\(|` +
		`((?:\w+\s+)*)\b(?:class|enum|interface|record)\s+([\pL_$][\pL\d_$]*)`)
)

// javaClasses returns the class that has main, as java names it, and the public class of the file, if any.
func javaClasses(source []byte) (main, public string) {
	var open []string // a name for each open brace, which is empty unless that is a type's
	next := ""
	for _, token := range javaToken.FindAllSubmatch(source, -1) {
		switch word := string(token[0]); {
		case word == "{":
			open, next = append(open, next), ""
		case word == "}":
			open = open[:max(len(open)-1, 0)]
		case token[2] != nil:
			next = string(token[2])
			if len(open) == 0 && slices.Contains(strings.Fields(string(token[1])), "public") {
				public = next
			}
		case main == "" || len(open) == 1 && open[0] == public:
			main = strings.Join(open, "$")
		}
	}
	return main, public
}

// planJava names the file after its public class, as the compiler demands.
func planJava(b *build) buildPlan {
	content := bytes.TrimPrefix(b.main.content, byteOrderMark)
	bare := withoutComments(content)
	class, public := javaClasses(bare)
	if public == "" {
		public, _, _ = strings.Cut(class, "$")
	}
	if class == "" { // a later Java allows a main outside any class
		class, public = "Main", "Main"
	}
	b.rewriteMain(sourceFile{path.Join(b.main.dir(), public+".java"), content})
	if match := javaPackage.FindSubmatch(bare); match != nil {
		class = string(match[1]) + "." + class
	}
	compile := b.withFallback(func(inputs string) string {
		return b.tool + " -J-XX:-UsePerfData -encoding UTF-8 -sourcepath . -d classes.bin " + inputs
	})
	// Left alone, Java sizes its heap by the machine, and collects too late for the cap.
	java := strings.Replace(b.tool, "bin/javac", "bin/java", 1)
	run := fmt.Sprintf(`%s -XX:+UseSerialGC -XX:-UsePerfData -Djava.io.tmpdir="$TMPDIR" `+
		`-Xss64m -Xmx%dm -cp classes.bin:. %s`,
		java, max(b.memory>>20*3/4, 32), text.ShellWord(class))
	return buildPlan{b.main.dir(), compile, run}
}
