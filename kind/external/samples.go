package external

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

// keyExtension is that of a sample's key, which lies beside it.
const keyExtension = ".ans"

// sample is a problem of the user's.
type sample struct {
	// name is its path for messages. keyPath is empty if it has no key.
	name, path, keyPath string
	bytes               int64
}

// findSamples looks in the copy, as the build may have made them. The smallest come first.
func findSamples(userDir, dir string, patterns []string) (samples []*sample, err error) {
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(dir), path.Clean(pattern))
		if files.IsDir(filepath.Join(dir, pattern)) {
			names, err = fs.Glob(os.DirFS(dir), path.Join(pattern, "[^.]*"))
		}
		count := len(samples)
		for _, name := range names {
			if s := sampleAt(filepath.Join(dir, name), filepath.Join(userDir, name)); s != nil {
				samples = append(samples, s)
			}
		}
		if err != nil || len(samples) == count {
			return nil, fmt.Errorf("%s: no file in the puzzle's folder matches the samples %s",
				filepath.Join(userDir, definitionName), text.Quote(pattern))
		}
	}
	return sortedSamples(samples), nil
}

// sampleAt returns nil for a key, and for what is no file.
func sampleAt(path, name string) *sample {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || filepath.Ext(path) == keyExtension {
		return nil
	}
	s := &sample{name: name, path: path, bytes: info.Size()}
	if key := strings.TrimSuffix(path, filepath.Ext(path)) + keyExtension; files.Exists(key) {
		s.keyPath = key
	}
	return s
}

func sortedSamples(samples []*sample) []*sample {
	slices.SortStableFunc(samples, func(a, b *sample) int { return cmp.Compare(a.bytes, b.bytes) })
	return samples
}

func (s *sample) read(p *puzzle) (q problem, err error) {
	q.p = p
	if q.text, err = text.ReadFile(s.path, fileLimit); err != nil {
		return q, err
	}
	if q.text, q.hasKey = withLineEnd(q.text), s.keyPath != ""; q.hasKey {
		q.key, err = text.ReadFile(s.keyPath, fileLimit)
	}
	return q, err
}

// sampleKey returns the key of the sample that has some text, if there is one.
func (p *puzzle) sampleKey(content string) (key string, isFound bool, err error) {
	for _, s := range p.samples {
		// Its file may have other line ends.
		if off := s.bytes - int64(len(content)); s.keyPath == "" || off < -1 || off > int64(strings.Count(content, "\n")) {
			continue
		}
		if q, err := s.read(p); err != nil || q.text == content {
			return q.key, err == nil, err
		}
	}
	return "", false, nil
}
