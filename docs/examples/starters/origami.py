"""A first origami solver. It reads a problem on standard input, and prints an answer.

It lays the flat square over the silhouette. To do better, try folding in the paper that sticks out.
"""
import sys
from fractions import Fraction


def read_silhouette(words):
    """Returns a list of polygons, each a list of exact points (x, y). The skeleton comes after them."""
    polygons = []
    for _ in range(int(next(words))):
        count = int(next(words))
        polygons.append([tuple(map(Fraction, next(words).split(","))) for _ in range(count)])
    return polygons


def main():
    points = [point for polygon in read_silhouette(iter(sys.stdin.read().split())) for point in polygon]
    left = min(x for x, _ in points)
    bottom = min(y for _, y in points)
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    print(len(square))
    for x, y in square:
        print(f"{x},{y}")
    print(1)
    print("4 0 1 2 3")
    for x, y in square:
        print(f"{x + left},{y + bottom}")


main()
