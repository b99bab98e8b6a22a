package outline

import (
	"errors"
	"slices"
	"testing"

	"github.com/stumper/stumper/fold"
)

func TestEmptyCellsStayEmpty(t *testing.T) {
	for saved, clean := range map[string]string{
		"#,,#\n#,#,#\n#,,#\n":       "#.#\n###\n#.#\n",
		";;\n\"#\";;#\n#;#;#\n;;\n": "#.#\n###\n",
		"#\t#\t#\n\t#\t\n\t#\t\n":   "###\n.#.\n.#.\n",
		" ##\n##\n":                 ".##\n##.\n",
		"# #\n###\n":                "#.#\n###\n",
		"# # #\n#   #\n":            "###\n#.#\n",
		"  # . #\n\n# # #\t\n":      "#.#\n###\n",
	} {
		got, err := Read(saved)
		want, _ := Read(clean)
		if err != nil || !slices.EqualFunc(normalized(got), normalized(want), fold.Point.Equal) {
			t.Errorf("%q gives %v and\n%s", saved, err, got)
		}
	}
	for _, unclear := range []string{"## #\n##..\n", "# #\n # #\n"} {
		if _, err := Read(unclear); !errors.Is(err, errUnclearSpace) {
			t.Errorf("%q gives %v", unclear, err)
		}
	}
}

// normalized returns the outline's vertices, measured from the first.
func normalized(p fold.Problem) (points []fold.Point) {
	for _, v := range slices.Concat(p.Silhouette...) {
		points = append(points, v.Sub(p.Silhouette[0][0]))
	}
	return points
}
