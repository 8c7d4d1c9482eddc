"""Text that is not quite TOML: forgives what has one meaning, and explains the rest."""

import re
import tomllib
from typing import Any

from reader.files.toml_lines import tokens

BACKSLASH = (
    "a backslash between double quotes starts an escape. "
    "Put a Windows path between single quotes, as in 'C:\\Users', or write / instead"
)
_CURLY = "\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb"
_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_ADVICE = {
    "Cannot overwrite": "this key is set twice. Keep one of the two",
    "Duplicate inline": "this key is set twice. Keep one of the two",
    "Cannot declare": "this [heading] is there twice. Move its lines under the first one",
    "Cannot mutate": "this key was given its whole value further up. Keep one of the two",
    "Cannot redefine": "this key was given its whole value further up. Keep one of the two",
    "Unclosed array": "a list needs a comma between its values, and ] at its end",
    "Unclosed inline": "a { } needs a comma between its values, and } on the same line",
    "Unterminated": "the quotes are not closed. Add the closing quote",
    "Illegal character '\\n'": "the quotes are not closed. Add the closing quote",
    "Found invalid character '\\n'": "the quotes are not closed. Add the closing quote",
    'Expected "': "the quotes are not closed. Add the closing quote",
    "Expected '='": "write it as key = value, with no spaces in the key. Start a note with #",
    "Expected ']": "a heading stands alone on its line, as [name] or [[name]]",
    "Invalid statement": "write it as key = value. Start a note with #",
    "Invalid initial": "a key is missing here. Check the commas and brackets",
    "Invalid value": (
        'a value is missing or cannot be read. Put text between straight quotes, as in "Park Lane"'
        ", and write a number in digits alone"
    ),
    "Expected newline": (
        "something follows the value. Write a number in digits alone, as in 1500, and put text"
        ' between one pair of quotes; a quote inside them is written \\"'
    ),
}


class BadSyntax(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line
        self.problem = problem


def parse_forgivingly(text: str, error: tomllib.TOMLDecodeError) -> dict[str, Any]:
    """Reads `True` and `FALSE`, and the no-break spaces of text pasted from a web page."""
    mended = _mend(text)
    if mended != text:
        try:
            return tomllib.loads(mended)
        except tomllib.TOMLDecodeError as remaining:
            error = remaining
    raise _explain(mended, str(error))


def swallowed_backslash(text: str) -> int | None:
    """The line of a path such as "C:\\new", which is valid TOML and not what was meant."""
    for token, line, _ in tokens(text):
        if re.match(r'"(?:[A-Za-z]:|\.\.?)\\[bfnrt]|"[^"\s\\]*\\[bfnrt][^"\s]*\.\w{2,4}"', token):
            return line
    return None


def split_thousand(text: str) -> BadSyntax | None:
    """`[950, 1,100]` is valid TOML too, and holds three numbers."""
    for number, line in enumerate(text.split("\n"), 1):
        if numbers := re.match(r"[\w\s-]+=\s*\[([\d,\s]+)\]", line):
            for before, head, tail in re.findall(r"\b(\d+),\s+(\d{1,3}),(\d{3})\b", numbers[1]):
                if float(before) > int(head):
                    way_out = f"Write {head}{tail}, or put a space after the comma"
                    return BadSyntax(number, f"{head},{tail} would be two numbers. {way_out}")
    return None


def _mend(text: str) -> str:
    pieces, end, previous = [], 0, ""
    for token, _, start in tokens(text):
        truth = previous in ("=", "[", ",") and token.lower() in ("true", "false")
        pieces += [re.sub(r"[^\S\n]", " ", text[end:start]), token.lower() if truth else token]
        end, previous = start + len(token), token
    return "".join(pieces) + re.sub(r"[^\S\n]", " ", text[end:])


def _explain(text: str, message: str) -> BadSyntax:
    lines = text.rstrip("\n").split("\n")
    position = _POSITION.search(message)
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    line = lines[number - 1]
    at = line[int(position[2]) - 1 :][:1] if position and position[2] else ""
    message = _POSITION.sub("", message)
    advice = next((text for start, text in _ADVICE.items() if message.startswith(start)), "")
    if (at and at in _CURLY) or ("not closed" in advice and any(q in line for q in _CURLY[:3])):
        advice = 'these are curly quotes, from a word processor. Type straight ones: "'
    elif "\\" in line and re.match("Unescaped|Invalid hex|Escaped character", message):
        advice = BACKSLASH
    elif message.startswith("Unclosed array") and line.strip().startswith(("{", '"')):
        advice += ". Is a comma missing here, or at the end of the line before?"
    elif message.startswith("Expected newline") and re.search(r"=\s*\d+(, +\d+)+\s*(#|$)", line):
        advice = "put a list between [ and ]"
    shown = "".join(c if c.isprintable() else " " for c in line.strip())
    shown = shown if len(shown) <= 60 else shown[:57] + "..."
    advice = advice or f"{message[:80].lower()}. Type the line again"
    return BadSyntax(number, f"`{shown}`: {advice}" if shown else advice)
