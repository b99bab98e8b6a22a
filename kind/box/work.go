package box

// What each part of the work is charged, in the units of budget.Work.
const (
	// Setting up the forms of an item, and each word of a table.
	itemWork, tableWork = 3000, 600
	// A node of the search, and each word of the tables that it reads.
	nodeWork, wordWork = 25, 2
	// Trying an orientation at a cell.
	fitWork = 8
	// Taking out an item, and the distance to each that is packed.
	liftWork, distanceWork = 100, 10
	// Scoring and sorting a child of the beam, and making a packing of one.
	childWork, packingWork = 350, 900
	// Starting to repack.
	repackWork = 500
)
