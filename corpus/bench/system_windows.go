package bench

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		CmdLine: `cmd.exe /d /s /c "` + line + `"`, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP,
	}
	return cmd
}

// endAll ends the shell and the tree of processes under it.
func endAll(shell *os.Process, _ string) usage {
	_ = exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(shell.Pid)).Run() // they may have ended by now
	_ = shell.Kill()
	return usage{}
}

func couldNotRun(status int, stderr string) bool {
	return status == 9009 || strings.Contains(stderr, "is not recognized as")
}

// These are not measured on Windows.
func peakOf(*os.ProcessState) *int64 { return nil }
func ownPeak() *int64                { return nil }
func threadTime() *time.Duration     { return nil }
