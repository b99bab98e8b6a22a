package creases

import (
	"math"

	"github.com/stumper/stumper/fold/solve/internal/pins"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/sat"
)

// A crease pattern is made of three kinds of part. Each is a variable, made when
// first needed and found again by its residues.
type partKind uint8

const (
	nodePart partKind = iota
	creasePart
	cornerPart
)

type part struct {
	kind  partKind
	index int32
}

const none = -1

// node is a pin on a joint, with its links. The pin has the same index on the board.
type node struct {
	// parent is the crease that first led here, or original the node that this was made as the image of. The
	// origin has neither.
	parent, original int32
	// image is set only under a symmetry, as it is in a crease and a corner.
	image int32
	// The last placed crease and corner at this node; each links to the one before.
	lastCrease, lastCorner int32
}

// crease says that the paper between two nodes is folded along a ray, or ends there.
type crease struct {
	nodes   [2]int32
	spoke   spoke // at end 0
	v       sat.Var
	checked uint32
	// options[slots[k]:slots[k+1]] are the corners that can fill slot k.
	slots  [5]int32
	filled [4]int32 // the placed corner in each slot, or none
	before [2]int32 // the crease placed before it at each end
	open   uint8    // a bit for each slot that has paper and no corner
	border bool
	// parent is the crease that it was first reached from, across a facet that
	// lies face down if mirrored. A root has none.
	mirrored bool
	parent   int32
	unit     complex128 // from end 0 on paper
	heading  float64
	turn     skeleton.FastPoint // takes the ray to the crease
	image    int32
	// isImage says that it was made as another's. It has no options, as its slots fill with those of the other.
	isImage bool
}

// A slot is one side of a crease at one end: twice the end, plus 1 for the side
// that is clockwise of the crease as it leaves that end.
const slotCount = 4

// corner says that two creases meet at a node with one facet between them, which
// runs counterclockwise from the first to the second.
type corner struct {
	creases  [2]int32
	node     int32
	v        sat.Var
	before   int32
	angle    float32
	straight bool
	// atEnds counts its creases that leave where their segment ends, unless it is straight.
	atEnds uint8
	// followed is the last visit to a root whose best pattern had it.
	followed uint32
	image    int32
}

// option is a way to fill a slot: a corner, its other crease, and that crease's far node.
type option struct{ corner, crease, node int32 }

func (c *crease) end(n int32) int {
	if c.nodes[0] == n {
		return 0
	}
	return 1
}

func (c *crease) spokeAt(end int) spoke {
	if end == 1 {
		return c.spoke.reversed()
	}
	return c.spoke
}

func (c *crease) headingAt(end int) float64 { return c.heading + math.Pi*float64(end) }

func (s *Search) newVar(kind partKind, index int32) sat.Var {
	sat.Push(&s.parts, part{kind, index})
	s.meter.Add(varWork)
	return s.sat.NewVar()
}

// nodeAt returns the node for a point and joint. A new one is at the far end of
// the crease that is about to be made.
func (s *Search) nodeAt(at skeleton.FastPoint, on skeleton.Sides, joint int32) int32 {
	n, fresh := s.board.Intern(at, on, joint)
	if fresh {
		s.board.Pins[n].Var = s.newVar(nodePart, n)
		sat.Push(&s.nodes, node{parent: int32(len(s.creases)), original: none, lastCrease: none, lastCorner: none})
		s.addNodeImages(n)
	}
	return n
}

func (s *Search) pin(n int32) *pins.Pin { return &s.board.Pins[n] }

// lay completes a crease of which end 0 and the direction are given, and returns
// its index, or none if it cannot be part of any pattern.
func (s *Search) lay(c crease) int32 {
	near := s.pin(c.nodes[0])
	at := s.Plus(near.At, s.Times(c.turn, s.rays[c.spoke.ray()].delta))
	on, sure := skeleton.Locate(at)
	isOnPaper := sure || skeleton.OnPaper(s.exactEnd(&c))
	if !isOnPaper || !s.fits(c.spoke, c.heading, near.On) || !s.fits(c.spoke.reversed(), c.headingAt(1), on) {
		return none
	}
	c.nodes[1] = s.nodeAt(at, on, s.rays[c.spoke.ray()^1].joint)
	return s.intern(c)
}

// intern returns the index of a crease whose nodes are given.
func (s *Search) intern(c crease) int32 {
	index, fresh := s.creaseTable.Intern(c.hash(), len(s.creases))
	if fresh {
		c.v = s.newVar(creasePart, index)
		c.unit = c.turn.Float * s.rays[c.spoke.ray()].unit
		s.addCrease(c)
		s.addCreaseImages(index)
	}
	return index
}

func (s *Search) addCrease(c crease) {
	c.border = s.pin(c.nodes[0]).On&s.pin(c.nodes[1]).On != 0
	c.slots[0] = none
	c.open, c.filled = s.paperedSlots(&c), [slotCount]int32{none, none, none, none}
	sat.Push(&s.creases, c)
}

// hash is the same from either end.
func (c *crease) hash() uint64 {
	low, high, lowSpoke := c.nodes[0], c.nodes[1], c.spoke
	if low > high {
		low, high, lowSpoke = high, low, lowSpoke.reversed()
	}
	return exact.Mix(uint64(low)<<32|uint64(high), uint64(lowSpoke))
}

func (k *corner) hash() uint64 {
	return exact.Mix(uint64(k.creases[0])<<32|uint64(k.creases[1]), uint64(k.node))
}

// expand lists the options of each slot of a crease.
func (s *Search) expand(index int32) {
	for slot := range slotCount {
		s.creases[index].slots[slot] = int32(len(s.options))
		if s.paperedSlots(&s.creases[index])>>slot&1 == 1 {
			for _, t := range s.turnsFrom(s.creases[index].spokeAt(slot / 2)) {
				s.addOption(index, slot, t)
			}
		}
	}
	s.creases[index].slots[slotCount] = int32(len(s.options))
}

// paperedSlots leaves out the side of a border that faces away from the paper.
func (s *Search) paperedSlots(c *crease) uint8 {
	const left, right = 0b1001, 0b0110
	if !c.border {
		return left | right
	}
	toCentre := skeleton.Centre - s.pin(c.nodes[0]).At.Float
	if real(c.unit)*imag(toCentre) > imag(c.unit)*real(toCentre) {
		return left
	}
	return right
}

func (s *Search) addOption(index int32, slot int, t turn) {
	from := &s.creases[index]
	end, clockwise := slot/2, slot%2 == 1
	n, sp := from.nodes[end], from.spokeAt(end)
	next := crease{nodes: [2]int32{n}, spoke: t.to, parent: index, mirrored: sp.onRight() != clockwise, turn: from.turn}
	a, b := &s.rays[sp.ray()], &s.rays[t.to.ray()]
	s.meter.Add(optionWork)
	turn := from.turn.Float
	if next.mirrored {
		turn *= a.line.Spin.Float * complex(real(b.line.Spin.Float), -imag(b.line.Spin.Float))
	}
	far := s.pin(n).At.Float + turn*b.delta.Float
	if skeleton.OffPaper(far) || s.stretchesToImage(far, s.rays[t.to.ray()^1].joint) {
		return
	}
	if isInner := s.pin(n).On == 0; isInner && !s.fills(sp, t.to, fullTurn-t.angle) {
		return
	}
	if next.mirrored {
		next.turn = s.Times(from.turn, s.Times(a.line.Spin, s.Conj(b.line.Spin)))
	}
	next.heading = from.headingAt(end) + t.angle
	if clockwise {
		next.heading -= 2 * t.angle
	}
	next.heading -= fullTurn * math.Round(next.heading/fullTurn)
	s.meter.Add(layWork)
	other := s.lay(next)
	if other == none {
		return
	}
	pair := [2]int32{index, other}
	if clockwise {
		pair = [2]int32{other, index}
	}
	made := corner{creases: pair, node: n, angle: float32(t.angle), straight: t.straight}
	k, fresh := s.cornerTable.Intern(made.hash(), len(s.corners))
	if fresh {
		made.v = s.newVar(cornerPart, k)
		for _, arm := range [2]*ray{a, b} {
			if arm.last && !t.straight {
				made.atEnds++
			}
		}
		sat.Push(&s.corners, made)
		s.addCornerImages(k)
	}
	o := &s.creases[other]
	sat.Push(&s.options, option{k, other, o.nodes[1-o.end(n)]})
}

// addRoots lists the ways in which the bottom border can leave the origin.
func (s *Search) addRoots() {
	for sp := range spoke(2 * len(s.rays)) {
		r := &s.rays[sp.ray()]
		canBeBorder := r.line.Rational && s.hasPaper(sp) && r.length <= 1+skeleton.Slack
		if s.meter.Ended() || !canBeBorder || s.stretchesToImage(0, r.joint) || !s.fillsToBorder(sp, math.Pi/2) {
			continue
		}
		origin := s.nodeAt(skeleton.FastPoint{}, skeleton.Bottom|skeleton.Left, r.joint)
		s.nodes[origin].parent = none
		if root := s.lay(crease{nodes: [2]int32{origin}, spoke: sp, parent: none, turn: s.Level(r.half)}); root != none {
			s.roots = append(s.roots, root)
		}
	}
}
