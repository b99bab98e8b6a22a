//go:build unix

package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/shared"
)

// example is a command in a console block of the manual, and what the page says that it prints.
type example struct{ command, output string }

// fence matches a block of a page: its language, the name of any file that it stands for, and its text.
var fence = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")

// examplesOf returns the commands of a page, and writes the files that the page shows into a folder.
func examplesOf(t *testing.T, page, dir string) []example {
	var examples []example
	for _, block := range fence.FindAllStringSubmatch(page, -1) {
		language, file, content := block[1], block[2], block[3]
		if file != "" {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if language != "console" {
			continue
		}
		for _, typed := range strings.Split("\n"+content, "\n$ ")[1:] {
			command, output, _ := strings.Cut(typed, "\n")
			examples = append(examples, example{command, output})
		}
	}
	return examples
}

// afterEach parts the outputs of a script's commands.
const afterEach = "\f"

// scriptOf runs the examples in one shell. A server runs until that ends, and the next command waits for its address.
func scriptOf(examples []example) string {
	script := "set +e; servers=; trap 'kill $servers 2>/dev/null; wait' EXIT\n"
	for i, e := range examples {
		command := e.command
		if server, isServer := strings.CutSuffix(command, " &"); isServer {
			command = fmt.Sprintf(`%s >server%d 2>&1 & servers="$servers $!"
				until [ -s server%[2]d ]; do sleep 0.1; done; head -1 server%[2]d`, server, i)
		}
		// The last step keeps the status for an example that prints it.
		script += command + "\nstatus=$?; printf '" + afterEach + "'; (exit $status)\n"
	}
	return script + "true"
}

var (
	// progressLine is a bar on a terminal, and so is not in the manual.
	progressLine = regexp.MustCompile(`(?m)^\d+/\d+ \w+, \w+\n`)
	// changing matches what differs from run to run: durations, dates, ports and the studio's secret.
	changing = regexp.MustCompile(`\b[\d.]+ ?[µm]?s\b|\d{4}-\d\d-\d\d [\d:]+|127\.0\.0\.1:\d+|[A-Z2-7]{26}`)
)

// matches reports whether a command printed what the page says, where … stands for any text.
func (e example) matches(printed string) bool {
	steady := func(s string) string { return strings.Join(strings.Fields(changing.ReplaceAllString(s, "~")), " ") }
	pattern := regexp.MustCompile(" ?… ?").ReplaceAllString(regexp.QuoteMeta(steady(e.output)), ".*")
	return regexp.MustCompile("^" + pattern + "$").MatchString(steady(progressLine.ReplaceAllString(printed, "")))
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestTheManualPrintsWhatItSays(t *testing.T) {
	shared.SkipIfShort(t)
	if runtime.GOARCH != "amd64" {
		t.Skip("the manual's seeds are for amd64")
	}
	docs := filepath.Join("..", "..", "docs")
	pages, err := filepath.Glob(filepath.Join(docs, "*.md"))
	if len(pages) == 0 {
		t.Fatal("there are no pages: ", err)
	}
	for _, path := range pages {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			page, err := os.ReadFile(path)
			if err = errors.Join(err, os.CopyFS(filepath.Join(dir, "docs"), os.DirFS(docs))); err != nil {
				t.Fatal(err)
			}
			examples := examplesOf(t, strings.ReplaceAll(string(page), "127.0.0.1:8016", freeAddress(t)), dir)
			if len(examples) == 0 {
				t.Skip("the page has no console block")
			}
			outputs := strings.Split(mustScript(t, dir, scriptOf(examples)), afterEach)
			for i, e := range examples {
				if !e.matches(outputs[i]) {
					t.Errorf("$ %s\n%s\nbut the page has\n%s", e.command, outputs[i], e.output)
				}
			}
		})
	}
}
