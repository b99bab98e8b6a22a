"""A first tetromino tiler. It reads a problem on standard input, and prints an answer.

It goes through the cells in reading order, and lays the first shape that fits. To do better, try choosing the
shape that leaves its neighbours easiest to cover.
"""
import sys

# The shapes from number 1 on, with a slash between rows.
PICTURES = """##/## #/#/#/# #### #./#./## ..#/### ##/.#/.# ###/#.. .#/.#/## ###/..# ##/#./#. #../###
    #./##/#. .#./### .#/##/.# ###/.#. .##/##. #./##/.# ##./.## .#/##/#.""".split()


def offsets_of(picture):
    """Returns a shape's cells as (row, column), counted from its first."""
    cells = [(r, c) for r, row in enumerate(picture.split("/")) for c, mark in enumerate(row) if mark == "#"]
    return [(r, c - cells[0][1]) for r, c in cells]


def read_problem(lines):
    """Returns the set of cells to cover, and how often each capped shape may be used."""
    rows = [words for words in (line.split("#")[0].split() for line in lines) if words]
    grid = [words[0] for words in rows if len(words) == 1]
    region = {(r, c) for r, row in enumerate(grid) for c, digit in enumerate(row) if digit == "1"}
    stock = {int(words[0]): int(words[1]) for words in rows if len(words) == 2}
    return region, stock


def main():
    uncovered, stock = read_problem(sys.stdin)
    shapes = {number: offsets_of(picture) for number, picture in enumerate(PICTURES, 1)}
    print("# SHAPE ROW COLUMN")
    for row, column in sorted(uncovered):
        if (row, column) not in uncovered:
            continue
        for number, offsets in shapes.items():
            cells = {(row + r, column + c) for r, c in offsets}
            if stock.get(number) != 0 and cells <= uncovered:
                uncovered -= cells
                if number in stock:
                    stock[number] -= 1
                print(number, row, column)
                break


main()
