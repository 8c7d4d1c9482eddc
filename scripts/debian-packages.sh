#!/bin/sh
# Installs those of the named Debian packages that are missing, or prints the command that does.
# NAME:PROGRAM counts as present when PROGRAM is on the path.
set -eu

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. The tests need your system's equivalents of: $*" >&2
    exit 0
fi

missing=
for wanted in "$@"; do
    package=${wanted%%:*}
    if [ "$package" != "$wanted" ] && command -v "${wanted#*:}" >/dev/null; then
        continue
    fi
    if ! dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
        grep -qx installed; then
        missing="$missing $package"
    fi
done
[ -n "$missing" ] || exit 0

install="apt-get update && apt-get install -y --no-install-recommends$missing"
if [ "$(id -u)" = 0 ]; then
    DEBIAN_FRONTEND=noninteractive sh -c "$install"
elif sudo -n true 2>/dev/null; then
    sudo -n env DEBIAN_FRONTEND=noninteractive sh -c "$install"
else
    printf '%s\n\n    %s\n\n' \
        "The tests need some Debian packages. Run this, then make test again:" \
        "sudo sh -c '$install'" >&2
    exit 1
fi
