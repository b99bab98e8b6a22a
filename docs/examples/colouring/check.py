"""check.py PROBLEM ANSWER: exits with 0 if the answer is right, and otherwise with 1 and the reason."""
import sys

with open(sys.argv[1]) as problem, open(sys.argv[2], errors="replace") as answer:
    (n, m), *edges = [tuple(map(int, line.split())) for line in problem]
    colours = answer.read().split()
if len(colours) != n or not set(colours) <= {"1", "2", "3"}:
    sys.exit(f"the answer must have {n} colours, each from 1 to 3")
for a, b in edges:
    if colours[a - 1] == colours[b - 1]:
        sys.exit(f"the vertices {a} and {b} are joined, and have the same colour")
