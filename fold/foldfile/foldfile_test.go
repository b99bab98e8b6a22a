package foldfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/shared"
)

// pattern has the corners of the square as vertices 0 to 3, and then more. Each crease is two vertices and a sign.
func pattern(place func(complex128) string, more []complex128, creases ...string) string {
	var coordinates, edges, signs []string
	for _, p := range append([]complex128{0, 1, 1 + 1i, 1i}, more...) {
		coordinates = append(coordinates, place(p))
	}
	for _, c := range append([]string{"01B", "12B", "23B", "30B"}, creases...) {
		edges, signs = append(edges, fmt.Sprintf("[%c,%c]", c[0], c[1])), append(signs, `"`+c[2:]+`"`)
	}
	return fmt.Sprintf(`{"vertices_coords": [%s], "edges_vertices": [%s], "edges_assignment": [%s]}`,
		strings.Join(coordinates, ","), strings.Join(edges, ","), strings.Join(signs, ","))
}

func plain(p complex128) string { return fmt.Sprintf("[%v,%v]", real(p), imag(p)) }

func thirds(place func(complex128) string) string {
	return pattern(place, []complex128{1.0 / 3, 1.0/3 + 1i, 2.0 / 3, 2.0/3 + 1i}, "45M", "67V")
}

func TestASquareOfAnySizeAndNoiseGivesOnePattern(t *testing.T) {
	clean, err := Read(thirds(plain))
	if err != nil || len(clean.Facets) != 3 || len(clean.Signs) != 2 || !strings.Contains(clean.String(), "1/3,1") {
		t.Fatalf("read %v, %v", clean, err)
	}
	for name, place := range map[string]func(complex128) string{
		"400 wide, centred": func(p complex128) string { return plain(400*p - 200 - 200i) },
		"turned":            func(p complex128) string { return plain(p * cmplx.Rect(7, 0.3)) },
		"four decimals":     func(p complex128) string { return fmt.Sprintf("[%.4f,%.4f]", real(p), imag(p)) },
		"single floats":     func(p complex128) string { return plain(complex128(complex64(p))) },
		"in space":          func(p complex128) string { return fmt.Sprintf("[%v,%v,0]", real(p), imag(p)) },
	} {
		if got, err := Read(thirds(place)); err != nil || fmt.Sprint(got, got.Signs) != fmt.Sprint(clean, clean.Signs) {
			t.Errorf("%s: read %v, %v", name, got, err)
		}
	}
}

func TestEachRefusalSaysWhich(t *testing.T) {
	oblong := func(p complex128) string { return plain(complex(2*real(p), imag(p))) }
	kite := complex(math.Sqrt2-1, 0)
	for _, c := range []struct {
		content string
		want    error
	}{
		{thirds(oblong), ErrNotSquare},
		{pattern(plain, nil, "02C"), ErrNotSquare},
		{pattern(plain, []complex128{1 + kite*1i, kite + 1i}, "04V", "05V"), ErrNotRational},
		{pattern(plain, []complex128{0.5 + 0.5i}, "04V", "14V", "24M"), ErrNotFlat},
		{pattern(plain, []complex128{0.25 + 0.5i}, "04V", "14V", "24M", "34V"), ErrNotFlat},
		{strings.Replace(pattern(plain, nil, "02V"), "{", `{"edges_foldAngle": [0,0,0,0,90],`, 1), ErrNotFlat},
		{pattern(plain, nil, strings.Fields(strings.Repeat("02V ", maxEdges))...), layers.ErrTooLarge},
	} {
		if _, err := Read(c.content); !errors.Is(err, c.want) {
			t.Errorf("%.200s gives %v, not %v", c.content, err, c.want)
		}
	}
}

func TestOnlyTheListsThatAreReadHaveALimit(t *testing.T) {
	huge := "[" + strings.Repeat("[0,1,1],", maxValues) + "[0,1,1]]"
	for name, c := range map[string]struct {
		file   string
		isHuge bool
	}{
		"vertices":            {`{"vertices_coords": ` + huge + `}`, true},
		"faces in a frame":    {`{"file_frames": [{}, {"faces_vertices": ` + huge + `}]}`, true},
		"orders":              {`{"faceOrders": ` + huge + `, "file_frames": [` + thirds(plain) + `]}`, false},
		"orders in one frame": {`{"file_frames": [{"faceOrders": ` + huge + `}, ` + thirds(plain) + `]}`, false},
	} {
		_, err := Read(c.file)
		if hasHugeList([]byte(c.file)) != c.isHuge || (err != nil) != c.isHuge {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheFirstFaceIsHeldStill(t *testing.T) {
	for _, faces := range []string{"[[0,1,2],[0,2,3]]", "[[0,2,3],[0,1,2]]"} {
		got, err := Read(strings.Replace(pattern(plain, nil, "02V"), "{", `{"faces_vertices": `+faces+",", 1))
		if err != nil {
			t.Fatal(err)
		}
		isBelow := func(p fold.Point) bool { return p.Y.Cmp(p.X) <= 0 }
		for v, p := range got.Destination {
			if wantBelow := faces[4] == '1'; !p.X.Equal(p.Y) && isBelow(p) != wantBelow {
				t.Errorf("with faces %s, vertex %d lies at %v", faces, v, p)
			}
		}
	}
}

func solved(t testing.TB, content string, o layers.Options) (Imported, layers.Result) {
	t.Helper()
	imported, err := Read(content)
	if err != nil {
		t.Fatal(err)
	}
	r, err := layers.Solve(context.Background(), imported.Pattern, o)
	if err != nil {
		t.Fatal(err)
	}
	return imported, r
}

// The faces of a valley turn their normals to each other, and those of a mountain away.
func TestFaceOrdersAgreeWithTheAssignment(t *testing.T) {
	for sign, want := range map[string]int{"V": 1, "M": -1} {
		imported, r := solved(t, pattern(plain, nil, "02"+sign), layers.Options{})
		var out bytes.Buffer
		var file written
		if err := errors.Join(WriteFolded(&out, imported.Solution, r.Order), json.Unmarshal(out.Bytes(), &file)); err != nil {
			t.Fatal(err)
		}
		if len(file.Orders) != 1 || file.Orders[0][2] != want || file.Classes[0] != "foldedForm" {
			t.Errorf("%s gives %s", sign, &out)
		}
	}
}

// publishedPatterns returns the rows of known.tsv, with the file's content for its name.
func publishedPatterns(t testing.TB) (rows [][]string) {
	for _, line := range strings.Split(strings.TrimSpace(shared.Read(t, "paper/known.tsv")), "\n")[1:] {
		row := strings.Split(line, "\t")
		rows = append(rows, append([]string{shared.Read(t, "paper/patterns/"+row[0])}, row...))
	}
	return rows
}

func TestPublishedPatternsHaveTheirKnownStates(t *testing.T) {
	for _, row := range publishedPatterns(t) {
		content, name, foldable, states := row[0], row[1], row[3] == "1", row[4]
		_, r := solved(t, content, layers.Options{Count: states != ""})
		if r.Foldable != foldable || states != "" && r.States.String() != states {
			t.Errorf("%s: foldable is %v, in %v states", name, r.Foldable, r.States)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(thirds(plain))
	f.Add("1 0 0 2 0\n1 2 0 2 2\n1 2 2 0 2\n1 0 2 0 0\n2 0 0 2 2\n")
	f.Add(`{"vertices_coords": [[0,0],[1,0],[1,1],[0,1]], "file_frames": [{"frame_parent": 0, "frame_inherit": true,
		"edges_vertices": [[0,1],[1,2],[2,3],[3,0],[0,2]], "edges_assignment": ["B","B","B","B","V"]}]}`)
	f.Add(pattern(plain, []complex128{0.5 + 0.5i}, "04V", "14V", "24M", "34V"))
	f.Add(`{"faces_vertices": [[0,1,2],[0,2,3]], "edges_foldAngle": [0,0,0,0,180],` + pattern(plain, nil, "02U")[1:])
	f.Fuzz(func(t *testing.T, content string) {
		imported, err := Read(content)
		if err != nil {
			return
		}
		_, err = layers.Solve(context.Background(), imported.Pattern, layers.Options{Steps: 100_000})
		if err != nil && !errors.Is(err, layers.ErrUnfinished) && !errors.Is(err, layers.ErrTooLarge) {
			t.Errorf("what was read cannot be ordered: %v", err)
		}
	})
}

// BenchmarkPublished reads each small pattern, and finds one order.
func BenchmarkPublished(b *testing.B) {
	rows := publishedPatterns(b)
	rows = slices.DeleteFunc(rows, func(row []string) bool { return len(row[0]) > 20_000 })
	for n := 0; b.Loop(); n++ {
		solved(b, rows[n%len(rows)][0], layers.Options{})
	}
}
