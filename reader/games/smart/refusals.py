"""Every reason for which Smart Banking says no."""

from reader.games.refusal import Refusal


def top_level() -> Refusal:
    return Refusal("top-level", "It is yours, and at level 5 already.")


def owner_jailed(owner: str) -> Refusal:
    return Refusal("owner-jailed", f"{owner} is in jail: no rent.")


def bidder_jailed(name: str) -> Refusal:
    return Refusal("bidder-jailed", f"{name} is in jail and cannot bid.")


def jailed_already(name: str) -> Refusal:
    return Refusal("jailed-already", f"{name} is in jail already.")


def not_jailed(name: str) -> Refusal:
    return Refusal("not-jailed", f"{name} is not in jail.")


def owned(owner: str) -> Refusal:
    return Refusal("owned", f"{owner} owns it already.")


def unowned() -> Refusal:
    return Refusal("unowned", "Nobody owns that one. Tap another.")


def nothing_owned() -> Refusal:
    return Refusal("nothing-owned", "Nobody owns a property yet.")


def no_swap() -> Refusal:
    return Refusal("no-swap", "Two players must own a property.")


def same_owner() -> Refusal:
    return Refusal("same-owner", "Tap another player's property.")


def wrong_choice() -> Refusal:
    return Refusal("wrong-choice", "The event asks for other cards.")


def debt_first(debtor: str) -> Refusal:
    return Refusal("debt-first", f"{debtor} must pay the debt first.")


def no_debt() -> Refusal:
    return Refusal("no-debt", "Nobody is in debt.")


def not_theirs(name: str) -> Refusal:
    return Refusal("not-theirs", f"{name} does not own that one.")


def neither_owns(name: str, other: str) -> Refusal:
    return Refusal("not-theirs", f"Neither {name} nor {other} owns that one.")


def trades_off() -> Refusal:
    return Refusal("trades-off", "Trades are switched off.")


def empty_trade() -> Refusal:
    return Refusal("empty-trade", "A trade needs a property.")
