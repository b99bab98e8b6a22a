package files

import "path/filepath"

// Journal names the two files of a folder from which work resumes: a manifest of the type M, which says what the
// work is, and a log with a line of the type L for each result.
type Journal[M, L any] struct {
	ManifestName, LogName string
	// Format is the one that is written, and the newest that is read.
	Format int
}

// Read returns an error that is fs.ErrNotExist if the folder has no manifest.
func (j Journal[M, L]) Read(dir string) (manifest M, lines []L, err error) {
	if manifest, err = ReadVersioned[M](filepath.Join(dir, j.ManifestName), j.Format); err != nil {
		return manifest, nil, err
	}
	lines, err = ReadLines[L](filepath.Join(dir, j.LogName))
	return manifest, lines, err
}

// Open makes the journal hold just a manifest and some lines, and opens its log for more. The caller must have
// locked the folder.
//
// It may be killed at any point. A new folder gets its manifest first, by which it is known as Stumper's. In an old
// one, lines that no longer count go before the manifest comes that would vouch for them.
func (j Journal[M, L]) Open(dir string, manifest M, lines []L) (*Log[L], error) {
	log := filepath.Join(dir, j.LogName)
	if Exists(filepath.Join(dir, j.ManifestName)) {
		if err := WriteLines(log, lines); err != nil {
			return nil, err
		}
	}
	if err := j.WriteManifest(dir, manifest); err != nil {
		return nil, err
	}
	return OpenLog(log, lines)
}

// WriteManifest replaces the manifest alone.
func (j Journal[M, L]) WriteManifest(dir string, manifest M) error {
	return WriteJSON(filepath.Join(dir, j.ManifestName), manifest)
}
