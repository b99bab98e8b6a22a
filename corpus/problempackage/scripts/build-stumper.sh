#!/bin/sh
# Unpacks stumper into a new file, as a judge may run this as a user who cannot change the files that are here.
set -e
cd "$(dirname "$0")"
unpacked=stumper.$$
cat stumper.*.gz 2>/dev/null | gzip -dc >"$unpacked" 2>/dev/null || python3 -c '
import glob, gzip, sys
sys.stdout.buffer.write(gzip.decompress(b"".join(open(part, "rb").read() for part in sorted(glob.glob("stumper.*.gz")))))
' >"$unpacked"
chmod 755 "$unpacked"
mv -f "$unpacked" stumper
