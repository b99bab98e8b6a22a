// Package pins keeps the points of the paper whose destination a search has fixed,
// and holds them to the law that folding never stretches.
package pins

import (
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/sat"
)

// none stands for no pin.
const none = -1

// Pin is the variable that says a point of the paper lands on a place of a Metric.
type Pin struct {
	At    skeleton.FastPoint
	Place int32
	Var   sat.Var
	On    skeleton.Sides
	// checked is the serial up to which it clashes with nothing.
	checked uint32
}

type placedPin struct {
	at         complex128
	place, pin int32
	serial     uint32
}

// Board holds the pins of one search.
//
// Every placing takes a new serial number. What was placed before a pin's last
// check and is placed still has been compared with it, whatever came and went since.
type Board struct {
	Pins []Pin

	metric *skeleton.Metric
	sat    *sat.Solver
	meter  *budget.Meter
	table  sat.Table
	placed []placedPin
	serial uint32
	reach
}

// NewBoard returns an empty board.
func NewBoard(metric *skeleton.Metric, solver *sat.Solver, meter *budget.Meter) *Board {
	b := &Board{metric: metric, sat: solver, meter: meter}
	for _, place := range metric.Tips {
		b.tips = append(b.tips, tip{place, 1 + 1i})
	}
	return b
}

// Intern returns the index of a pin, and whether it is new. The caller gives a new one its Var.
func (b *Board) Intern(at skeleton.FastPoint, on skeleton.Sides, place int32) (int32, bool) {
	index, fresh := b.table.Intern(exact.Mix(at.Mod.Hash(), uint64(place)), len(b.Pins))
	if fresh {
		sat.Push(&b.Pins, Pin{At: at, Place: place, On: on})
	}
	return index, fresh
}

// Place places a pin that became true, or reports its conflict.
func (b *Board) Place(index int32) bool {
	pin := &b.Pins[index]
	if other := b.clash(index); other != none {
		return b.sat.Fail(pin.Var.Not(), b.Pins[other].Var.Not())
	}
	b.serial++
	b.placed = append(b.placed, placedPin{pin.At.Float, pin.Place, index, b.serial})
	return true
}

// Remove takes back the last pin placed.
func (b *Board) Remove() {
	b.placed = b.placed[:len(b.placed)-1]
	b.seen = min(b.seen, len(b.placed))
}

// Viable reports whether a pin can be true. If it clashes with a placed one, it is made false.
func (b *Board) Viable(index int32) bool {
	v := b.Pins[index].Var
	if b.sat.True(v) || b.sat.False(v) {
		return b.sat.True(v)
	}
	other := b.clash(index)
	if other != none {
		b.sat.Imply(v.Not(), b.Pins[other].Var.Not())
	}
	return other == none
}

// clash returns the earliest placed pin that is nearer on paper than in the silhouette.
func (b *Board) clash(index int32) int32 {
	me := &b.Pins[index]
	i := len(b.placed)
	for i > 0 && b.placed[i-1].serial > me.checked {
		i--
	}
	b.meter.Add(budget.Work(distanceWork * (len(b.placed) - i)))
	apart := b.metric.Row(me.Place)
	for ; i < len(b.placed); i++ {
		other := &b.placed[i]
		d := other.at - me.At.Float
		if d2 := planar.Dot(d, d); d2 < apart[other.place] ||
			d2 < skeleton.Slack*skeleton.Slack && other.pin != index && b.Pins[other.pin].At.Mod == me.At.Mod {
			me.checked = other.serial - 1
			return other.pin
		}
	}
	me.checked = b.serial
	return none
}
