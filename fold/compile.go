package fold

// Compile returns the problem of a valid, normalized solution. Rings and segments
// are sorted by their coordinates, so their order tells nothing about the folds.
func Compile(s Solution) (Problem, error) {
	if err := s.Validate(); err != nil {
		return Problem{}, err
	}
	if err := checkNormalized(s); err != nil {
		return Problem{}, err
	}
	return s.Outline(), nil
}
