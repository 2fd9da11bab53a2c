#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder.
# Base image: Ubuntu 22.04 (gradescope/autograder-base:ubuntu-22.04), or any with Python 3.10.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
# Students' code must be able to read this folder, and must not be able to read the source.
home="${TILERULES_HOME:-/opt/tilerules}"
python=/usr/bin/python3
umask 022

mapfile -t packages < "$source/packages.txt"
"$python" -c 'import ensurepip' 2>/dev/null || packages+=(python3 python3-venv)
if [ ${#packages[@]} -gt 0 ]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y -- "${packages[@]}"
fi
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
  echo "tilerules needs Python 3.10 or later: choose the base image Ubuntu 22.04" >&2
  exit 1
fi
"$python" -m venv "$home"
"$home/bin/pip" install --quiet --no-cache-dir "$source"/tilerules-*.whl

# A fault in the settings shows now, not on the first student.
cd "$source/course"
"$home/bin/tilerules" grade ../autograder.py --list
