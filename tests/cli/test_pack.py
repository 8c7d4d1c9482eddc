from contextlib import closing

import pypdfium2
import pytest
import zxingcpp
from click.testing import CliRunner

from emulator.parts.serial_scanner import SerialWire
from emulator.process import FirmwareProcess
from reader.cli.main import main
from reader.games.editions import EDITIONS

OUR_TOWN = {
    '"Mediterranean Avenue"': '"Rue de l\'\u00c9glise"',
    "price = 60": "price = 75",
    "rents = [70,": "rents = [33,",
    'currency = "{}"': 'currency = "{} \u20ac"',
    '"Wibble Wobble"': '"Market Day"',
    "amount = 200": "amount = 120",
}


def tapbank(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def pack(tmp_path):
    path = tmp_path / "our town.toml"
    assert tapbank("pack", "copy", path).exit_code == 0
    return path


def edit(pack, changes):
    """Saves as an old Notepad does. Returns the line of the last change."""
    text = pack.read_text(encoding="utf-8")
    for old, new in changes.items():
        line = text[: text.index(old)].count("\n") + 1
        text = text.replace(old, new, 1)
    pack.write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    return line


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_fresh_copy_passes_the_check(tmp_path, edition):
    tapbank("pack", "copy", tmp_path / "pack.toml", "--edition", edition)
    result = tapbank("pack", "check", tmp_path / "pack.toml")
    assert result.exit_code == 0
    assert f"a good {edition} pack" in result.output
    assert "not printed" not in result.output


def test_copy_never_replaces_a_file(pack):
    pack.write_text("an evening's work")
    assert tapbank("pack", "copy", pack).exit_code == 2
    assert pack.read_text() == "an evening's work"


def test_an_edited_pack_is_checked_printed_and_played_with_the_printed_cards(pack, tmp_path):
    edit(pack, OUR_TOWN)
    assert tapbank("pack", "check", pack).exit_code == 0

    def printed(card):
        tapbank("cards", "print", card, "--pack", pack, "--out", tmp_path / "card.pdf")
        page = pypdfium2.PdfDocument((tmp_path / "card.pdf").read_bytes())[0]
        code = zxingcpp.read_barcode(page.render(2).to_pil()).text
        return code, " ".join(page.get_textpage().get_text_range().split())

    street, deed = printed("Rue de l'\u00c9glise")
    market, event = printed("Market Day")
    assert all(words in deed for words in ("l'\u00c9glise", "75 \u20ac", "33 \u20ac"))
    assert "120 \u20ac" in event
    with (
        closing(SerialWire(tmp_path)) as wire,
        FirmwareProcess(tmp_path / "unit", [wire.spec], flags=["--pack", str(pack)]) as firmware,
    ):
        said = ""
        for code in f"TBB01 TBB02 TBK01 {street} TBB01 {street} TBB02 {market} TBB01 TBB02".split():
            wire.place(code)
            said += firmware.read_line()
        status = firmware.status()
    assert "33 \u20ac" in said
    assert status["properties"]["1"]["name"] == "Rue de l'\u00c9glise"
    assert [player["cash"] for player in status["players"].values()] == [1578, 1587]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("price = 400", "price = -4", "properties no. 22, price: it cannot be -4"),
        ("price = 400", "prize = 400", "Did you mean `price`?"),
        ("rents = [70, 130,", "rents = [130,", "Give exactly 5"),
        ("220, 370, 750]", "220, 1,370]", "1,370 would be two numbers. Write 1370"),
        ("370, 750]", "370, 1,750]", "Write 1750"),
        ("[70, 130, 220, 370, 750]", "70, 130, 220, 370, 750", "between [ and ]"),
        ('colour = "pink"', 'colour = "rose"', "not under [colours]"),
        ('"#8a5a3b"', '"brown"', "a colour such as"),
        ('effect = "swap"', 'effect = "swop"', "Did you mean `swap`?"),
        ('currency = "{}"', 'currency = "$"', "needs one {}"),
        ('"Boardwalk"', '" "', "this is blank"),
        ('"Boardwalk"', r'"Board\u001bwalk"', "control character"),
        ('title = "Smart Banking"', 'title = ""', "from 1 to 40 characters"),
        ('edition = "smart"', 'edition = "smrt"', "Did you mean `smart`?"),
    ],
)
def test_a_mistake_is_reported_at_its_line_with_the_way_out(pack, old, new, words):
    line = edit(pack, {old: new})
    result = tapbank("pack", "check", pack)
    assert result.exit_code == 2
    assert f"{pack}, line {line}: " in result.output
    assert words in result.output


@pytest.mark.parametrize("rents", ["70,130,220,370,750", "70, 130, 220,370, 750"])
def test_rents_need_no_spaces_between_them(pack, rents):
    edit(pack, {"70, 130, 220, 370, 750": rents})
    assert tapbank("pack", "check", pack).exit_code == 0
