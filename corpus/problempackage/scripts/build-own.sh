#!/bin/sh
# Unpacks the puzzle's folder into new files, as a judge may run this as a user who cannot change the files that are
# here. Then it runs the puzzle's own build.
set -e
cd "$(dirname "$0")"
umask 022
rm -rf puzzle
python3 -W ignore -c '
import glob, io, tarfile
packed = b"".join(open(part, "rb").read() for part in sorted(glob.glob("puzzle.tar.*.gz")))
tarfile.open(fileobj=io.BytesIO(packed)).extractall("puzzle")
'
cd puzzle
sh -c BUILD
: >.built
