from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from reader.errors import BadInput
from reader.files.toml import TomlFile


class Street(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=20)]
    price: Annotated[int, Meta(ge=1, le=999)] = 60
    rents: Annotated[tuple[int, ...], Meta(min_length=2, max_length=2)] = (1, 2)
    kind: Literal["plain", "sea-side"] = "plain"

    def __post_init__(self):
        if self.rents[0] > self.rents[1]:
            raise ValueError("`rents` must rise")


class Town(Struct, forbid_unknown_fields=True):
    title: str = ""
    sound: bool = False
    start_cash: int | None = None
    colours: dict[str, str] = {}
    streets: tuple[Street, ...] = ()


GOOD = """\
title = "Caf\u00e9 \u00a3"  # A note, with [brackets] and a "quote.
sound = true
start_cash = 1500

[colours]
"Sky Blue" = '''
[not a heading]
'''

[[streets]]
name = "High Street"

[[streets]]
name = "Pier"
kind = "sea-side"
price = 80
rents = [
  3,
  4,
]
"""
TOWN = Town(
    "Caf\u00e9 \u00a3",
    True,
    1500,
    {"Sky Blue": "[not a heading]\n"},
    (Street("High Street"), Street("Pier", 80, (3, 4), "sea-side")),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "town.toml"


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return TomlFile(path).convert(Town)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_an_editor_saved_it(path, encoding, ending):
    assert read(path, GOOD.replace("\n", ending).encode(encoding)) == TOWN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("title", "Title"),
        ("[[streets]]", "[[STREETS]]"),
        ("start_cash", "Start-Cash"),
        ('"sea-side"', '"Sea Side"'),
        ("true", "TRUE"),
        ("true", '"yes"'),
        ("= 80", '= "80"'),
        ("price = ", "price\u00a0=\u00a0"),
    ],
)
def test_a_spelling_with_one_meaning_is_understood(path, old, new):
    assert read(path, GOOD.replace(old, new)) == TOWN


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (
            "price",
            "prize",
            16,
            "streets no. 2, prize: there is no such key here. Did you mean `price`",
        ),
        ("sound", "xyz", 2, "Use one of: title, sound"),
        ("= 80", "= 1000", 16, "cannot be 1000. Write a whole number, from 1 to 999"),
        ("= 80", "= 1.000", 16, "Write a whole number"),
        ("= 80", "= true", 16, "cannot be true"),
        ("= 80", "= 0x" + "f" * 3900, 16, "so large a number"),
        ("= 80", "= \u00a380", 16, "digits alone"),
        ("1500", "1,500", 3, "digits alone"),
        ("1500", '"lots"', 3, "Write a whole number"),
        ("  4,", '  "four",', 19, "rents no. 2"),
        ("  4,", "  4, 5,", 17, "there are 3 of them. Give exactly 2"),
        ("  3,", "  3", 19, "comma"),
        ("  4,", "  1,", 17, "`rents` must rise"),
        ("sea-side", "seasyde", 15, "Did you mean `sea-side`"),
        ('name = "Pier"\n', "", 13, "`name` is missing"),
        ('"Pier"', '"' + "P" * 21 + '"', 14, "shorten it to 20"),
        ('"Pier"', "Pier", 14, "straight quotes"),
        ('"Pier"', '"Pier', 14, "not closed"),
        ('"Pier"', "\u201cPier\u201d", 14, "curly quotes"),
        ('"Pier"', '"Pier\u201d', 14, "curly quotes"),
        ('"Pier"', '"C:\\Users"', 14, "backslash"),
        ('"Pier"', '"C:\\temp"', 14, "backslash"),
        ("price = 80", "price = 80\nprice = 9", 17, "set twice"),
        ("price = 80", "price = 80\nPrice = 9", 17, "set twice"),
        ("price = 80", "price: 80", 16, "key = value"),
        ("sound = true", "sound = " + "[" * 3000, 2, "nested deeper"),
        ("sound = true", "a." * 1900 + "a = 1", 2, "nested deeper"),
        ("sound = true", "sound = " + "1" * 5000, 2, "longer than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_one_message_with_its_line_and_the_way_out(path, old, new, line, words):
    with pytest.raises(BadInput) as caught:
        read(path, GOOD.replace(old, new))
    message = str(caught.value)
    assert message.startswith(f"{path}, line {line}: ")
    assert words in message
    assert "\n" not in message


def test_a_value_in_an_inline_table_is_found(path):
    path.write_text('streets = [\n  {name = "A"},\n  {name = "B", rents = [1,\n 2]},\n]\n')
    file = TomlFile(path)
    assert "line 4: streets no. 2, rents no. 2: no." in str(
        file.mistake(("streets", 1, "rents", 1), "no")
    )
    assert "line 2:" in str(file.mistake(("streets", 0, "price"), "no"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"# padding\n" * 30_000, "limit of 200,000 bytes"),
        (b"PK\x03\x04\x14\x00", "spreadsheet"),
        (b"{\\rtf1\\ansi title}", "rich text"),
        (b"title = 1\0\0\0", "not a text file"),
    ],
    ids=["huge", "zip", "rtf", "binary"],
)
def test_the_wrong_kind_of_file_is_named(path, content, words):
    with pytest.raises(BadInput, match=words):
        read(path, content)


@pytest.mark.timeout(60)  # Searching again from every quote would take many minutes.
def test_a_file_full_of_open_quotes_is_refused(path):
    with pytest.raises(BadInput, match="line 1"):
        read(path, '\\"""\n' * 39_000)


def test_an_ending_that_notepad_added_is_pointed_out(path):
    path.with_name("town.toml.txt").write_text(GOOD)
    with pytest.raises(BadInput, match=r"There is a town\.toml\.txt"):
        TomlFile(path)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(GOOD)),
    st.integers(0, 12),
    st.text("[]{}=.,#\"'\\\n aT1-:\u201c\u00a0", max_size=6),
)
def test_no_edit_gives_a_traceback(tmp_path_factory, at, cut, typed):
    path = tmp_path_factory.getbasetemp() / "edited.toml"
    try:
        town = read(path, GOOD[:at] + typed + GOOD[at + cut :])
    except BadInput as error:
        assert str(error).startswith(f"{path}, line ")
    else:
        assert isinstance(town, Town)
