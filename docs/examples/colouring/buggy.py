"""A solver with a bug, for stumper stump to find. It gives each vertex the first free colour, and never goes back."""
import sys

(n, m), *edges = [tuple(map(int, line.split())) for line in sys.stdin]
colours = {}
for vertex in range(1, n + 1):
    taken = {colours.get(a + b - vertex) for a, b in edges if vertex in (a, b)}
    colours[vertex] = min({1, 2, 3} - taken, default=1)
print(*colours.values())
