"""A serial port that can be unplugged: a pty behind a name that stays, as udev's do."""

import os
import select
import termios
import tty
from pathlib import Path

_SPEEDS = {
    getattr(termios, name): int(name[1:])
    for name in dir(termios)
    if name[1:].isdigit() and name[0] == "B"
}
_DRAIN_S = 1.0


class PtyPort:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.fd: int | None = None
        """The device's end; None while unplugged."""
        self._host_fd = -1
        self.plug()

    def plug(self) -> None:
        if self.fd is None:
            # The host's end is held open too, or this end would hang up whenever nobody listens.
            self.fd, self._host_fd = os.openpty()
            tty.setraw(self._host_fd)
            os.set_blocking(self.fd, False)
            self.path.unlink(missing_ok=True)
            self.path.symlink_to(os.ttyname(self._host_fd))

    def unplug(self) -> None:
        fd, self.fd = self.fd, None
        if fd is not None:
            self.path.unlink(missing_ok=True)
            os.close(fd)
            os.close(self._host_fd)

    def host_baud(self) -> int:
        """The speed that the host has set."""
        return _SPEEDS.get(termios.tcgetattr(self._host_fd)[5], 0)

    def send(self, data: bytes) -> None:
        """As on a real line, bytes are lost while it is unplugged or nobody takes them."""
        while data and self.fd is not None:
            try:
                data = data[os.write(self.fd, data) :]
            except BlockingIOError:
                writable = select.poll()
                writable.register(self.fd, select.POLLOUT)
                if not writable.poll(_DRAIN_S * 1000):
                    return
