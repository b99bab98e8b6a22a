package lattice

// What each part of the work is charged, in the units of budget.Work.
const (
	// Drawing a slit, for each face.
	slitWork = 200
	// Joining the surface, for each face and each edge of the outline.
	faceWork, edgeWork = 600, 3000
	// The exact hull of a tab, and each of its triangles.
	tabWork, tabTriangleWork = 30_000, 700
)
