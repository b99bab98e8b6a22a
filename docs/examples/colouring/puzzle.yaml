# Try these in the folder above this one:
#   stumper generate --kind ./colouring --count 6 --out hard
#   stumper stump --kind ./colouring --against 'python3 colouring/buggy.py' --out bugs
name: colouring
rules: rules.md
generate: python3 generate.py {seed} {vertices} {degree} {key}
parameters:
  vertices: 3..90
  degree: 1.0..6.0
validate: python3 validate.py
solve: python3 solve.py
check: python3 check.py {problem} {solution}
draw: python3 draw.py {problem} {solution}
