"""Seeded bots that play whole games through the panel. Each loads when it is first used."""

from importlib import import_module

from emulator.bots.bot import Bot

_CLASSES = {
    "smart": ("smart", "SmartBot"),
    "classic": ("classic", "ClassicBot"),
    "vault": ("vault", "VaultBot"),
    "card-game": ("card_game", "CardGameBot"),
    "heroes": ("heroes", "HeroesBot"),
}


def has_bot(edition: str) -> bool:
    return edition in _CLASSES


def bot_class(edition: str) -> type[Bot]:
    module, name = _CLASSES[edition]
    found: type[Bot] = getattr(import_module(f"{__name__}.{module}"), name)
    return found
