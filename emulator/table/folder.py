"""The table's data folder. It is never a real unit's: bots and experiments would spoil a game."""

import json
from contextlib import suppress
from pathlib import Path

import platformdirs

from reader.errors import BadInput
from reader.settings import INSTALLED_DATA
from reader.store.errors import unusable
from reader.store.folder import DATABASE


class Folder:
    def __init__(self, path: Path | None) -> None:
        """Raises `BadInput`."""
        self.data = (path or platformdirs.user_data_path("tapbank-table")).absolute()
        self.own = self.data / "table"
        """What the table keeps beside the firmware's files. It also marks the folder as its own."""
        self._ports = self.own / "ports.json"
        try:
            real_units = (
                INSTALLED_DATA.resolve(),
                platformdirs.user_data_path("tapbank").resolve(),
            )
            has_other_games = (self.data / DATABASE).exists() and not self.own.is_dir()
            if has_other_games or self.data.resolve() in real_units:
                raise BadInput(
                    f"{self.data} is for a real unit's games, and the table leaves those alone. "
                    "Give --data a new folder, or leave it out."
                )
            self.own.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unusable(self.data, error.strerror) from None

    def last_port(self, name: str) -> int:
        """0 if there is none. On the same ports, tabs reconnect and phones keep their seats."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            port = json.loads(self._ports.read_bytes())[name]
            if isinstance(port, int) and 0 < port < 2**16:
                return port
        return 0

    def keep_ports(self, **ports: int) -> None:
        with suppress(OSError):
            self._ports.write_text(json.dumps(ports))
