package runner

import (
	"testing"

	"github.com/stumper/stumper/internal/text"
)

var crashes = map[string]string{
	"IndexError: list index out of range, at pack.py:8 in long_item": `starting
Traceback (most recent call last):
  File "/tmp/x/pack.py", line 11, in <module>
    long_item()
  File "/tmp/x/pack.py", line 8, in long_item
    random.choice([])
    ~~~~~^^^^
  File "/usr/lib/python3.11/random.py", line 373, in choice
    raise IndexError
IndexError: list index out of range
`,
	"SyntaxError: '(' was never closed, at main.py:1": `  File "./main.py", line 1
    print(
         ^
SyntaxError: '(' was never closed
`,
	"panic: runtime error: index out of range [5] with length 3, at main.go:9 in main.place": `panic: runtime error: ` +
		`index out of range [5] with length 3

goroutine 1 [running]:
main.place(...)
	/tmp/x/main.go:9
main.main()
	/tmp/x/main.go:4 +0x17
exit status 2
`,
	"TypeError: Cannot read properties of undefined (reading 'x'), at solve.js:2 in place": `/tmp/x/solve.js:2
  return a[0].x;
              ^

TypeError: Cannot read properties of undefined (reading 'x')
    at place (/tmp/x/solve.js:2:15)
    at Object.<anonymous> (/tmp/x/solve.js:4:1)
    at node:internal/main/run_main_module:28:49

Node.js v20.20.2
`,
	"index out of bounds: the len is 0 but the index is 1, at main.rs:3": `
thread 'main' (4711) panicked at src/main.rs:3:21:
index out of bounds: the len is 0 but the index is 1
note: run with RUST_BACKTRACE=1 environment variable to display a backtrace
`,
	"java.lang.NullPointerException, at Main.java:7 in Main.place": `Exception in thread "main" ` +
		`java.lang.NullPointerException
	at java.base/java.util.Objects.requireNonNull(Objects.java:209)
	at Main.place(Main.java:7)
	at Main.main(Main.java:3)
`,
	"AddressSanitizer: heap-buffer-overflow, at a.cpp:5 in place": `=====
==720==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x602000000014 at pc 0x55 bp 0x7f sp 0x7f
READ of size 4 at 0x602000000014 thread T0
    #0 0x7f2 in __interceptor_memcpy ../../../../src/libsanitizer/sanitizer_common/common.inc:827
    #1 0x55d in place(int*, int) /tmp/x/a.cpp:5
    #2 0x55e in main /tmp/x/a.cpp:9
==720==ABORTING
`,
	"Assertion `n > 0' failed, at a.c:4": "a: a.c:4: main: Assertion `n > 0' failed.\nAborted\n",
	"'std::out_of_range' what(): vector::_M_range_check": "terminate called after throwing an instance of " +
		"'std::out_of_range'\n  what():  vector::_M_range_check\nAborted\n",
	"no room / giving up": "  details\nno room\ngiving up\n",
}

func TestACrashIsItsErrorAndItsPlace(t *testing.T) {
	for want, stderr := range crashes {
		if got := CrashIn(stderr).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// FuzzCrash wants one short line from any text.
func FuzzCrash(f *testing.F) {
	for _, stderr := range crashes {
		f.Add(stderr)
	}
	f.Fuzz(func(t *testing.T, stderr string) {
		if line := CrashIn(stderr).String(); line != text.Printable(line) || len(line) > 3000 {
			t.Errorf("%q is summed up as %q", stderr, line)
		}
	})
}
