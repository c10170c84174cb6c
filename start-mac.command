#!/bin/sh
# Double-click this file on macOS to start Chalklab. Apple's own python3 is too old, so others are tried too.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
for python in python3.13 python3.14 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" run.py "$@"
  fi
done
echo "Chalklab needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again."
exit 1
