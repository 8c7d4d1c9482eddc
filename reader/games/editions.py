"""The editions by name. Each loads when it is first used."""

from importlib import import_module

from reader.games.edition import AnyEdition

_CLASSES = {
    "smart": ("smart", "Smart"),
    "classic": ("classic", "Classic"),
    "vault": ("vault", "Vault"),
    "card-game": ("card_game", "CardGame"),
    "heroes": ("heroes", "Heroes"),
}
EDITIONS = tuple(_CLASSES)
DEFAULT_EDITION = EDITIONS[0]


def edition_class(name: str) -> type[AnyEdition]:
    folder, class_name = _CLASSES[name]
    found: type[AnyEdition] = getattr(import_module(f"reader.games.{folder}.edition"), class_name)
    return found
