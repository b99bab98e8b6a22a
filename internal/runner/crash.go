package runner

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/stumper/stumper/internal/text"
)

// Crash is what a program's standard error says of its end.
type Crash struct {
	// Error is one line, such as "IndexError: list index out of range".
	Error string
	// Place is a file and a line of the program's own, with the function if that is told. It may be empty.
	Place string
}

func (c Crash) String() string {
	if c.Place == "" {
		return c.Error
	}
	return c.Error + ", at " + c.Place
}

// traceFormat is how one runtime reports a crash.
type traceFormat struct {
	// report matches the report from its start, with the group "error". frame matches a place in it, with the
	// groups "file", "line" and perhaps "function".
	report, frame *regexp.Regexp
	// isInnermostLast says that the frames run from the outermost call, and come before the error.
	isInnermostLast bool
}

var traceFormats = sync.OnceValue(func() []traceFormat {
	format := func(report, frame string) traceFormat {
		return traceFormat{report: regexp.MustCompile("(?m)" + report), frame: regexp.MustCompile("(?m)" + frame)}
	}
	const cPlace = `(?P<file>[^\s:]+):(?P<line>\d+)`
	python := format(`^(?:Traceback \(most recent call last\):|  File ".*", line \d+)\n`+
		`(?:[ \t].*\n)*(?P<error>[\w.]+(?::.*)?)$`,
		`^\s*File "(?P<file>.*)", line (?P<line>\d+)(?:, in (?P<function>\w+))?`)
	python.isInnermostLast = true
	return []traceFormat{
		// The sanitizers of C, C++ and Rust.
		format(`^==\d+==\s*ERROR: (?P<error>\w+Sanitizer: \S+)(?s:.*)`, `^\s*#\d+ \S+ in (?P<function>[\w:~]+).* `+cPlace),
		python,
		// Go.
		format(`^(?P<error>(?:panic|fatal error): .*)(?s:.*)`, `^(?P<function>\S+)\(.*\)\n\t(?P<file>.+):(?P<line>\d+)`),
		// Rust, since 1.73 and before.
		format(`^thread '.*?'(?: \(\d+\))? panicked at \S+:\n(?P<error>.*)`, `panicked at `+cPlace),
		format(`^thread '.*?' panicked at '(?P<error>.*)', \S+`, `', `+cPlace),
		// Java.
		format(`^(?:Exception in thread ".*?"|Caused by:) (?P<error>.*)(?:\n\s+at .*)*`,
			`^\s+at (?P<function>[\w.$<>]+)\((?P<file>\w+\.\w+):(?P<line>\d+)\)`),
		// Node.
		format(`^(?P<error>\w*(?:Error|Exception)\b.*)(?:\n.*)??(?:\n\s+at .*)+`,
			`^\s+at (?:(?:async )?(?P<function>[\w.]+)\S* .*?\()?(?:file://)?(?P<file>[^()\n]+?):(?P<line>\d+):\d+\)?$`),
		// An assertion of C, an exception of C++, and undefined behaviour.
		format(`^.*:\d+: .*(?P<error>Assertion .* failed)\.?$`, cPlace+`:`),
		format(`^terminate called after throwing an instance of (?P<error>.*(?:\n\s+what\(\):.*)?)`, cPlace+`$^`),
		format(`^\S+:\d+:\d+: (?P<error>runtime error: .*)`, cPlace),
	}
})

// libraryFile matches the sources of the runtimes and of what is installed.
var libraryFile = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^<|^node:|/(lib/python[\d.]*|site-packages|node_modules|usr/include|libsanitizer|sysdeps|` +
		`src/runtime|rustc)/|^runtime/`)
})

// CrashIn finds the error and its place in standard error, for Python, C, C++, Go, Java, Node and Rust. For
// any other text, the error is its last few lines.
func CrashIn(stderr string) Crash {
	stderr = strings.ReplaceAll(text.WithoutEscapes(stderr), "\r\n", "\n")
	for _, f := range traceFormats() {
		if reports := f.report.FindAllStringSubmatch(stderr, -1); reports != nil {
			report := reports[len(reports)-1]
			message := strings.Join(strings.Fields(report[f.report.SubexpIndex("error")]), " ")
			return Crash{oneLine(message), f.placeIn(report[0])}
		}
	}
	return Crash{Error: lastLines(stderr)}
}

// placeIn returns the innermost frame that is the program's own.
func (f traceFormat) placeIn(report string) string {
	frames := f.frame.FindAllStringSubmatch(report, -1)
	if f.isInnermostLast {
		slices.Reverse(frames)
	}
	for _, frame := range frames {
		file, function := frame[f.frame.SubexpIndex("file")], ""
		if i := f.frame.SubexpIndex("function"); i >= 0 && frame[i] != "" {
			function = " in " + frame[i]
		}
		if !libraryFile().MatchString(file) {
			return oneLine(path.Base(file) + ":" + frame[f.frame.SubexpIndex("line")] + function)
		}
	}
	return ""
}

func oneLine(s string) string { return text.Printable(text.Clip(strings.TrimSpace(s), 200)) }

// lastLines returns the last few lines, less the indented ones of a stack trace.
func lastLines(stderr string) string {
	const mostLines = 3
	var lines []string
	for _, line := range slices.Backward(strings.Split(stderr, "\n")) {
		isPlain := strings.TrimSpace(line) != "" && strings.TrimLeft(line, " \t") == line
		if len(lines) == mostLines || lines != nil && !isPlain {
			break
		}
		if isPlain {
			lines = slices.Insert(lines, 0, oneLine(line))
		}
	}
	return strings.Join(lines, " / ")
}
