"""`tapbank-emulator table`."""

import os
import signal
import sys
import threading
import webbrowser
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import click


@click.command("table")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The page's port on this computer. [default: a free one]",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="Where the table keeps its games. [default: a folder of its own]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int | None, data: Path | None, no_browser: bool) -> None:
    """Open an emulated unit and its cards in the browser."""
    signals: SimpleQueue[int] = SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.put(received))
    from emulator.table.serving import open_table

    with open_table(data, port, partial(click.echo, err=True)) as table:
        click.echo(f"The table is at {table.url}")
        click.echo(f"Its games are kept in {table.data}. Press Ctrl-C to stop.")
        if not no_browser and _has_display():
            # Some browsers' commands return only when the window closes.
            threading.Thread(target=webbrowser.open, args=(table.url,), daemon=True).start()
        signals.get()


def _has_display() -> bool:
    """Without one, `webbrowser` would start a text browser over this terminal."""
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
