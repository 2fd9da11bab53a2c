#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder.
# Put a tilerules wheel for Linux x86-64 beside it before zipping the folder's files.
set -euo pipefail
source_folder="$(cd "$(dirname "$0")" && pwd)"

wheels=("$source_folder"/tilerules-*.whl)
if [ ! -f "${wheels[0]}" ]; then
  echo "setup.sh: no tilerules wheel in the autograder's zip" >&2
  exit 1
fi
if ! python3 -c 'import ensurepip' 2>/dev/null; then
  apt-get update
  apt-get install -y python3-venv
fi
# An environment of its own keeps our two course modules away from any other script.
python3 -m venv "$source_folder/venv"
"$source_folder/venv/bin/pip" install "${wheels[0]}"
