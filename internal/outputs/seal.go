package outputs

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
)

// A picture that stands alone has no file list, so it carries the hash of its own bytes.

const pngEnd = "\x00\x00\x00\x00IEND\xae\x42\x60\x82"

// Seal marks a PNG or SVG as Stumper's, in a way that any change breaks. Other data comes back as it is.
func Seal(picture []byte) []byte {
	mark := fmt.Appendf(nil, "stumper sha256:%x", sha256.Sum256(picture))
	if body, isPNG := bytes.CutSuffix(picture, []byte(pngEnd)); isPNG {
		return slices.Concat(body, textChunk(mark), []byte(pngEnd))
	}
	if bytes.HasPrefix(picture, []byte("<svg")) {
		return slices.Concat(picture, []byte("<!-- "), mark, []byte(" -->\n"))
	}
	return picture
}

func textChunk(comment []byte) []byte {
	const kind = "tEXt"
	typed := append([]byte(kind+"Comment\x00"), comment...)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(typed)-len(kind)))
	return binary.BigEndian.AppendUint32(append(chunk, typed...), crc32.ChecksumIEEE(typed))
}

// isSealed takes the seal off a file, and sees whether the rest gets the same one.
func isSealed(path string) bool {
	data, _ := os.ReadFile(path) // no data has no seal
	tail := ""
	if bytes.HasSuffix(data, []byte(pngEnd)) {
		tail = pngEnd
	}
	empty := []byte("<svg" + tail)
	end := len(data) - len(tail) - (len(Seal(empty)) - len(empty))
	return end > 0 && bytes.Equal(Seal(slices.Concat(data[:end], []byte(tail))), data)
}
