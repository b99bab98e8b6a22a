//go:build !(linux || darwin || freebsd || windows)

package files

func isRemote(string) bool { return false }
