#!/bin/sh
here=$(dirname "$0")
[ -e "$here/puzzle/.built" ] || [ ! -e "$here/puzzle.tar.00.gz" ] || "$here/build" </dev/null >&2 || exit 1
exec python3 -B "$here/judge.py" JOB "$@"
