"""Every reason for which Heroes refuses a move, besides those of the classic game."""

from reader.games.refusal import Refusal


def not_shopping(name: str, go: str) -> Refusal:
    return Refusal("not-shopping", f"{name} may buy one thing, just after passing {go}.")


def no_free_slot(name: str, ware: str, slots: int) -> Refusal:
    return Refusal("no-free-slot", f"{name} has {slots} {ware}s already. That is the most.")


def knows_spell(name: str, spell: str) -> Refusal:
    return Refusal("knows-spell", f"{name} knows {spell} already.")


def not_held(name: str, what: str) -> Refusal:
    return Refusal("not-held", f"{name} has no {what}.")


def short_of_mp(name: str, spell: str, has: int, needs: int) -> Refusal:
    return Refusal("short-of-mp", f"{spell} takes {needs} MP, and {name} has {has}.")


def battle_spell(spell: str) -> Refusal:
    return Refusal("battle-spell", f"{spell} works only in a battle, just before an attack.")


def one_spell() -> Refusal:
    return Refusal("one-spell", "Only one spell comes before each attack. Now roll.")


def property_casts_nothing() -> Refusal:
    return Refusal("no-spells", "A guard casts no spells. Roll for it.")


def not_wounded(who: str) -> Refusal:
    return Refusal("not-wounded", f"{who} is not hurt.")


def no_upgrade(name: str, cost_xp: int) -> Refusal:
    return Refusal("no-upgrade", f"An upgrade takes {cost_xp} XP, and {name} has less.")


def upgrade_first(name: str) -> Refusal:
    return Refusal("upgrade-first", f"First {name} must choose an upgrade.")


def one_hotel() -> Refusal:
    return Refusal("one-hotel", "Each player may buy only one hotel.")


def no_hotel(deed: str) -> Refusal:
    return Refusal("no-hotel", f"{deed} has no hotel.")


def prisoner(name: str, jail: str) -> Refusal:
    return Refusal("prisoner", f"{name} is in {jail}, and prisoners never fight.")


def peaceful(space: str) -> Refusal:
    return Refusal("peaceful", f"Nobody fights on {space}.")


def own_property(name: str, deed: str) -> Refusal:
    return Refusal("own-deed", f"{name} owns {deed}, so cannot attack it.")


def rent_paid(name: str) -> Refusal:
    return Refusal("rent-paid", f"{name} chose to pay the rent. To attack instead, undo that.")


def clash_first(fighting: bool) -> Refusal:
    return Refusal("battle-open", f"First finish the {'battle' if fighting else 'meeting'}.")


def no_clash() -> Refusal:
    return Refusal("no-battle", "Nobody is fighting.")


def not_your_turn(name: str) -> Refusal:
    return Refusal("not-your-turn", f"It is {name}'s turn to answer.")


def no_withdrawing() -> Refusal:
    return Refusal("no-withdrawing", "Nobody leaves a battle once it has begun.")


def one_price() -> Refusal:
    return Refusal("one-price", "The price is named. Pay it, retreat or fight.")


def not_now() -> Refusal:
    return Refusal("not-now", "That is not the next step of this battle.")


def no_such_target() -> Refusal:
    return Refusal("no-such-target", "There is no such target.")


def shielded(by_guard: bool) -> Refusal:
    first = "The guard must fall" if by_guard else "The minions must go"
    return Refusal("shielded", f"{first} first.")


def too_much_damage(most: int) -> Refusal:
    return Refusal("too-much-damage", f"That target can take {most} damage at most now.")


def hopeless_bribe(name: str, cash: str, needs: str) -> Refusal:
    return Refusal("short-of-cash", f"Even with a 6 that takes {needs}. {name} has {cash}.")
