#!/bin/sh
# unpack-debs.sh FOLDER ARCHITECTURE PACKAGE...
# Unpacks Debian packages and all they depend on into FOLDER. apt works on private lists, so this
# needs no root and leaves the machine's own packages and architectures alone.
set -eu
folder=$1 architecture=$2
shift 2

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$folder" "$state/lists/partial" "$state/cache/archives/partial"
chmod 755 "$state"
touch "$state/status"
cat >"$state/apt.conf" <<END
APT::Architecture "$architecture";
#clear APT::Architectures;
APT::Architectures { "$architecture"; };
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Acquire::Languages "none";
Debug::NoLocking "true";
Dir::Cache "$state/cache";
Dir::State "$state";
Dir::State::status "$state/status";
END

# One unreachable third-party source must not stop us: the next line fails if it matters.
apt-get -qq -c "$state/apt.conf" update || true
apt-get -qq -c "$state/apt.conf" install --download-only --no-install-recommends "$@" >/dev/null
for archive in "$state"/cache/archives/*.deb; do
    dpkg-deb --extract "$archive" "$folder"
done
