#!/bin/sh
# Called as: run INPUT ANSWER FEEDBACK_DIR < OUTPUT. It accepts any exact solution, not only the key.
here=$(dirname "$0")
[ -x "$here/stumper" ] || "$here/build" </dev/null || exit 1
# This exits with 0 for an exact answer, with 1 for any other, and with 2 if it cannot read the problem.
"$here/stumper" check FLAGS -- "$1" - >"$3/judgemessage.txt" 2>&1
case $? in
  0) exit 42 ;;
  1) exit 43 ;;
  *) cat "$3/judgemessage.txt" >&2; exit 1 ;;
esac
