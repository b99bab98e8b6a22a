"""generate.py SEED VERTICES DEGREE KEY: prints a problem, and writes its planted colouring to the file KEY."""
import random
import sys

seed, n, degree, key = int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), sys.argv[4]
rng = random.Random(seed)
colours = [rng.randint(1, 3) for _ in range(n)]
allowed = [(a + 1, b + 1) for a in range(n) for b in range(a + 1, n) if colours[a] != colours[b]]
edges = rng.sample(allowed, min(len(allowed), round(n * degree / 2)))

print(n, len(edges))
for a, b in sorted(edges):
    print(a, b)
with open(key, "w") as file:
    print(*colours, file=file)
