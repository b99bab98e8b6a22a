package all

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/render"
)

func exampleOf(t *testing.T, name kind.Name) (kind.Problem, kind.Example) {
	t.Helper()
	k, err := Named(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	example := k.Describe().Example
	p, err := k.Read(example.Problem)
	if err != nil {
		t.Fatal(err)
	}
	return p, example
}

func marksOf(panel render.Panel) (texts []string) {
	for _, m := range panel.Marks {
		texts = append(texts, m.Text)
	}
	return texts
}

func TestEveryExampleIsExact(t *testing.T) {
	for _, k := range Kinds() {
		if p, example := exampleOf(t, k.Describe().Name); !adapter.Verdict(p, example.Answer).Exact {
			t.Errorf("%s: %+v", k.Describe().Name, adapter.Verdict(p, example.Answer))
		}
	}
}

func TestAProblemsPictureHasAllThatAnAnswerNames(t *testing.T) {
	stock := []string{"1 (1)"}
	for shape := 2; shape <= 19; shape++ {
		stock = append(stock, strconv.Itoa(shape))
	}
	for name, want := range map[kind.Name][]string{"box": {"0", "1", "2"}, "tetromino": stock, "tangram": {"0", "1"}} {
		p, _ := exampleOf(t, name)
		panels := p.Draw("").Panels
		if got := append(marksOf(panels[0]), marksOf(panels[1])...); !slices.Equal(got, want) {
			t.Errorf("%s has the marks %q", name, got)
		}
	}
}

func TestAnInvalidAnswerIsDrawnInRed(t *testing.T) {
	for name, answer := range map[kind.Name]string{
		"origami":   "4 0,0 1,0 1,1 0,1  2 3 0 1 2 3 0 2 3  0,0 1,0 1,1 2,0",
		"box":       "0 0 0 0\n1 0 0 0\n",
		"tetromino": "1 0 0\n13 0 1\n",
		"tangram":   `[{"rotate": 0, "translate": [1, 0]}, {"rotate": 0, "translate": [1, 0]}]`,
	} {
		p, _ := exampleOf(t, name)
		picture, ok := p.(kind.InvalidDrawer).DrawInvalid(answer)
		isRed := func(s render.Shape) bool {
			return render.Translucent(s.Fill) == render.Translucent(render.Extra) && len(s.Rings) > 0
		}
		if adapter.Verdict(p, answer).Valid || !ok || !slices.ContainsFunc(picture.Panels[1].Shapes, isRed) {
			t.Errorf("%s: nothing is red", name)
		}
		if _, ok := p.(kind.InvalidDrawer).DrawInvalid("rubbish"); ok {
			t.Errorf("%s draws rubbish", name)
		}
	}
}
