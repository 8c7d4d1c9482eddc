"""The tapbank-emulator command."""

import reader.cli  # noqa: F401 - from here on, Ctrl-C prints no traceback.
