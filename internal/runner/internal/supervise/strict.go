package supervise

import (
	"os"
	"path/filepath"
)

// Strict is for a program that the user does not trust. Where CanBeStrict is false, it only gets its own folder,
// a clean environment and the watch on its files.
type Strict struct {
	// Home is its folder. Each run has a copy of its own, but a build works in the folder itself.
	Home    string
	IsBuild bool
	// Dir is the folder to run in, within Home.
	Dir string
	// Tools are more folders that it may read, and Caches more that a build may change.
	Tools, Caches []string
	// Env is added to the few variables that it gets.
	Env []string
}

// The most that such a program may have of threads and processes together, and of files.
const mostTasks, mostFiles, mostFileBytes = 256, 10_000, 512 << 20

func (s *Strict) environment(scratch string) []string {
	return append([]string{"LANG=C.UTF-8", "HOME=" + scratch, "TMPDIR=" + scratch}, s.Env...)
}

// copyName is the folder, within a run's scratch folder, that has its copy of Home.
const copyName = "program"

func (s *Strict) copyInto(scratch string) error {
	if s.IsBuild {
		return nil
	}
	return os.CopyFS(filepath.Join(scratch, copyName), os.DirFS(s.Home))
}

func (s *Strict) workDir(scratch string) string {
	if s.IsBuild {
		return filepath.Join(s.Home, s.Dir)
	}
	return filepath.Join(scratch, copyName, s.Dir)
}

// writable lists the folders that it may change.
func (s *Strict) writable(scratch string) []string {
	if s.IsBuild {
		return append([]string{scratch, s.Home}, s.Caches...)
	}
	return []string{scratch}
}
