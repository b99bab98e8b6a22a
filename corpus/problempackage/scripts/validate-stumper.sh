#!/bin/sh
# Reads a problem on standard input, and passes it if it is just as Stumper writes it.
here=$(dirname "$0")
[ -x "$here/stumper" ] || "$here/build" </dev/null || exit 1
# The empty answer is wrong for every problem, which gives 1. A problem that is refused gives 2.
message=$("$here/stumper" check FLAGS --strict -- - /dev/null 2>&1)
[ $? -le 1 ] && exit 42
echo "$message" >&2
exit 43
