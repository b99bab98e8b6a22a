package skeleton

// What each part of the work is charged, in the units of budget.Work.
const (
	// The straight distance between two places.
	pairWork = 3
	// The residues of a point, beside its exact subtraction.
	pointWork = 500
	// The direction of a line, beside its exact products.
	lineWork = 1000
)
