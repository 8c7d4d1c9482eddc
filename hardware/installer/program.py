"""Tapbank's venv. A new one is built beside the old, so a failed upgrade leaves a working unit."""

import hashlib
import sys
from pathlib import Path

from hardware.installer.target import CannotInstall, Target

CHECKOUT = Path(__file__).resolve().parents[2]
HOME = "/opt/tapbank"
VENV = f"{HOME}/venv"

# pyscard compiles. lgpio comes from apt, because it has no wheel for every Pi's Python.
_PACKAGES = ("gcc", "libc6-dev", "libccid", "libpcsclite-dev", "pcscd", "pkgconf", "polkitd")
_PYTHON_PACKAGES = ("python3-dev", "python3-lgpio", "python3-venv")
# For printing names in letters from outside Western Europe.
_FONT_PACKAGES = ("fonts-dejavu-core", "libfribidi0")


def install_packages(target: Target, camera: bool) -> None:
    installed = {
        record.split()[1]
        for record in target.read("/var/lib/dpkg/status").split("\n\n")
        if " ok installed\n" in record + "\n"
    }
    wanted = [*_PACKAGES, *_PYTHON_PACKAGES, *_FONT_PACKAGES]
    if camera and not target.path("/usr/bin/rpicam-vid").exists():
        wanted.append("rpicam-apps-lite")
    if missing := [package for package in wanted if package not in installed]:
        target.run_on_pi("apt-get", "update")
        target.run_on_pi("apt-get", "install", "-y", "--no-install-recommends", *missing)


def install_venv(target: Target, camera: bool) -> None:
    extras = "pcsc,camera" if camera else "pcsc"
    name = f"venv-{_fingerprint(extras)}"
    if target.links_to(VENV) == name and target.path(f"{VENV}/bin/tapbank").exists():
        return
    venv = target.path(f"{HOME}/{name}")
    target.remove(f"{HOME}/{name}")
    try:
        target.run(sys.executable, "-m", "venv", "--system-site-packages", venv)
        pip = (venv / "bin/pip", "install", "--quiet", "--disable-pip-version-check")
        target.run(*pip, "--prefer-binary", f"{CHECKOUT}[{extras}]")
        target.run(venv / "bin/python", "-I", "-c", "import reader.cli.main, reader.service.loop")
    except (CannotInstall, KeyboardInterrupt):
        target.remove(f"{HOME}/{name}")
        raise
    # Makers pull the plug: the files must be on the card before the link points at them.
    target.run_on_pi("sync")
    target.link(VENV, name)


def remove_old_venvs(target: Target) -> None:
    for venv in sorted(target.path(HOME).glob("venv-*")):
        if venv.name != target.links_to(VENV):
            target.remove(f"{HOME}/{venv.name}")


def _fingerprint(extras: str) -> str:
    """Changes with the source, the extras and the system's Python."""
    digest = hashlib.sha256(f"{sys.version_info[:2]} {extras}".encode())
    sources = [*(CHECKOUT / "reader").rglob("*"), *(CHECKOUT / "emulator").rglob("*")]
    for path in sorted([CHECKOUT / "pyproject.toml", *sources]):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path.relative_to(CHECKOUT)) + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
