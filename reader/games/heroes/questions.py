"""What a clash or an upgrade waits for, worded once for the unit, the phones and the pages."""

from collections.abc import Callable

from msgspec import Struct

from reader.games.estate.commands import Move
from reader.games.heroes import commands as h
from reader.games.heroes import sides
from reader.games.heroes.book import Book
from reader.games.heroes.party import STAT_NAMES
from reader.games.heroes.state import Clash, Hero, HeroesState

Options = list[tuple[str, Move]]
_STATS: tuple[h.Stat, ...] = ("hp", "attack", "mp", "charm")


class Question(Struct, frozen=True):
    kind: str
    """A stage of the clash, or `upgrade`."""
    player: int
    text: str
    options: Options
    """The likeliest first. Whoever offers them asks for any dice or price that they still need."""


def open_questions(
    book: Book, state: HeroesState, name: Callable[[int], str], money: Callable[[int], str]
) -> list[Question]:
    """One in a clash; after it, one for each hero who has an upgrade to choose."""
    if state.debts:
        return []
    if clash := state.open_clash:
        text, options = _ask(book, state, clash, name, money)
        return [Question(clash.stage, clash.turn, f"{name(clash.turn)}, {text}", options)]
    return [
        Question(
            "upgrade",
            player,
            f"{name(player)}, pick an upgrade.",
            [(f"+1 {STAT_NAMES[stat]}", h.Upgrade(player, stat)) for stat in _STATS],
        )
        for player in state.upgraders(book.pack.upgrade_xp)
    ]


def casts(book: Book, hero: Hero, player: int, name: str, *, in_battle: bool) -> Options:
    """Every different way in which this hero can cast a spell now."""
    found: Options = []
    friends = sides.party(book, hero, name)
    for number in hero.spells:
        spell = book.spells[number]
        if spell.mp > hero.mp:
            continue
        if spell.effect == "heal":
            found += [
                (f"{spell.name} {f.name} ({f.hp}/{f.max_hp} HP)", h.Cast(player, number, at))
                for at, f in enumerate(friends)
                if f.hp < f.max_hp and friends.index(f) == at
            ]
        elif in_battle:
            gain = "damage" if spell.effect == "damage" else "to the roll"
            found.append((f"{spell.name}: +{spell.amount} {gain}", h.Cast(player, number)))
    return found


def _ask(
    book: Book,
    state: HeroesState,
    clash: Clash,
    name: Callable[[int], str],
    money: Callable[[int], str],
) -> tuple[str, Options]:
    player, other = clash.turn, clash.other(clash.turn)
    fight, retreat = ("Fight", h.Fight(player)), ("Retreat", h.Retreat(player))
    match clash.stage:
        case "choose":
            return "what now?", [fight, retreat, ("Surrender", h.Surrender(player))]
        case "price":
            return "name your price.", [("Name a price", h.AskPrice(player))]
        case "answer":
            return "what now?", [(f"Pay {money(clash.price)}", h.PayPrice(player)), fight, retreat]
        case "attack":
            options: Options = [("Roll", h.Attack(player))]
            if clash.is_property(player):
                return "roll for the deed.", options
            if not clash.spell:
                options += casts(book, state.heroes[player], player, name(player), in_battle=True)
            return "your attack.", options
        case "aim":
            enemies = sides.side(book, state, clash, other, name(other))
            return f"aim {clash.damage} damage.", [
                (f"{damage} on {enemies[at].name} ({enemies[at].hp} HP)", h.Hit(player, at, damage))
                for at, damage in sides.hits(book, enemies, clash.damage)
            ]
        case _:
            return "what now?", [
                (f"Go to {book.pack.words.jail}", h.AcceptDefeat(player)),
                (f"Bribe {name(other)}", h.Ransom(player, 1)),
            ]
