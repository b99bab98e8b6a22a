//go:build darwin || freebsd

package files

import "golang.org/x/sys/unix"

func isRemote(dir string) bool {
	var system unix.Statfs_t
	return unix.Statfs(dir, &system) == nil && system.Flags&unix.MNT_LOCAL == 0
}
