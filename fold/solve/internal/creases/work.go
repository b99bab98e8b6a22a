package creases

// What each part of the work is charged, in the units of budget.Work.
const (
	// Making a variable.
	varWork = 150
	// Trying a corner in floats.
	optionWork = 40
	// Laying its next crease in residues, and looking it up.
	layWork = 250
	// Making the image of a node or a crease.
	imageWork = 120
	// Placing a crease, and taking it back later.
	creaseWork = 60
	// The same for a corner.
	cornerWork = 40
	// Passing over a placed crease.
	settleWork = 3
	// Narrowing a slot, and each of its options.
	slotWork, slotOptionWork = 10, 5
	// Checking that an option still fits.
	viableWork = 20
	// Looking for a clash, and each box compared.
	clashScanWork, boxWork = 20, 3
	// Two creases whose boxes meet.
	clashWork = 25
	// The angle between two creases at a node.
	sharedNodeWork = 40
	// Whether a crease runs into a corner.
	splitWork = 15
	// Weighing an open slot, and each of its options.
	urgencyWork, optionUrgencyWork = 30, 12
	// Weighing a root.
	rootWork = 30
	// Taking a state of a fan off the queue.
	queueWork = 60
	// Expanding that state, and each turn from it.
	stateWork, turnWork = 80, 25
	// Building the graph, for each half of an edge.
	halfWork = 200
	// Comparing an option with an edge of a hint.
	hintWork = 2
)
