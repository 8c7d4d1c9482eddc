"""The one error that reaches people as a message and exit status 2."""

import sys


class BadInput(Exception):
    """A file, flag or folder that cannot be used. The text names the place and the way out."""

    brief = "A pack or a setting is wrong. The log says where."
    """For the unit's display, if this stops a start."""


def how_to_install(extra: str) -> str:
    """With this venv's own pip: Debian's refuses, and would install elsewhere."""
    return f"in Tapbank's folder run: {sys.prefix}/bin/pip install --editable '.[{extra}]'"
