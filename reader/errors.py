"""The one error that reaches people as a message and exit status 2."""


class BadInput(Exception):
    """A file, flag or folder that cannot be used. The text names the place and the way out."""
