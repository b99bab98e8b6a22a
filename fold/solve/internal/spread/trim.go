package spread

import (
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/fill"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/fold/solve/internal/wrap"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// trim folds back the paper that lies on tabs, and then whatever that has pushed out
// over another edge.
func trim(m paper.Mesh, edges []*lattice.Edge, f *fill.Folding, meter *budget.Meter) paper.Mesh {
	var all, off []geom.Segment
	var tabs []lattice.Tab
	for _, e := range edges {
		all = append(all, e.Segment)
		if e.Tab != lattice.NoTab {
			off, tabs = append(off, e.Segment), append(tabs, e.Tab)
		}
	}
	if len(off) == 0 {
		return m
	}
	// At a reflex corner a tab lies across the next edge too, but must not be folded over that.
	onOwnTab := func(edge int, source geom.Point) bool { return f.TabAt(source) == tabs[edge] }
	return wrap.Trim(wrap.Trim(m, off, onOwnTab, meter), all, wrap.Anywhere, meter)
}
