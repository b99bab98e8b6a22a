package task

// What each part of the work is charged, in the units of budget.Work.
const (
	// Shrinking and judging, for each vertex, beside its exact products.
	vertexWork = 2000
)
