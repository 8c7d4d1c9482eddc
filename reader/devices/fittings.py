"""The display, the keys and the buzzer, as one thing for the service to use."""

from typing import Any, Literal

from msgspec import Struct

from reader.devices.part import Part, Wiring
from reader.devices.pins import Pins
from reader.games.screen import Sound
from reader.panel.layout import Page

DisplayKind = Literal["auto", "ssd1306", "sh1106", "terminal", "off"]


class Ports(Struct, frozen=True):
    """What lies past the pins. The defaults are the machine's own."""

    i2c_bus: Any = None
    pin_factory: Any = None
    terminal: bool = True


class Fittings:
    def __init__(
        self,
        display: DisplayKind,
        i2c_port: int,
        i2c_address: int,
        pins: Pins,
        ports: Ports,
        wiring: Wiring,
    ) -> None:
        self.parts: list[Part] = []

    def show(self, page: Page | None) -> None:
        """Never blocks. None puts the display to sleep."""

    def play(self, sound: Sound) -> None:
        """Never blocks."""

    def close(self) -> None:
        """Call it after the supervisor has closed the parts."""
