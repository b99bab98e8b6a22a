package problempackage

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// stumper check exits with 0 for an exact answer, with 1 for any other, and with 2 if it cannot read the problem.
const (
	outputValidator = `#!/bin/sh
# Called as: run INPUT ANSWER FEEDBACK_DIR < OUTPUT. It accepts any exact solution, not only the key.
"$(dirname "$0")/stumper" check %s -- "$1" - >"$3/judgemessage.txt" 2>&1
case $? in
  0) exit 42 ;;
  1) exit 43 ;;
  *) cat "$3/judgemessage.txt" >&2; exit 1 ;;
esac
`
	inputValidator = `#!/bin/sh
# Reads a problem on standard input. The empty answer is wrong for every problem that can be read.
message=$("$(dirname "$0")/stumper" check %s -- - /dev/null 2>&1)
[ $? -le 1 ] && exit 42
echo "$message" >&2
exit 43
`
	keysTemplate = `#!/usr/bin/env python3
# This is no solver: it looks up the setter's key, to show that every test has an accepted answer.
import base64, hashlib, json, sys, zlib

KEYS = "%s"

problem = " ".join(sys.stdin.read().split())
keys = json.loads(zlib.decompress(base64.b64decode(KEYS)))
sys.stdout.write(keys[hashlib.sha256(problem.encode()).hexdigest()])
`
)

// validatorFiles gives each validator its own copy of the program, as a judge builds each folder alone.
func validatorFiles(d kind.Description, stumper string) ([]file, error) {
	program, err := os.ReadFile(stumper)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(program, []byte("\x7fELF")) {
		return nil, setting.Errorf("judges run Linux, and %s is no program for that: set {validator} to a stumper that is",
			stumper)
	}
	flags := []string{"--kind=" + text.ShellWord(string(d.Name))}
	rules := d.For(kind.Judging, d.Values)
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if rules[name] != "false" {
			flags = append(flags, text.ShellWord("--"+string(name)+"="+rules[name]))
		}
	}
	var parts []file
	for _, v := range [][2]string{{"output_validator", outputValidator}, {"input_validators/stumper", inputValidator}} {
		script := fmt.Appendf(nil, v[1], strings.Join(flags, " "))
		parts = append(parts, file{v[0] + "/run", script, true}, file{v[0] + "/stumper", program, true})
	}
	return parts, nil
}

// keysProgram is the accepted submission that the format asks for. No solver could be, for puzzles that are hard.
func keysProgram(tests []test) []byte {
	keys := map[string]string{}
	for _, t := range tests {
		keys[fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(strings.Fields(t.problem), " "))))] = t.key
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_ = json.NewEncoder(w).Encode(keys) // a buffer takes all
	_ = w.Close()
	return fmt.Appendf(nil, keysTemplate, base64.StdEncoding.EncodeToString(packed.Bytes()))
}
