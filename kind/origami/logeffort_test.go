package origami

import (
	"math"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
)

func TestCamouflageOfASquareFoldedInHalf(t *testing.T) {
	const halved = "6 0,0 1,0 1,1/2 1,1 0,1 0,1/2 2 4 0 1 2 5 4 5 2 3 4 0,0 1,0 1,1/2 1,0 0,0 0,1/2"
	key, err := fold.ReadSolution(strings.NewReader(halved))
	if err != nil {
		t.Fatal(err)
	}
	// Edges of length 5 land on an outline of 3, which has each of its lengths twice.
	got, want := skeletonFeaturesOf(key, key.Outline().Skeleton),
		skeletonFeatures{repeatedLengths: math.Ln2, overlap: 5.0 / 3}
	if math.Abs(got.repeatedLengths-want.repeatedLengths) > touch || math.Abs(got.overlap-want.overlap) > touch {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestObstaclesAreTheSameHoweverTheShapeIsTurned(t *testing.T) {
	for name, c := range map[string]struct {
		problem string
		want    silhouetteFeatures
	}{
		"a notch of the lattice": {"1 5 0,0 4,0 4,4 2,2 0,4 0", silhouetteFeatures{}},
		"a sloped notch":         {"1 5 0,0 4,0 4,4 2,3 0,4 0", silhouetteFeatures{offGridEdges: 2, offGridNotches: 1}},
		"the same, turned": {"1 5 0,0 12,16 -4,28 -6,17 -16,12 0",
			silhouetteFeatures{offGridEdges: 2, offGridNotches: 1}},
		"a sloped side": {"1 4 0,0 4,0 4,4 0,2 0", silhouetteFeatures{offGridEdges: 1}},
	} {
		p, err := fold.ReadProblem(strings.NewReader(c.problem))
		if err != nil {
			t.Fatal(err)
		}
		if got := silhouetteFeaturesOf(p.Silhouette); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
