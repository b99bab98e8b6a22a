"""Runs a puzzle's own programs as the validators of a problem package. judge.json names them.

    judge.py validate < INPUT
    judge.py check INPUT ANSWER FEEDBACK_DIR < OUTPUT

It exits with 42 to accept, with 43 to reject, and with 1 if a program of the puzzle has failed.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile

ACCEPT, REJECT = 42, 43
HERE = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(HERE, "judge.json"), encoding="utf-8") as file:
    SETTINGS = json.load(file)


def read(path):
    with open(path, "rb") as file:
        return file.read()


def run(line, paths, stdin):
    """Returns the status of one of the puzzle's lines, and what it printed on its two streams."""
    def path_of(match):
        return shlex.quote(os.path.abspath(paths[match.group(2)]))

    line = re.sub(r"""(["']?)\{(%s)\}\1""" % "|".join(paths), path_of, line)
    with open(paths[stdin], "rb") as file:
        done = subprocess.run(line, shell=True, cwd=os.path.join(HERE, "puzzle"), stdin=file,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


def validate():
    """Returns why the problem on standard input is not allowed, or None."""
    problem = sys.stdin.buffer.read()
    if not SETTINGS["validate"]:
        is_known = hashlib.sha256(problem).hexdigest() in SETTINGS["tests"]
        return None if is_known else "the puzzle has no validator, and this is none of the tests that were packaged"
    if not problem.endswith(b"\n"):
        return "its last line does not end"
    for flaw, pattern in SETTINGS["forbidden"].items():
        if re.search(pattern.encode(), problem):
            return "it has " + flaw + ", unlike the tests that were packaged"
    with tempfile.NamedTemporaryFile() as file:
        file.write(problem)
        file.flush()
        status, out, err = run(SETTINGS["validate"], {"problem": file.name}, "problem")
    return None if status == 0 else out + err or "the validator refuses it"


def ruling(problem, answer, key):
    """Returns whether the checker accepts an answer, its score, and what the checker printed."""
    status, out, err = run(SETTINGS["check"], {"problem": problem, "solution": answer, "key": key}, "solution")
    if status in (1, 2, 4, 8):
        return False, None, out + err
    if status != 0 and not (status == 7 and SETTINGS["scores"]):
        sys.exit("the checker ended with status %d: %s" % (status, out + err))
    number = r"(?:\B[-+])?\b\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
    numbers = re.findall(number, out) or re.findall(number, err)
    if SETTINGS["scores"] and not numbers:
        sys.exit("the checker printed no score")
    return True, float(numbers[-1]) if numbers else None, out + err


def relative(score, best):
    if score <= best if SETTINGS["scores"] == "lower" else score >= best:
        return 1.0
    return min(score / best, best / score) if score * best > 0 else 0.0


def check(problem, key, feedback):
    """Returns whether the answer on standard input is accepted, and why."""
    answer = sys.stdin.buffer.read().replace(b"\r\n", b"\n")
    if not SETTINGS["check"]:
        return answer.split() == read(key).split(), "the answer must have the words of the key"
    if not answer.strip() and read(key).strip():
        return False, "the answer is empty"
    with tempfile.NamedTemporaryFile(dir=feedback) as file:  # a judge may allow writing nowhere else
        file.write(answer)
        file.flush()
        is_accepted, score, said = ruling(problem, file.name, key)
    if is_accepted and SETTINGS["scores"]:
        is_key_accepted, best, _ = ruling(problem, key, key)
        if not is_key_accepted:
            sys.exit("the checker rejects the key")
        with open(os.path.join(feedback, SETTINGS["score_file"]), "w") as file:
            print("%.9f" % relative(score, best), file=file)
    return is_accepted, said.strip() or ("accepted" if is_accepted else "the checker rejects the answer")


if sys.argv[1] == "validate":
    refusal = validate()
    if refusal:
        print(refusal, file=sys.stderr)
    sys.exit(REJECT if refusal else ACCEPT)
accepted, message = check(*sys.argv[2:5])
with open(os.path.join(sys.argv[4], "judgemessage.txt"), "w", encoding="utf-8") as file:
    print(message[-4000:], file=file)
sys.exit(ACCEPT if accepted else REJECT)
