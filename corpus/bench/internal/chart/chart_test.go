package chart

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

func TestTicksAreRound(t *testing.T) {
	for want, s := range map[string]scale{
		"0 10 20 30 40":              Axis{}.fit([]float64{0, 46}),
		"0 1 2":                      Axis{Whole: true}.fit([]float64{0, 2}),
		"0.7 0.75 0.8 0.85 0.9":      Axis{}.fit([]float64{0.7, 0.9}),
		"0 0.5 1 1.5 2":              Axis{}.fit([]float64{1}),
		"0.0001 0.001 0.01 0.1 1":    Axis{Log: true}.fit([]float64{1e-4, 2.5}),
		"0.0001 0.01 1 100 10000":    Axis{Log: true}.fit([]float64{1e-4, 9e4}),
		"0.999996 0.999997 0.999998": Axis{}.fit([]float64{0.9999952, 0.9999989}),
	} {
		var labels []string
		for _, tick := range s.ticks() {
			labels = append(labels, tickLabel(tick))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("from %g to %g: got %s, want %s", s.low, s.high, got, want)
		}
	}
}

func TestANameStaysText(t *testing.T) {
	const name = `<script>"&`
	var svg strings.Builder
	if err := (Chart{X: Axis{Label: name}, Series: []Series{{Name: name}}}).WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	var read struct {
		Texts []string `xml:"text"`
	}
	err := xml.Unmarshal([]byte(svg.String()), &read)
	if err != nil || !slices.Contains(read.Texts, name) || strings.Contains(svg.String(), "NaN") {
		t.Errorf("%v in\n%s", err, svg.String())
	}
}
