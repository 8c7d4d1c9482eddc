#!/bin/sh
# Checks every shell script in the project, whatever its name.
set -eu
cd "$(dirname "$0")/.."
scripts=$(find . \( -name .git -o -name .venv -o -name '.*_cache' -o -name .hypothesis \
    -o -name __pycache__ -o -name node_modules -o -path ./build \) -prune -o -type f \
    -exec awk 'FILENAME ~ /\.sh$/ || /^#!.*[\/ ](ba)?sh$/ { print FILENAME } { nextfile }' {} +)
echo "$scripts" | xargs -d '\n' shellcheck
