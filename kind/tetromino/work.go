package tetromino

// What each part of the work is charged, in the units of budget.Work.
const (
	// Finding the shapes that fit at a cell.
	cellWork = 60
	// Ordering a sweep: each site, and each cell of the region.
	orderSiteWork, orderCellWork = 4, 15
	// One move of a repair.
	repairWork = 1300
	// Listing the pieces: each site, and each piece that is shuffled.
	listSiteWork, shuffleWork = 2, 10
	// Retiling a window, each piece in it, and each node of its search.
	windowWork, windowPieceWork, nodeWork = 300, 200, 110
)
