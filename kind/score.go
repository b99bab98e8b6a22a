package kind

// Numbers are named quantities.
type Numbers map[string]float64

// Score is a cheap estimate of how hard a problem is.
type Score struct {
	// Hardness runs from 0 to 1.
	Hardness float64 `json:"hardness"`
	// Forecast is nil for a kind without a contest to learn from.
	*Forecast
	Features Numbers `json:"features"`
}

// Forecast says how a problem would fare in a contest.
type Forecast struct {
	ExpectedSolvers float64 `json:"expected_solvers"`
	// SolversLow and SolversHigh bound the count four times in five.
	SolversLow     float64 `json:"solvers_low"`
	SolversHigh    float64 `json:"solvers_high"`
	ExpectedPoints float64 `json:"expected_points"`
	// Percentile is the share of the contest's problems that score easier, from 0 to 100.
	Percentile    float64  `json:"percentile"`
	SolutionSize  int      `json:"solution_size"`
	SizeEstimated bool     `json:"size_estimated"`
	Drivers       []Driver `json:"drivers"`
}

// Driver is a feature's part in a score: how much it adds to the hardness.
type Driver struct {
	Feature string  `json:"feature"`
	Effect  float64 `json:"effect"`
}
