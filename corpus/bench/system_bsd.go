//go:build unix && !linux

package bench

import "syscall"

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// endMarked needs /proc. Without it, a process that leaves its group is not found.
func endMarked(int, string) usage { return usage{} }
