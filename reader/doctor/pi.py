"""What differs between Raspberry Pi models, and how their boot files read.

The installer shares this with the doctor, and runs before any library is installed.
"""

import re
from pathlib import Path
from typing import NamedTuple

I2C_HZ = 400_000
NFC_MODULES = ("pn533_usb", "pn533", "nfc")
"""The kernel's own NFC drivers, which take an ACR122U away from pcscd."""

_HEADER_CONSOLE = re.compile(r"(console|kgdboc)=(serial0|ttyS0|ttyAMA0)(,.*)?")


class Model(NamedTuple):
    name: str
    port: str
    """The UART on header pins 8 and 10."""
    tty: str
    """The kernel's name for it, with stock overlays."""
    uart_line: str
    """What turns it on in config.txt."""
    filters: tuple[str, ...]
    """The [sections] of config.txt that this model reads."""


def _mini_uart(name: str, *filters: str) -> Model:
    return Model(name, "/dev/serial0", "ttyS0", "enable_uart=1", filters)


MODELS = {
    "zero2w": _mini_uart("Raspberry Pi Zero 2", "pi0", "pi0w", "pi02"),
    "3": _mini_uart("Raspberry Pi 3", "pi3", "pi3+"),
    "4": _mini_uart("Raspberry Pi 4", "pi4", "pi400"),
    # Its serial0 is the three-pin debug connector.
    "5": Model("Raspberry Pi 5", "/dev/ttyAMA0", "ttyAMA0", "dtoverlay=uart0-pi5", ("pi5",)),
}


def board_name(root: Path) -> str:
    """Such as "Raspberry Pi 4 Model B Rev 1.4", or "" on a PC."""
    try:
        return (root / "proc/device-tree/model").read_text(errors="replace").strip("\0 \n")
    except OSError:
        return ""


def model_named(board: str) -> Model | None:
    if board.startswith("Raspberry Pi Zero W"):
        return _mini_uart("Raspberry Pi Zero W", "pi0", "pi0w")
    return next((model for model in MODELS.values() if board.startswith(model.name)), None)


def boot_folder(root: Path) -> str | None:
    """Newer systems leave a /boot/config.txt that only says where the real one went."""
    for folder in ("/boot/firmware", "/boot"):
        if (root / folder[1:] / "config.txt").is_file():
            return folder
    return None


def active_lines(config: str, model: Model) -> list[str]:
    """The lines of config.txt that this model obeys, without comments."""
    lines = []
    reading = True
    for raw in config.lstrip("\ufeff").splitlines():
        line = raw.partition("#")[0].strip()
        if line.startswith("["):
            reading = line.strip("[]").lower() in ("all", *model.filters)
        elif line and reading:
            lines.append(line)
    return lines


def parameters(lines: list[str]) -> dict[str, str]:
    """The last value of each plain setting and each dtparam."""
    values = {}
    for line in lines:
        settings = line.removeprefix("dtparam=").split(",") if "dtparam=" in line else [line]
        for setting in settings:
            name, _, value = setting.partition("=")
            values[name.strip()] = value.strip() or "on"
    return values


def uart_is_enabled(lines: list[str], model: Model) -> bool:
    values = parameters(lines)
    overlays = {line.removeprefix("dtoverlay=").split(",")[0] for line in lines}
    if "pi5" in model.filters:
        named = "on" in (values.get("uart0"), values.get("uart0_console"))
        return named or bool(overlays & {"uart0-pi5", "uart0"})
    default = "1" if overlays & {"disable-bt", "miniuart-bt"} else "0"
    return values.get("enable_uart", default) == "1"


def header_consoles(cmdline: str) -> list[str]:
    """The words of a kernel command line that may put a console on the header's UART."""
    return [word for word in cmdline.split() if _HEADER_CONSOLE.fullmatch(word)]
