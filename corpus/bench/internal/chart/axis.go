package chart

import (
	"math"
	"strconv"
)

// Axis is one side of a chart.
type Axis struct {
	Label string
	// Log makes the scale logarithmic. All values must then be above zero.
	Log bool
	// Whole keeps the ticks to whole numbers.
	Whole bool
	// Covers lists values that the axis must reach, beside those of the points.
	Covers []float64
}

// scale is an axis fitted to its values.
type scale struct {
	Axis
	low, high float64
}

func (a Axis) fit(values []float64) scale {
	s := scale{a, math.Inf(1), math.Inf(-1)}
	for _, list := range [][]float64{a.Covers, values} {
		for _, v := range list {
			s.low, s.high = min(s.low, v), max(s.high, v)
		}
	}
	if s.low > s.high {
		s.low, s.high = 1, 1
	}
	switch {
	case s.low < s.high:
	case a.Log:
		s.low, s.high = s.low/10, s.high*10
	default:
		s.low, s.high = s.low-1, s.high+1
	}
	return s
}

// share returns how far along the axis a value lies, from 0 to 1.
func (s scale) share(v float64) float64 {
	if s.Log {
		return math.Log(v/s.low) / math.Log(s.high/s.low)
	}
	return (v - s.low) / (s.high - s.low)
}

const (
	// mostSteps between ticks leaves each label room.
	mostSteps = 7
	// rounding keeps a tick that floats put just past an end.
	rounding = 1e-9
)

// ticks returns powers of ten, or multiples of a step that starts with 1, 2 or 5.
func (s scale) ticks() []float64 {
	low, high, step := s.low, s.high, roundStep((s.high-s.low)/mostSteps)
	if s.Log {
		low, high = math.Log10(low), math.Log10(high)
		step = math.Ceil((high - low) / mostSteps)
	}
	if s.Whole {
		step = max(step, 1)
	}
	var ticks []float64
	for n := math.Ceil(low/step - rounding); n <= high/step+rounding && len(ticks) <= mostSteps; n++ {
		tick := n*step + 0 // adding zero turns -0 into 0
		if s.Log {
			tick = math.Pow(10, tick)
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

// tickLabel has enough digits to tell qualities apart, and too few to show the noise of floats.
func tickLabel(v float64) string { return strconv.FormatFloat(v, 'g', 9, 64) }
