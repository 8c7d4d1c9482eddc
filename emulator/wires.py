"""How a card reaches a scanner: one small protocol, and the table behind `--via`."""

import importlib
from pathlib import Path
from typing import Protocol

from reader.errors import BadInput, how_to_install


class Wire(Protocol):
    """An emulated scanner. Its class takes one argument: a scratch folder for its ports.

    It starts plugged in, and outlives the firmware's restarts. No method waits for the firmware:
    the caller watches for the driver's `Seen`, `Gone`, `Fault` or `Working`.
    """

    @property
    def spec(self) -> str:
        """What to give `tapbank run --scanner`. It stays the same across an unplug."""

    @property
    def tracked(self) -> bool:
        """Whether the driver reports `Gone` after `lift`."""

    def place(self, code: str) -> None:
        """Presents a card with this printed code (`TBB01`), or with a UID or any other text.

        A tracked card stays until `lift`, also through an unplug. An untracked one is read
        exactly once for each call, and the caller repeats the call while the card rests. While
        the scanner is unplugged that read is lost.
        """

    def lift(self, code: str) -> None: ...

    def unplug(self) -> None: ...

    def plug(self) -> None: ...

    def close(self) -> None: ...


WIRES = {
    "pn532": "emulator.parts.pn532:Pn532Wire",
    "pcsc": "emulator.parts.pcsc:PcscWire",
    "serial": "emulator.parts.serial_scanner:SerialWire",
    "keyboard": "emulator.parts.keyboard:KeyboardWire",
    "camera": "emulator.parts.camera:CameraWire",
}
DIRECT = "direct"
"""No scanner and no driver: sightings go straight onto the service's queue."""
VIAS = (DIRECT, *WIRES)


def make_wire(via: str, folder: Path) -> Wire:
    if via not in WIRES:
        raise BadInput(f"there is no scanner {via!r} to emulate; use {', '.join(VIAS)}")
    module, _, name = WIRES[via].partition(":")
    try:
        wire: Wire = getattr(importlib.import_module(module), name)(folder)
    except ImportError as error:
        way_out = how_to_install(via)
        raise BadInput(f"--via {via} needs more software ({error}); {way_out}") from None
    return wire
