package pins

// What each part of the work is charged, in the units of budget.Work.
const (
	// The distance between two pins.
	distanceWork = 4
	// A new pin against a tip of the silhouette.
	tipWork = 5
	// A cell of the paper in the search for a witness, and each disc around it.
	cellWork, discWork = 20, 6
)
