package refold

// What each part of the work is charged, in the units of budget.Work.
const (
	// For each edge of a state: listing it, weighing it for a line, and a half that that cuts off, and mirroring it.
	loadWork, weighWork, halfWork, placeWork = 80, 16, 55, 32
	// For each vertex and facet, and each hinge, that a line is tried on.
	sideWork, cutWork, hingeWork = 4, 19, 65
	// Scoring a set of parts, and each hit in it.
	subsetWork, hitWork = 65, 7
	// The prospects of a state: for each segment, each stray edge, and each image in its bucket.
	prospectWork, lookupWork, imageWork = 6, 30, 12
	// Making a fold and drawing it on the raster, for each facet.
	foldWork = 230
	// Setting up, for each segment, and trying a start.
	segmentWork, startWork = 5000, 150
	// For the samples of the rim: locating a point for a side, toggling a row, and merging one.
	locateWork, toggleWork, rowWork = 3, 6, 1
	// For a line of a finishing pass: each row that a facet covers, each facet, and each of those with each bare spot.
	coveredRowWork, ownerWork, spotWork = 6, 8, 5
	// The test in floats of a state that seems to be a solution, for each pair of an edge and a side of the rim.
	rimWork = 10
)
