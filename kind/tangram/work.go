package tangram

// What each part of the work is charged, in the units of budget.Work.
const (
	// The poses of a piece, for each vertex.
	poseWork = 2500
	// Measuring a corner of what is left, and looking through a group's poses.
	cornerWork, groupWork = 300, 500
	// Laying a pose, and each of its edges against each of the region's.
	moveWork, edgePairWork = 400, 20
	// Cutting it out of the region: once, for each edge, and for each pair of edges.
	cutWork, cutEdgeWork, cutPairWork = 1500, 400, 8
	// Writing and checking an answer, for each piece.
	answerWork = 8000
	// A round of polishing, for the cube of the pieces.
	polishWork = 20
)
