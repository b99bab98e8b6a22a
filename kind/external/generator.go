package external

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// generator is one of a puzzle's, with the parameters that it names.
type generator struct {
	// number counts from 1.
	number     int
	line       string
	parameters []parameter
	sizes      sizeModel
}

func (g *generator) plantsKey() bool { return strings.Contains(g.line, "{key}") }

// point has a coordinate for each parameter of a generator.
type point []float64

// draw is one call of a generator.
type draw struct {
	*generator
	at   point
	seed int32
}

// newSeed is above zero, as some generators take zero for the clock.
func newSeed(rng *rand.Rand) int32 { return 1 + rng.Int32N(math.MaxInt32) }

// plainDraw takes every value of a parameter as equally likely.
func (g *generator) plainDraw(rng *rand.Rand) draw {
	d := g.anyDraw(rng)
	for i, p := range g.parameters {
		d.at[i] = p.coordinateOf(d.at[i])
	}
	return d
}

// anyDraw takes every coordinate as equally likely.
func (g *generator) anyDraw(rng *rand.Rand) draw {
	d := draw{g, make(point, len(g.parameters)), newSeed(rng)}
	for i := range d.at {
		d.at[i] = rng.Float64()
	}
	return d
}

// near returns a draw with a fresh seed, whose coordinates differ by about some spread.
func (d draw) near(spread float64, rng *rand.Rand) draw {
	d.at, d.seed = slices.Clone(d.at), newSeed(rng)
	for i, p := range d.parameters {
		switch {
		case p.words == nil:
			d.at[i] = min(max(d.at[i]+spread*rng.NormFloat64(), 0), 1)
		case rng.Float64() < spread:
			d.at[i] = rng.Float64()
		}
	}
	return d
}

func (g *generator) squaredDistance(a, b point) (sum float64) {
	for i, p := range g.parameters {
		d := p.distance(a[i], b[i])
		sum += d * d
	}
	return sum
}

func (d draw) recipe() kind.Recipe {
	words := []string{fmt.Sprint("generator=", d.number)}
	for i, p := range d.parameters {
		words = append(words, p.name+"="+p.valueAt(d.at[i]))
	}
	return kind.Recipe(fmt.Sprint(strings.Join(words, " "), " seed=", d.seed))
}

func (d draw) axes() kind.Numbers {
	axes := kind.Numbers{}
	for i, p := range d.parameters {
		if x, err := strconv.ParseFloat(p.valueAt(d.at[i]), 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			axes[p.name] = x
		}
	}
	return axes
}

// commandLine quotes the words itself, so it takes any quotes around a placeholder with it.
func (d draw) commandLine() string {
	pairs := []string{"{seed}", fmt.Sprint(d.seed)}
	for i, p := range d.parameters {
		word := text.ShellWord(p.valueAt(d.at[i]))
		pairs = append(pairs, `"`+p.placeholder()+`"`, word, `'`+p.placeholder()+`'`, word, p.placeholder(), word)
	}
	return strings.NewReplacer(pairs...).Replace(d.line)
}

func (p *puzzle) runGenerator(ctx context.Context, d draw) (q problem, err error) {
	run := p.newProgram("generator", d.commandLine())
	run.Output = keyFile("")
	r, err := p.runner.Run(ctx, run.Command)
	q = problem{p: p, text: withLineEnd(asText(r.Stdout)), key: asText(r.Output)}
	// A generator may plant a key only sometimes.
	q.hasKey = d.plantsKey() && r.OutputFlaw == "" && (!isBlank(q.key) || p.solve == "")
	switch what := run.badEnd(r); {
	case err != nil:
		return q, err
	case what != "":
		return q, p.broken(run, what)
	case isBlank(q.text):
		return q, p.broken(run, "printed no problem")
	case !q.hasKey && p.solve == "":
		return q, p.broken(run, "wrote no key to the file {key}")
	}
	return q, nil
}
