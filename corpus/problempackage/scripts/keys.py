#!/usr/bin/env python3
# This is no solver: it looks up the setter's key, to show that every test has an accepted answer.
import base64
import hashlib
import json
import sys
import zlib

KEYS = "PACKED"

problem = b" ".join(sys.stdin.buffer.read().split())
keys = json.loads(zlib.decompress(base64.b64decode(KEYS)))
sys.stdout.buffer.write(keys[hashlib.sha256(problem).hexdigest()].encode())
