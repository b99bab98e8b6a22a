package worlds

// hex is a cell or a step, along the axes east and south-east.
type hex struct{ east, southEast int }

// directions run clockwise from the east.
var directions = [6]hex{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}

func (h hex) plus(d hex) hex { return hex{h.east + d.east, h.southEast + d.southEast} }

func (h hex) turned(sixths int) hex {
	for range sixths {
		h = hex{-h.southEast, h.east + h.southEast}
	}
	return h
}

func hexAt(x, y int) hex { return hex{x - y>>1, y} }

// index returns -1 for a cell that is not at least so far inside the world.
func (h hex) index(inside int) int {
	x, y := h.east+h.southEast>>1, h.southEast
	if min(x, y) < inside || max(x, y) >= side-inside {
		return -1
	}
	return y*side + x
}
