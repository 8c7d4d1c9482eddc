"""Landing on the Vault: the thief, or the jackpot."""

from reader.games.estate.jail import arrive
from reader.games.ledger import BANK
from reader.games.vault.state import OpenVault, VaultPlay
from reader.games.vault.switches import VAULT, VaultSwitches

THIEF_PERCENT = 10


def cast(play: VaultPlay, stream: str, die: int | None) -> int:
    """The table's own die, or else the next of the game's. Either goes into the history."""
    rolled = die or play.draft.roll(stream)
    play.draft.record("die", f"{'The table' if die else 'The unit'} rolls a {rolled}.", shown="")
    return rolled


def open_vault(play: VaultPlay, command: OpenVault, switches: VaultSwitches) -> None:
    player, name, draft = command.player, play.name(command.player), play.draft
    arrive(play, player)
    draft.terms = [f"{name} has landed on {play.board.name_of('parking')}."]
    draft.terms += [f"The die shows {command.die}."] if command.die else []
    if cast(play, "vault", command.die) <= 3:
        loss = draft.cash(player) * THIEF_PERCENT // 100
        draft.headline("Thief!", "warning", loss)
        if loss:
            text = f"The thief takes {play.money(loss)} from {name}."
            draft.pay(
                "thief", player, VAULT if switches.thief_feeds_vault else BANK, loss, text=text
            )
        else:
            draft.record("thief", f"{name} has nothing worth stealing.", source=player)
        return
    pot = draft.cash(VAULT)
    draft.headline("Jackpot!", "vault", pot)
    if pot:
        draft.pay("jackpot", VAULT, player, pot, text=f"{name} wins {play.money(pot)}.")
    else:
        draft.record("jackpot", f"{name} hits the jackpot, but the Vault is empty.", to=player)
