package supervise

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"

	"github.com/stumper/stumper/internal/files"
)

// systemPatterns match what any program may read: the system's programs and libraries and, of /etc, only what
// the loader and the runtimes need.
var systemPatterns = []string{
	"/bin", "/sbin", "/lib*", "/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share", "/usr/*-linux-*",
	"/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/nix/store", "/proc", "/sys",
	"/etc/ld.so.*", "/etc/alternatives", "/etc/java*", "/etc/python*", "/etc/localtime", "/etc/passwd", "/etc/group",
	"/etc/nsswitch.conf", "/etc/ssl/openssl.cnf", "/dev/random", "/dev/urandom", "/dev/zero",
}

var systemPaths = sync.OnceValue(func() (paths []string) {
	for _, pattern := range systemPatterns {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range matches {
			paths = append(paths, files.Resolve(path))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
})

// sharedFolders are where programs make temporary files and shared memory without asking TMPDIR.
var sharedFolders = sync.OnceValue(func() []string {
	return []string{files.Resolve("/tmp"), files.Resolve("/var/tmp"), files.Resolve("/dev/shm")}
})

// CanBeStrict reports whether this system can enforce Command.Strict.
func CanBeStrict() bool { return canBeStrict() }

var canBeStrict = sync.OnceValue(func() bool {
	_, err := arch.GetInfo("")
	return landlockVersion() >= 1 && err == nil && seccomp.Supported()
})

// strictRules lets a program read the system and its tools, and change its own folders.
func (s *sandbox) strictRules(strict *Strict, scratch string) (*ruleset, error) {
	r, err := newRuleset(true)
	if err != nil {
		return nil, err
	}
	for _, root := range slices.Concat(systemPaths(), strict.Tools) {
		r.allowExcept(root, readRights, slices.Concat(s.Hidden, []string{s.Scratch}, privateWithin(root, s.Private)))
	}
	for _, path := range append(strict.writable(scratch), os.DevNull) {
		r.allow(path, allRights)
	}
	s.spares.refill(sharedFolders(), s.scratch)
	s.spares.allowIn(r)
	return r, r.err
}

// privateWithin returns the entries of a folder that lead to private ones. All of such an entry is the user's:
// beside /usr/share/course/week1 there may be /usr/share/course/grades.csv.
func privateWithin(root string, private []string) (entries []string) {
	for _, dir := range private {
		if rest, isWithin := strings.CutPrefix(dir, root+"/"); isWithin {
			first, _, _ := strings.Cut(rest, "/")
			entries = append(entries, root+"/"+first)
		}
	}
	return entries
}
