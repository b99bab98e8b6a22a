package outline

import (
	"fmt"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/text"
)

// font has five rows for each character, from the top. Half cells tell B from 8, and D from O and 0.
var font = map[string]string{
	"A": "◢#◣ #.# ### #.# #.#", "B": "##◣ #.# ### #.# ##◤", "C": "◢## #.. #.. #.. ◥##",
	"D": "##◣ #.# #.# #.# ##◤", "E": "### #.. ##. #.. ###", "F": "### #.. ##. #.. #..",
	"G": "◢## #.. #.# #.# ◥##", "H": "#.# #.# ### #.# #.#", "I": "### .#. .#. .#. ###",
	"J": "..# ..# ..# #.# ◥#◤", "K": "#.◢◤ #◢◤. ##.. #◥◣. #.◥◣", "L": "#.. #.. #.. #.. ###",
	"M": "#◣◢# #### #◥◤# #..# #..#", "N": "#◣.# ##◣# #◥## #.◥# #..#", "O": "◢#◣ #.# #.# #.# ◥#◤",
	"P": "##◣ #.# ##◤ #.. #..", "Q": "◢#◣. #.#. #.#. #.#. ◥###", "R": "##◣ #.# ##◤ #◥◣ #.#",
	"S": "◢## #.. ◥#◣ ..# ##◤", "T": "### .#. .#. .#. .#.", "U": "#.# #.# #.# #.# ◥#◤",
	"V": "#..# #..# #◣◢# ◥##◤ .◥◤.", "W": "#..# #..# #◢◣# #### #◤◥#", "X": "#..# ◥◣◢◤ .##. ◢◤◥◣ #..#",
	"Y": "#.# #.# ◥#◤ .#. .#.", "Z": "### .◢◤ ◢◤. #.. ###",

	"0": "### #.# #.# #.# ###", "1": "◢#. .#. .#. .#. ###", "2": "##◣ ..# ◢#◤ #.. ###",
	"3": "##◣ ..# .## ..# ##◤", "4": "#.# #.# ### ..# ..#", "5": "### #.. ##◣ ..# ##◤",
	"6": "◢## #.. ##◣ #.# ◥#◤", "7": "### ..# .◢◤ .#. .#.", "8": "◢#◣ #.# ### #.# ◥#◤",
	"9": "◢#◣ #.# ◥## ..# ##◤",
}

// Character returns a capital or a digit of a block font, five cells high.
func Character(character string) (fold.Problem, error) {
	rows, ok := font[strings.ToUpper(strings.TrimSpace(character))]
	if !ok {
		return fold.Problem{}, fmt.Errorf("a text must be one letter from A to Z or one digit, not %s. "+
			"Draw anything else as a picture", text.Quote(character))
	}
	return readPicture(strings.ReplaceAll(rows, " ", "\n"))
}
