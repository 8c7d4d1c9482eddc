#!/bin/sh
# arm64-python.sh PYTHON FOLDER
# Puts Debian's arm64 Python and Tapbank's dependencies for it in FOLDER, once. FOLDER/python
# then runs that Python under qemu, as a 64-bit Pi would run it.
set -eu
python=$1 folder=$2
scripts=$(dirname "$0")

requirements=$("$python" -c '
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    print(*tomllib.load(file)["project"]["dependencies"], sep="\n")
' "$scripts/../pyproject.toml")
if [ -x "$folder/python" ] && [ "$requirements" = "$(cat "$folder/requirements.txt")" ]; then
    exit 0
fi

rm -rf "${folder:?}/python" "$folder/root" "$folder/packages" "$folder/wheels"
"$scripts/unpack-debs.sh" "$folder/root" arm64 python3
echo "$requirements" >"$folder/requirements.txt"
version=$(readlink "$folder/root/usr/bin/python3")

# pip takes only wheels for another machine, and nfcpy's pyDes is published without one.
"$python" -m pip wheel -qq --use-pep517 --no-deps --wheel-dir "$folder/wheels" pydes
"$python" -m pip install -qq --no-compile --no-warn-conflicts --target "$folder/packages" \
    --python-version "${version#python}" --only-binary :all: --find-links "$folder/wheels" \
    --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 \
    --requirement "$folder/requirements.txt"

# Debian 13 keeps the loader under /usr, and leaves this link to another package.
[ -e "$folder/root/lib" ] || ln -s usr/lib "$folder/root/lib"
cat >"$folder/python" <<'END'
#!/bin/sh
here=$(cd "$(dirname "$0")" && pwd)
export PYTHONHOME="$here/root/usr" PYTHONPATH="$here/packages${PYTHONPATH:+:$PYTHONPATH}"
exec qemu-aarch64 -L "$here/root" "$here/root/usr/bin/python3" "$@"
END
chmod +x "$folder/python"
