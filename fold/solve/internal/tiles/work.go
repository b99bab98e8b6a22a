package tiles

// What each part of the work is charged, in the units of budget.Work.
const (
	// Trying a tile in floats, and each of its edges.
	tryWork, tryEdgeWork = 60, 10
	// Each edge of a new tile, in residues.
	layEdgeWork = 120
	// Making a variable.
	varWork = 150
	// Placing a tile, and taking it back later.
	placeWork = 60
	// Looking for an overlap, and each box compared.
	scanWork, boxWork = 10, 3
	// Two convex pieces whose boxes meet.
	separateWork = 50
	// Passing over a placed tile.
	settleWork = 3
	// Looking at one of its edges.
	linkWork = 10
	// Checking one of its corners.
	pinWork = 6
	// Weighing an edge.
	urgencyWork = 25
	// Looking at a root.
	rootWork = 10
	// Building the faces, for each half of an edge.
	halfWork = 100
)
