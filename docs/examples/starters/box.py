"""A first box packer. It reads a problem on standard input, and prints an answer.

It puts each item, the largest first, in the first place where it fits. To do better, try going back when one does not.
"""
import sys


def read_problem(lines):
    """Returns the set of free cells, and a list of items. A cell is (x, y), and an item is a list of cells."""
    rows = [words for words in (line.split("#")[0].split() for line in lines) if words]
    width, height = map(int, rows[0])
    free = {(x, y) for x in range(width) for y in range(height)}
    items = []
    for words in rows[1:]:
        if words[0] == "blocked":
            free -= set(cells_of(words[1:]))
        else:
            items.append(cells_of(words))
    return free, items


def cells_of(words):
    numbers = [int(word) for word in words]
    return list(zip(numbers[0::2], numbers[1::2]))


def turned(item, quarter_turns):
    """Turns an item anticlockwise, and slides it until it touches both axes."""
    for _ in range(quarter_turns):
        item = [(-y, x) for x, y in item]
    left = min(x for x, _ in item)
    bottom = min(y for _, y in item)
    return [(x - left, y - bottom) for x, y in item]


def first_place(item, free):
    """Returns the orientation, the shift and the cells of a place for the item, or None."""
    shapes = [turned(item, orientation) for orientation in range(4)]
    for x, y in sorted(free):
        for orientation, shape in enumerate(shapes):
            first_x, first_y = min(shape)
            cells = {(a + x - first_x, b + y - first_y) for a, b in shape}
            if cells <= free:
                return orientation, x - first_x, y - first_y, cells
    return None


def main():
    free, items = read_problem(sys.stdin)
    print("# ITEM ORIENTATION X Y")
    for number in sorted(range(len(items)), key=lambda n: -len(items[n])):
        place = first_place(items[number], free)
        if place:
            orientation, x, y, cells = place
            free -= cells
            print(number, orientation, x, y)


main()
