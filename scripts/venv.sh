#!/bin/sh
# venv.sh PYTHON FOLDER
# Makes a virtual environment with pip in it, without root, even where Debian's python3-venv
# is not installed.
set -eu
python=$1 venv=$2

if ! "$python" -c 'import sys, venv; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "Tapbank needs Python 3.11 or later. On Debian: sudo apt-get install python3-venv" >&2
    echo "To choose another Python: make run PYTHON=python3.12" >&2
    exit 1
fi

if "$python" -c 'import ensurepip' 2>/dev/null; then
    exec "$python" -m venv "$venv"
fi

"$python" -m venv --without-pip "$venv"
unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT
echo "This Python comes without pip. Fetching Debian's copy..."
if command -v apt-get >/dev/null &&
    "$(dirname "$0")/unpack-debs.sh" "$unpacked" "$(dpkg --print-architecture)" python3-pip-whl; then
    # A wheel is a zip file, and pip runs from one.
    for wheel in "$unpacked"/usr/share/python-wheels/pip-*.whl; do
        "$venv/bin/python" "$wheel/pip" install --quiet --no-index "$wheel" && exit 0
    done
fi
echo "That failed. Run this, then try again: sudo apt-get install python3-venv" >&2
exit 1
