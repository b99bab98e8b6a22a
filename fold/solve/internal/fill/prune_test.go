package fill

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

// boards lays out shapes with notches, with edges off the lattice, whose tabs have twins, and one of several words.
func boards(t *testing.T) (boards []*Board) {
	for _, outline := range []string{
		"1 6 0,0 1/2,0 1/2,1/4 1/4,1/4 1/4,1/2 0,1/2 0",
		"1 5 0,0 1/2,0 1/4,1/4 1/2,1/2 0,1/2 0",
		"1 6 0,0 1/2,0 1/2,1/5 1/7,2/9 1/4,1/2 0,1/2 0",
		"1 8 0,0 5/8,0 5/8,5/8 1/2,5/8 1/2,1/8 1/8,1/8 1/8,5/8 0,5/8 0",
	} {
		p, err := fold.ReadProblem(strings.NewReader(outline))
		if err != nil {
			t.Fatal(err)
		}
		meter := budget.New(t.Context(), 0)
		guesses := lattice.Find(p.Silhouette, meter)
		for _, guess := range guesses[:min(len(guesses), 4)] {
			if s := lattice.NewSurface(guess.Frame, p.Silhouette, meter); s != nil {
				boards = append(boards, NewBoard(s, meter))
			}
		}
	}
	hasTwins := func(b *Board) bool { return slices.Max(b.twinned[lattice.Even]) != 0 }
	if !slices.ContainsFunc(boards, hasTwins) || !slices.ContainsFunc(boards, func(b *Board) bool { return b.words > 1 }) {
		t.Fatal("the test needs a board with twins, and one of several words")
	}
	return boards
}

// supportByBruteForce tries every landing of a cell: a centre, and two corners of each colour with all four faces.
func supportByBruteForce(b *Board, allowed [5]map[int32]bool) (support [5]map[int32]bool) {
	for k := range support {
		support[k] = map[int32]bool{}
	}
	for centre := range allowed[4] {
		isFace := map[[2]int32]bool{}
		for _, f := range b.Fans[centre] {
			isFace[[2]int32(b.Faces[f].Vertices[:2])] = true
		}
		for one := range isFace {
			for other := range isFace {
				landing := [5]int32{one[0], other[0], one[1], other[1], centre}
				fits := isFace[[2]int32{one[0], other[1]}] && isFace[[2]int32{other[0], one[1]}]
				for k, v := range landing {
					fits = fits && allowed[k][v]
				}
				for k := 0; fits && k < len(landing); k++ {
					support[k][landing[k]] = true
				}
			}
		}
	}
	return support
}

func TestPropagationKeepsExactlyThePlacesOfSomeLanding(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, b := range boards(t) {
		p := newPropagator(b, budget.New(t.Context(), 0))
		for range 50 {
			var allowed [5]map[int32]bool
			var domains [5][]uint64
			share := 0.3 + 0.7*rng.Float64()
			for k := range domains {
				allowed[k], domains[k] = map[int32]bool{}, make([]uint64, b.words)
				for v, place := range b.Places {
					if place.Colour() == lattice.Colour(k/2) && rng.Float64() < share {
						allowed[k][int32(v)] = true
						for _, s := range b.slots[v] {
							domains[k][s.word()] |= s.bit()
						}
					}
				}
			}
			want := supportByBruteForce(b, allowed)
			if found := p.findSupport(domains[0], domains[1], domains[2], domains[3], domains[4]); found != (len(want[4]) > 0) {
				t.Fatalf("a landing was found: %v, but %d centres have one", found, len(want[4]))
			}
			for k, domain := range domains {
				if p.loses(k, domain) {
					p.narrow(k, domain)
				}
				for v := range allowed[k] {
					if s := b.slots[v][0]; domain[s.word()]&s.bit() != 0 != want[k][v] {
						t.Fatalf("vertex %d of the cell at %v: brute force says %v", k, b.Places[v], want[k][v])
					}
				}
			}
		}
	}
}

// landings returns where a folding puts each vertex of the paper, once it has checked that all its tiles agree.
func landings(t *testing.T, f *Folding) map[int32]int32 {
	landed := map[int32]int32{}
	for tile, face := range f.image {
		for c := 0; face != none && f.grid.tiles[tile].whole && c < 3; c++ {
			from, to := f.grid.tiles[tile].vertices[c], f.board.Faces[face].Vertices[c]
			if before, isKnown := landed[from]; isKnown && before != to {
				t.Fatal("the folding tears the paper")
			}
			landed[from] = to
		}
	}
	return landed
}

func TestReachAllowsEveryPairOfPointsOfARealFolding(t *testing.T) {
	rng, meter := rand.New(rand.NewPCG(2, 2)), budget.New(t.Context(), 0)
	tight := 0
	for _, b := range boards(t) {
		if !b.Aligned() || b.Across() > 20 {
			continue
		}
		vertices := make([]int32, len(b.Places))
		for v := range vertices {
			vertices[v] = int32(v)
		}
		reach := b.Reach(vertices, meter)
		for range 2 {
			seed := Pin{Paper: lattice.TriangleOf(lattice.Point{X: 1, Y: 1}, lattice.South),
				Face: rng.Int32N(int32(len(b.Faces)))}
			f := New(b, lattice.Sheet{Frame: b.Frame}, [][]Pin{{seed}}, rng, meter)
			if f == nil {
				continue
			}
			landed := landings(t, f)
			for p, v := range landed {
				for q, w := range landed {
					d := f.grid.nodes[p].place.Sub(f.grid.nodes[q].place)
					x, y := int(max(d.X, -d.X)), int(max(d.Y, -d.Y))
					least := int(reach.Least[(int(v)*len(vertices)+int(w))*reach.Width+min(min(x, y)/2, reach.Width-1)])
					if max(x, y) < least {
						t.Fatalf("%v and %v land on %v and %v, which Reach forbids", f.grid.nodes[p].place, f.grid.nodes[q].place,
							b.Places[v], b.Places[w])
					} else if max(x, y) == least && least > 0 {
						tight++
					}
				}
			}
		}
	}
	if tight == 0 {
		t.Error("no pair of points met its bound, so the test could not see one that is too high")
	}
}
