"""`tapbank cards read`: names the card in a photograph."""

from pathlib import Path

import click

from reader.cards.codes import printed_card
from reader.errors import BadInput, how_to_install

_SHOWN_CHARS = 60


@click.command("read")
@click.argument("image", type=click.Path(path_type=Path))
def command(image: Path) -> None:
    """Print the name of the card in a picture.

    It reads the strip on the back of a card from the game's box, and the QR and Code 128 on a
    printed card. It exits with 1 if it finds no card. IMAGE is a JPEG, PNG, WebP, TIFF, BMP or
    GIF of at most 50 MB and 120 megapixels.
    """
    try:
        from reader.vision.photos import codes_in_photo
    except ImportError as error:
        raise BadInput(
            f"reading pictures needs the extra `camera` ({error}); {how_to_install('camera')}, "
            "or on a unit: sudo hardware/install.sh --camera"
        ) from None
    cards = {code: printed_card(code) for code in codes_in_photo(image)}
    if names := dict.fromkeys(card.name for card in cards.values() if card):
        click.echo("\n".join(names))
        return
    if cards:
        reason = f"its barcode says {next(iter(cards))[:_SHOWN_CHARS]!r}, which is no card's code"
    else:
        reason = "show the whole strip or barcode, with no glare, shadow or thumb on it"
    click.echo(f"No card in {image}: {reason}.", err=True)
    raise SystemExit(1)
