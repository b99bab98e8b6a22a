"""Reads a problem, and exits with 0 if the rules allow it."""
import re
import sys

text = sys.stdin.read()
if not re.fullmatch(r"((0|[1-9][0-9]*) (0|[1-9][0-9]*)\n)+", text):
    sys.exit("every line must have two numbers, with one space between them")
(n, m), *edges = [tuple(map(int, line.split())) for line in text.splitlines()]
if not 1 <= n <= 200 or len(edges) != m:
    sys.exit("the first line must have 1 to 200 vertices, and the number of edges")
if not all(1 <= a <= n and 1 <= b <= n and a != b for a, b in edges):
    sys.exit("an edge must join two different vertices")
if len({frozenset(edge) for edge in edges}) != m:
    sys.exit("an edge comes twice")
