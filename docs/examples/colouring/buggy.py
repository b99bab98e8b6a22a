"""A solver with a bug, for stumper stump to find."""
import sys

(n, m), *edges = [tuple(map(int, line.split())) for line in sys.stdin]
neighbours = {vertex: [] for vertex in range(1, n + 1)}
for a, b in edges:
    neighbours[a].append(b)
    neighbours[b].append(a)
order = sorted(neighbours, key=lambda vertex: -len(neighbours[vertex]))
colours = {}


def search(done):
    if done == n:
        return True
    vertex = order[done]
    for colour in sorted({1, 2, 3} - {colours.get(other) for other in neighbours[vertex]}):
        colours[vertex] = colour
        if search(done + 1):
            return True
    return False


search(0)
print(*(colours.get(vertex, 1) for vertex in neighbours))
