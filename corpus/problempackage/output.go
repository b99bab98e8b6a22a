package problempackage

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/stumper/stumper/internal/files"
)

func (f file) mode() fs.FileMode {
	if f.isExecutable {
		return 0o755
	}
	return 0o644
}

func writeFolder(dir string, parts []file) error {
	for _, f := range parts {
		path := filepath.Join(dir, filepath.FromSlash(f.path))
		if err := files.Write(path, f.content); err != nil {
			return err
		}
		if f.isExecutable {
			if err := os.Chmod(path, f.mode()); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeZip has the manifest at the root, where DOMjudge looks for it. It dates every file alike.
func writeZip(path string, parts []file) error {
	date := time.Date(2016, time.August, 5, 0, 0, 0, 0, time.UTC)
	return files.Save(path, func(out io.Writer) error {
		archive := zip.NewWriter(out)
		for _, f := range parts {
			header := &zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: date}
			header.SetMode(f.mode())
			w, err := archive.CreateHeader(header)
			if err != nil {
				return err
			}
			if _, err := w.Write(f.content); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
