"""draw.py PROBLEM ANSWER: prints an SVG of the graph. The answer may be an empty file."""
import math
import sys

with open(sys.argv[1]) as problem, open(sys.argv[2], errors="replace") as answer:
    (n, m), *edges = [tuple(map(int, line.split())) for line in problem]
    colours = dict(enumerate(answer.read().split(), 1))
paints = {"1": "#f2b134", "2": "#4f9dd9", "3": "#6cbf84"}
angles = {vertex: 2 * math.pi * vertex / n for vertex in range(1, n + 1)}
places = {vertex: (250 + 220 * math.sin(a), 250 - 220 * math.cos(a)) for vertex, a in angles.items()}
radius = min(22, 600 / n)

print('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 500 500">')
for a, b in edges:
    (x1, y1), (x2, y2) = places[a], places[b]
    clashes = a in colours and colours[a] == colours.get(b)
    stroke = 'stroke="#e0452f" stroke-width="5"' if clashes else 'stroke="#8892a0"'
    print(f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" {stroke}/>')
for vertex, (x, y) in places.items():
    print(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{paints.get(colours.get(vertex), "#dddddd")}"/>')
    if radius > 10:
        print(f'<text x="{x:.1f}" y="{y + radius / 3:.1f}" font-size="{radius:.1f}" text-anchor="middle">{vertex}</text>')
print("</svg>")
