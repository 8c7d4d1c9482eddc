"""Every reason for which a property game refuses a move. Each names the rule."""

from reader.games.refusal import Refusal


def is_out(name: str) -> Refusal:
    return Refusal("out-of-game", f"{name} is out of the game.")


def not_in_these_rules() -> Refusal:
    return Refusal("switched-off", "This game's rules do not allow that.")


def no_such_deed() -> Refusal:
    return Refusal("no-such-deed", "That deed is not part of this game.")


def no_such_space() -> Refusal:
    return Refusal("no-such-space", "That is not the right kind of space.")


def already_owned(deed: str, owner: str) -> Refusal:
    return Refusal("already-owned", f"{owner} already owns {deed}.")


def unowned(deed: str) -> Refusal:
    return Refusal("unowned", f"Nobody owns {deed}.")


def not_owner(name: str, deed: str) -> Refusal:
    return Refusal("not-owner", f"{name} does not own {deed}.")


def own_deed(name: str, deed: str) -> Refusal:
    return Refusal("own-deed", f"{name} owns {deed}, so there is no rent.")


def earns_nothing(deed: str) -> Refusal:
    return Refusal("mortgaged", f"{deed} is mortgaged, so there is no rent.")


def needs_dice() -> Refusal:
    return Refusal("needs-dice", "This rent depends on the dice. Say what was rolled.")


def needs_space(deck: str) -> Refusal:
    return Refusal("needs-space", f"Say which {deck} space the piece is on.")


def no_journey(station: str) -> Refusal:
    return Refusal("no-journey", f"Travel to another {station} of the same owner.")


def closed_station(deed: str) -> Refusal:
    return Refusal("mortgaged", f"{deed} is mortgaged, so nobody travels by it.")


def empty_pot() -> Refusal:
    return Refusal("empty-pot", "The pot is empty.")


def pays_self() -> Refusal:
    return Refusal("same-player", "That takes two different players.")


def not_a_street(deed: str) -> Refusal:
    return Refusal("not-a-street", f"Only streets have houses, and {deed} is not one.")


def group_incomplete(group: str) -> Refusal:
    return Refusal("group-incomplete", f"To build, you need every {group} street.")


def group_mortgaged(deed: str) -> Refusal:
    return Refusal("group-mortgaged", f"To build, first lift the mortgage on {deed}.")


def fully_built(deed: str) -> Refusal:
    return Refusal("fully-built", f"{deed} has a hotel. That is the most.")


def uneven_building(lowest: str) -> Refusal:
    return Refusal("uneven", f"Build evenly: {lowest} comes first.")


def uneven_selling(highest: str) -> Refusal:
    return Refusal("uneven", f"Sell evenly: {highest} comes first.")


def out_of_stock(piece: str, left: int) -> Refusal:
    has = f"only {left} {piece}{'s' * (left > 1)}" if left > 0 else f"no {piece}s"
    return Refusal("out-of-stock", f"The bank has {has} left.")


def no_houses_for_hotel() -> Refusal:
    text = "A hotel turns into 4 houses, and the bank has too few. Sell all the set's buildings."
    return Refusal("out-of-stock", text)


def nothing_built(deed: str) -> Refusal:
    return Refusal("nothing-built", f"There is nothing to sell on {deed}.")


def not_contested() -> Refusal:
    text = "Only the last house or hotel is auctioned, when two players can use it."
    return Refusal("not-contested", text)


def bid_too_low(lowest: str) -> Refusal:
    return Refusal("bid-too-low", f"Bids start at {lowest}.")


def nowhere_to_build(name: str, piece: str) -> Refusal:
    return Refusal("nowhere-to-build", f"{name} has no street that is ready for a {piece}.")


def wrong_piece(deed: str, piece: str) -> Refusal:
    return Refusal("wrong-piece", f"{deed} is not ready for a {piece}.")


def group_built(group: str) -> Refusal:
    return Refusal("group-built", f"First sell the buildings on the {group} streets.")


def splits_built_group(group: str) -> Refusal:
    return Refusal("group-built", f"With buildings, the {group} streets are traded all together.")


def already_mortgaged(deed: str) -> Refusal:
    return Refusal("mortgaged", f"{deed} is already mortgaged.")


def not_mortgaged(deed: str) -> Refusal:
    return Refusal("not-mortgaged", f"{deed} is not mortgaged.")


def empty_trade() -> Refusal:
    return Refusal("empty-trade", "There is nothing in this trade.")


def listed_twice() -> Refusal:
    return Refusal("listed-twice", "A card is in this trade twice.")


def not_in_trade(deed: str) -> Refusal:
    return Refusal("not-owner", f"{deed} belongs to neither trader.")


def cannot_afford_trade(name: str, has: str, needs: str, mortgages: bool) -> Refusal:
    why = " with the mortgages" if mortgages else ""
    return Refusal("short-of-cash", f"This trade costs {name} {needs}{why}. {name} has {has}.")


def already_jailed(name: str, jail: str) -> Refusal:
    return Refusal("already-jailed", f"{name} is already in {jail}.")


def not_jailed(name: str, jail: str) -> Refusal:
    return Refusal("not-jailed", f"{name} is not in {jail}.")


def must_pay_fee(name: str, fee: str, release: str) -> Refusal:
    return Refusal("must-pay-fee", f"{name} failed 3 rolls, and must pay {fee} or use a {release}.")


def no_release(name: str, release: str) -> Refusal:
    return Refusal("no-release", f"{name} does not hold that {release}.")


def release_held(holder: str) -> Refusal:
    return Refusal("release-held", f"{holder} holds that card, so it cannot be drawn.")


def debt_first(name: str, owed: str) -> Refusal:
    return Refusal("debt-open", f"First {name} must pay the debt of {owed}.")


def roll_first(name: str) -> Refusal:
    return Refusal("roll-first", f"First say whether {name} rolled doubles.")


def price_first(name: str, deed: str) -> Refusal:
    return Refusal("price-first", f"First {name} must name a price for {deed}.")


def seller_names_price(name: str) -> Refusal:
    return Refusal("not-owner", f"{name} is selling, so {name} names the price.")


def place_first(name: str) -> Refusal:
    return Refusal("place-first", f"First {name} must place the building from the auction.")


def nothing_waiting() -> Refusal:
    return Refusal("nothing-waiting", "The bank is not waiting for that.")


def no_debt(name: str) -> Refusal:
    return Refusal("no-debt", f"{name} has no debt.")


def not_a_debtors(deed: str) -> Refusal:
    return Refusal("not-owner", f"{deed} does not belong to the player in debt.")


def bank_takes_no_deeds() -> Refusal:
    return Refusal("bank-takes-no-deeds", "Only a player takes deeds for a debt. Mortgage it.")


def cannot_take_deed(name: str, has: str, needs: str) -> Refusal:
    return Refusal("no-change", f"Taking that deed would cost {name} {needs}. {name} has {has}.")


def can_still_pay(name: str) -> Refusal:
    return Refusal("can-still-pay", f"{name} can still raise the money, so is not bankrupt.")


def assets_remain(name: str) -> Refusal:
    return Refusal("assets-remain", f"First {name} must sell and mortgage everything.")


def cannot_raise(name: str) -> Refusal:
    return Refusal("cannot-raise", f"{name} cannot raise enough. Trade, or go bankrupt.")
