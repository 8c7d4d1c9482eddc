"""The address at which phones find the unit. It is read from the interfaces: nothing is sent."""

import fcntl
import socket
import struct
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

EVERY_INTERFACE = ("0.0.0.0", "::")
_SIOCGIFFLAGS, _SIOCGIFADDR = 0x8913, 0x8915
_IFF_LOOPBACK, _IFF_RUNNING = 0x8, 0x40


def lan_address() -> str | None:
    return likeliest(interface_addresses(), _default_routes())


def likeliest(addresses: Mapping[str, str], routed: Collection[str]) -> str | None:
    """Wi-Fi and cable come before bridges and tunnels, and then the default route decides."""

    def rank(name: str) -> tuple[bool, ...]:
        real = name.startswith(("wl", "eth", "en", "ap", "uap"))
        self_assigned = addresses[name].startswith("169.254.")
        return (self_assigned, not real, name not in routed, not name.startswith("wl"))

    return addresses[min(addresses, key=rank)] if addresses else None


def interface_addresses() -> dict[str, str]:
    """The IPv4 address of each running interface but loopback."""
    found = {}
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            request = struct.pack("40s", name.encode(errors="replace"))
            with suppress(OSError):
                [flags] = struct.unpack_from("H", fcntl.ioctl(handle, _SIOCGIFFLAGS, request), 16)
                if flags & _IFF_RUNNING and not flags & _IFF_LOOPBACK:
                    address = fcntl.ioctl(handle, _SIOCGIFADDR, request)[20:24]
                    found[name] = socket.inet_ntoa(address)
    return found


def authority(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return name if port == 80 else f"{name}:{port}"


def _default_routes() -> set[str]:
    try:
        rows = [line.split() for line in Path("/proc/self/net/route").read_text().splitlines()]
    except OSError:
        return set()
    return {row[0] for row in rows if row[1:2] == ["00000000"]}
