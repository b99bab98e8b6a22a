package fill

// What each part of the work is charged, in the units of budget.Work.
const (
	// Sifting a cell, each word of its bitmaps, each that is not empty, and each twin looked up.
	supportWork, wordWork, liveWordWork, twinWork = 70, 16, 16, 15
	// Each face laid on a board, each tile of a new grid, and each cell looked at in passing.
	boardWork, gridWork, cellScanWork = 150, 130, 8
	// Trying to land a tile, erasing one, and pricing a vertex.
	tryWork, eraseWork, priceWork = 80, 60, 60
	// Each vertex whose text is measured.
	textWork = 250
	// Each entry of a table of Reach, and each crease of an exact mesh.
	entryWork, creaseWork = 8, 16_000
)
