"""Every reason for which the card game says no."""

from reader.games.refusal import Refusal


def no_round() -> Refusal:
    return Refusal("no-round", "First say who went out.")


def out_already(name: str) -> Refusal:
    return Refusal("out-already", f"{name} went out already.")


def hands_missing(names: str) -> Refusal:
    return Refusal("hands-missing", f"Still to enter a hand: {names}.")


def unknown_set() -> Refusal:
    return Refusal("unknown-set", "This game has no such set.")


def set_twice(name: str) -> Refusal:
    return Refusal("set-twice", f"{name} is listed twice. Your cards form one set.")


def negative_count() -> Refusal:
    return Refusal("negative-count", "A count cannot be below 0.")


def no_real_card(name: str) -> Refusal:
    return Refusal("no-real-card", f"{name} needs one real property card.")


def set_too_large(name: str, size: int) -> Refusal:
    return Refusal("set-too-large", f"{name} has at most {size} cards.")


def no_buildings(name: str) -> Refusal:
    return Refusal("no-buildings", f"Houses and hotels do not go on {name}.")


def wild_not_out() -> Refusal:
    return Refusal("wild-not-out", "Chance is wild only for the player who went out.")


def too_many_wilds() -> Refusal:
    return Refusal("too-many-wilds", "Each wild needs a Chance card.")


def no_set() -> Refusal:
    return Refusal("no-set", "To go out, a hand needs a complete set.")


def more_than_deck(what: str, deck: int, others: int) -> Refusal:
    elsewhere = f", and other hands have {others}" if others else ""
    return Refusal("more-than-deck", f"The deck has only {deck} {what}{elsewhere}.")
