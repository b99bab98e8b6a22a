package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// A process of the solver holds a named pipe open, so reading ends when the last has gone.
func TestNoSolverOutlivesAKilledBench(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	solver := fmt.Sprintf(`a=exec >'%s'; setsid env -i sh -c 'echo up; exec sleep 3000' & sleep 3000`, pipe)
	bench := exec.Command("stumper", "bench", "../../corpus/testdata/format1", "--timeout", "1h", "--solver", solver)
	if err := bench.Start(); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	heard := bufio.NewReader(file)
	if line, err := heard.ReadString('\n'); line != "up\n" {
		t.Fatalf("heard %q, %v", line, err)
	}
	if err := bench.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = bench.Wait() // it was killed
	if _, err := io.ReadAll(heard); err != nil {
		t.Error(err)
	}
}
