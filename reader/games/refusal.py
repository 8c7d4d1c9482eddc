"""Why an input changes nothing. Each edition words its own reasons in one file like this."""


class Refusal(Exception):
    """`reason` is a fixed word for programs; `text` is for the table."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text)
        self.reason = reason
        self.text = text


class NotSaved(Refusal):
    """The commit failed. Whatever was being asked stays open, so the input can be repeated."""

    def __init__(self, cause: str) -> None:
        super().__init__("not-saved", f"Not saved: {cause}. Nothing changed.")


def not_playing(name: str) -> Refusal:
    return Refusal("not-playing", f"{name} is not in this game.")


def short_of_cash(name: str, has: str, needs: str) -> Refusal:
    return Refusal("short-of-cash", f"{name} has only {has}, and needs {needs}.")


def not_in_edition() -> Refusal:
    return Refusal("not-in-edition", "That card is not part of this game.")


def same_player() -> Refusal:
    return Refusal("same-player", "Tap another player's card.")
