package bench

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/render"
)

// shortest is the least time that a logarithmic axis shows.
const shortest = 1e-4

// chart is a plot, and what it shows in words.
type chart struct {
	*plot.Plot
	about string
}

func newChart(about, x, y string) chart {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, style := range []*draw.TextStyle{&p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle} {
		style.Font.Variant = "Sans"
	}
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs = true, true, 8
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = render.Faint, render.Faint
	p.Add(grid)
	return chart{p, about}
}

func (c chart) writeSVG(w io.Writer) error {
	canvas := vgsvg.New(15*vg.Centimeter, 11*vg.Centimeter)
	c.Draw(draw.Crop(draw.New(canvas), 4, -10, 4, -6))
	_, err := canvas.WriteTo(w)
	return err
}

func (r *Report) timeAxis(axis *plot.Axis) {
	axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	axis.Min, axis.Max = min(axis.Min, r.plan.Timeout/10, 0.001), max(axis.Max, 2.5*r.plan.Timeout)
}

func label(name string) string { return text.Printable(text.Clip(name, 30)) }

// addSeries draws one solver's line. Every point is finite, which is all that the plotter asks.
func (c chart) addSeries(i int, solver string, points plotter.XYs) {
	if line, dots, err := plotter.NewLinePoints(points); err == nil && len(points) > 0 {
		line.Color, line.Width, dots.Color, dots.Shape, dots.Radius = plotutil.DarkColors[i%7], 1.5, plotutil.DarkColors[i%7], plotutil.Shape(i), 2.5
		if c.Add(line); len(points) <= 60 {
			c.Add(dots)
		}
		c.Legend.Add(label(solver), line)
	}
}

// times returns a solver's time by problem, with twice the timeout for a miss.
func (r *Report) times(solver string) map[string]float64 {
	times := map[string]float64{}
	for _, x := range r.Results {
		if x.Solver == solver && x.WallSeconds != nil {
			if times[x.Problem] = 2 * r.plan.Timeout; x.Verdict == Exact {
				times[x.Problem] = max(*x.WallSeconds, shortest)
			}
		}
	}
	return times
}

func (r *Report) charts() []chart {
	timed := slices.DeleteFunc(r.solvers(), func(solver string) bool { return len(r.times(solver)) == 0 })
	var charts []chart
	if len(timed) > 0 {
		charts = append(charts, r.cactus(timed))
	}
	for i, a := range timed {
		for _, b := range timed[i+1:] {
			if i == 0 || len(timed) <= 4 {
				charts = append(charts, r.scatter(a, b))
			}
		}
	}
	if len(r.plan.Problems) > 0 {
		for _, axis := range slices.Sorted(maps.Keys(r.plan.Problems[0].Axes)) {
			charts = append(charts, r.against(axis)...)
		}
	}
	return charts
}

func (r *Report) cactus(solvers []string) chart {
	c := newChart("Cactus plot: how many problems each solver solves exactly within a time. Lower and further right is better.", "problems solved", "seconds")
	for i, solver := range solvers {
		var points plotter.XYs
		for n, t := range slices.Sorted(maps.Values(r.times(solver))) {
			if t < 2*r.plan.Timeout {
				points = append(points, plotter.XY{X: float64(n + 1), Y: t})
			}
		}
		c.addSeries(i, solver, points)
	}
	c.X.Min, c.X.Max = 0, float64(len(r.plan.Problems))
	r.timeAxis(&c.Y)
	return c
}

func (r *Report) scatter(a, b string) chart {
	c := newChart(fmt.Sprintf("%s against %s, a dot a problem. Above the diagonal, %[1]s is faster. A miss is drawn at twice the timeout.", a, b), label(a)+", seconds", label(b)+", seconds")
	var points plotter.XYs
	x, y := r.times(a), r.times(b)
	for _, p := range r.plan.Problems {
		if x[p.Name] > 0 && y[p.Name] > 0 {
			points = append(points, plotter.XY{X: x[p.Name], Y: y[p.Name]})
		}
	}
	if dots, err := plotter.NewScatter(points); err == nil {
		dots.Color, dots.Shape = render.Blend(render.Missing, render.Faint, 0.3), draw.CircleGlyph{}
		c.Add(dots)
	}
	c.X.Min = min(c.X.Min, c.Y.Min)
	c.Y.Min = c.X.Min
	r.timeAxis(&c.X)
	r.timeAxis(&c.Y)
	if diagonal, err := plotter.NewLine(plotter.XYs{{X: c.X.Min, Y: c.X.Min}, {X: c.X.Max, Y: c.X.Max}}); err == nil {
		diagonal.Color = render.Hint
		c.Add(diagonal)
	}
	return c
}

// against plots mean time and quality against a setting, if that varies.
func (r *Report) against(axis string) []chart {
	quality := r.kind.Describe().Quality
	times, qualities := newChart("Mean time by "+axis+".", axis, "seconds"), newChart("Mean "+quality+" by "+axis+".", axis, quality)
	qualities.Legend.Top = false
	for i, solver := range r.solvers() {
		walls, marks := map[float64][]float64{}, map[float64][]float64{}
		for _, x := range r.Results {
			if at := r.problems[x.Problem].Axes[axis]; x.Solver == solver {
				if marks[at] = append(marks[at], x.Quality); x.WallSeconds != nil {
					walls[at] = append(walls[at], *x.WallSeconds)
				}
			}
		}
		times.addSeries(i, solver, means(walls))
		qualities.addSeries(i, solver, means(marks))
	}
	if !(qualities.X.Min < qualities.X.Max) {
		return nil
	}
	return []chart{times, qualities}
}

func means(groups map[float64][]float64) plotter.XYs {
	var points plotter.XYs
	for _, at := range slices.Sorted(maps.Keys(groups)) {
		points = append(points, plotter.XY{X: at, Y: stat.Mean(groups[at], nil)})
	}
	return points
}
