"""Text files as editors and spreadsheets really save them."""

import codecs
from pathlib import Path

from reader.errors import BadInput

MAX_BYTES = 1_000_000


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """The file's text, with any byte-order mark dropped and every line ended by LF."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}. Check the path.") from None
    if len(data) > max_bytes:
        raise BadInput(f"{path}: larger than the limit of {max_bytes:,} bytes.")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInput(f"{path}: this is not a text file. Save it as plain text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
