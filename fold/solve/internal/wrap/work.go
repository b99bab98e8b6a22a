package wrap

// What each part of the work is charged, in the units of budget.Work.
const (
	// Clipping a ring by one edge in floats, and each vertex of the ring.
	clipWork, clipVertexWork = 80, 8
	// Trying all the short turns in floats.
	shortTurnsWork = 500_000
	// Finding the side of a fold that a vertex is on.
	sideWork = 60
	// Shrinking, for each vertex, beside its exact product.
	shrinkWork = 1500
)
