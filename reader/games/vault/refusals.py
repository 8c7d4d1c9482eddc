"""The reasons that only the Vault game has."""

from reader.games.refusal import Refusal


def out_of_turn(name: str) -> Refusal:
    return Refusal("out-of-turn", f"It is {name}'s turn.")


def no_more_rolls(name: str) -> Refusal:
    return Refusal("already-rolled", f"{name} has no more rolls this turn.")


def audited_doubles(name: str) -> Refusal:
    return Refusal("already-jailed", f"{name} is being audited. Tap {name}'s card for that roll.")


def stays_audited(name: str) -> Refusal:
    return Refusal("already-rolled", f"{name} rolled no doubles, and does not move this turn.")


def race_first() -> Refusal:
    return Refusal("race-open", "First the Grand Prix must be run.")


def no_race() -> Refusal:
    return Refusal("no-race", "No race is taking bets.")


def already_bet(name: str) -> Refusal:
    return Refusal("already-bet", f"{name} has already chosen.")


def sits_out(name: str) -> Refusal:
    return Refusal("sits-out", f"{name} has too little cash, and sits this race out.")


def bet_too_low(least: str) -> Refusal:
    return Refusal("bet-too-low", f"The smallest bet is {least}.")


def bets_missing(names: str) -> Refusal:
    return Refusal("bets-missing", f"{names} must bet first.")
