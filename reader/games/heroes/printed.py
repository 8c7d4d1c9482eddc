"""The cards of minions and spells, and what Heroes adds to the quick guide."""

from collections.abc import Callable, Iterator

from reader.games.cards import Card
from reader.games.heroes.book import Book, effect
from reader.games.screen import Row
from reader.games.views import Face


def faces(book: Book, money: Callable[[int], str]) -> Iterator[Face]:
    for ware, number in book.stock():
        if ware == "minion":
            kind, text = book.minions[number], ""
            figures = {"HP": kind.hp, "Attack": kind.attack, "Bribe": kind.bribe, "XP": kind.xp}
        else:
            spell = book.spells[number]
            when = "or on your turn" if spell.effect == "heal" else "in a battle"
            figures, text = {"MP": spell.mp}, f"{effect(spell)} Cast it before you roll, {when}."
        rows = [Row(label, str(figure)) for label, figure in figures.items()]
        rows.append(Row("Sells for", money(book.resale(ware, number))))
        subtitle = f"{ware.capitalize()}, price {money(book.price(ware, number))}"
        yield Face(
            Card(ware, number), book.entry(ware, number).name, subtitle, "", tuple(rows), text
        )


def guide(go: str) -> tuple[tuple[str, str], ...]:
    return (
        ("Buy a minion or spell", f"After passing {go}, tap its card, then your bank card."),
        ("Fight, or attack a deed", "Tap the deed, press OK, then tap your bank card."),
        ("In a battle", "OK rolls. Up takes your own dice. Tap a spell to cast it."),
        ("Fight elsewhere, bribe, sell", "Press Down until it shows, then tap your bank card."),
    )
