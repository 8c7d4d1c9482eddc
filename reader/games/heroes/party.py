"""A hero's minions and spells: buying, selling and bribing; and what heals or improves them."""

from msgspec.structs import replace

from reader.games.heroes import refusals
from reader.games.heroes.book import SLOTS, book_of
from reader.games.heroes.commands import Bribe, SellToBank, SellToHero, Shop, Upgrade
from reader.games.heroes.state import Hero, HeroesPlay, Minion, Ware, change_hero
from reader.games.ledger import BANK

STAT_NAMES = {"hp": "HP", "mp": "MP", "attack": "Attack", "charm": "Charm"}


def has_room(hero: Hero, ware: Ware, number: int) -> bool:
    return len(hero.holds(ware)) < SLOTS and not (ware == "spell" and number in hero.spells)


def add(play: HeroesPlay, player: int, ware: Ware, number: int, hp: int | None = None) -> None:
    """A minion is whole unless `hp` is given."""
    book, hero, name = book_of(play), play.state.heroes[player], play.name(player)
    entry = book.entry(ware, number)
    if len(hero.holds(ware)) >= SLOTS:
        raise refusals.no_free_slot(name, ware, SLOTS)
    if not has_room(hero, ware, number):
        raise refusals.knows_spell(name, entry.name)
    if ware == "spell":
        change_hero(play, player, spells=(*hero.spells, number))
    else:
        minion = Minion(number, hp or book.minions[number].hp)
        change_hero(play, player, minions=(*hero.minions, minion))


def remove(play: HeroesPlay, player: int, ware: Ware, slot: int) -> None:
    hero = play.state.heroes[player]
    if ware == "spell":
        change_hero(play, player, spells=hero.spells[: slot - 1] + hero.spells[slot:])
    else:
        change_hero(play, player, minions=hero.minions[: slot - 1] + hero.minions[slot:])


def set_hp(play: HeroesPlay, player: int, target: int, hp: int) -> None:
    """Target 0 is the hero. A minion at 0 is lost."""
    minions = list(play.state.heroes[player].minions)
    if not target:
        change_hero(play, player, hp=hp)
    elif not hp:
        remove(play, player, "minion", target)
    else:
        minions[target - 1] = replace(minions[target - 1], hp=hp)
        change_hero(play, player, minions=tuple(minions))


def refill(play: HeroesPlay, player: int) -> None:
    book, hero = book_of(play), play.state.heroes[player]
    minions = tuple(Minion(minion.kind, book.minions[minion.kind].hp) for minion in hero.minions)
    change_hero(play, player, hp=hero.max_hp, mp=hero.max_mp, minions=minions)
    if play.state.heroes[player] != hero:
        play.draft.record("refill", f"{play.name(player)}'s HP and MP refill.", to=player)


def shop(play: HeroesPlay, command: Shop) -> None:
    book, player, ware, number = book_of(play), command.player, command.ware, command.number
    name, entry, price = play.name(player), book.entry(ware, number), book.price(ware, number)
    if play.state.shopper != player:
        raise refusals.not_shopping(name, play.board.names[0])
    add(play, player, ware, number)
    what = f"hires the {entry.name}" if ware == "minion" else f"learns {entry.name}"
    play.spend(ware, player, BANK, price, f"{name} {what} for {play.money(price)}.")
    play.update(shopper=None)
    play.draft.headline(entry.name, ware, price)
    if ware == "spell" and play.state.heroes[player].max_mp < book.spells[number].mp:
        play.draft.say(f"It takes {book.spells[number].mp} MP. Upgrades give MP.")


def sell_to_bank(play: HeroesPlay, command: SellToBank) -> None:
    book, player, ware = book_of(play), command.player, command.ware
    number = _in_slot(play, player, ware, command.slot)
    price, what = book.resale(ware, number), _called(play, ware, number)
    remove(play, player, ware, command.slot)
    text = f"{play.name(player)} sells {what} for {play.money(price)}."
    play.draft.pay(f"sell-{ware}", BANK, player, price, text=text)
    play.draft.headline("Sold", ware, price)


def sell_to_hero(play: HeroesPlay, command: SellToHero) -> None:
    seller, buyer, ware = command.player, command.other, command.ware
    play.require_other(seller, buyer)
    number = _in_slot(play, seller, ware, command.slot)
    what = _called(play, ware, number)
    if ware == "minion":
        what += f" ({play.state.heroes[seller].minions[command.slot - 1].hp} HP)"
    _pass_on(play, seller, buyer, ware, command.slot)
    text = f"{play.name(seller)} gives {what} to {play.name(buyer)}."
    play.draft.record(ware, text, source=seller, to=buyer)
    play.spend(f"sell-{ware}", buyer, seller, command.price)
    play.draft.headline("Sold", ware, command.price)


def sell_one(play: HeroesPlay, player: int) -> bool:
    """For a debt: a spell, or else the cheapest minion. False if there is neither."""
    hero = play.state.heroes[player]
    prices = [book_of(play).minions[minion.kind].price for minion in hero.minions]
    if hero.spells:
        sell_to_bank(play, SellToBank(player, "spell", len(hero.spells)))
    elif prices:
        sell_to_bank(play, SellToBank(player, "minion", prices.index(min(prices)) + 1))
    return bool(hero.spells or prices)


def bribe(play: HeroesPlay, command: Bribe) -> None:
    book, draft, player, other = book_of(play), play.draft, command.player, command.other
    play.require_other(player, other)
    kind, name = _in_slot(play, other, "minion", command.slot), play.name(player)
    if not has_room(play.state.heroes[player], "minion", kind):
        raise refusals.no_free_slot(name, "minion", SLOTS)
    minion = book.minions[kind]
    whom, spent = f"{play.name(other)}'s {minion.name}", play.money(command.amount)
    draft.terms = [f"{name} tries to bribe {whom} with {spent}."]
    if command.die:
        draft.terms.append(f"The die shows {command.die}.")
    play.spend("bribe", player, BANK, command.amount, f"{name} spends {spent}.")
    needed = book.die_needed(play.state.heroes[player], kind, command.amount)
    if needed > 6:
        draft.warn(f"Even a 6 cannot win {whom} for {spent}. Try anyway?")
    die = command.die or draft.roll("bribe")
    rolled = f"{name} rolls {die}, for {minion.bribe - needed + die} of {minion.bribe}."
    draft.record("bribe-roll", rolled, source=player)
    if die >= needed:
        _pass_on(play, other, player, "minion", command.slot)
        draft.record("bribe-won", f"{whom} joins {name}.", source=other, to=player)
    else:
        draft.record("bribe-failed", f"{whom} stays.", source=player)
    draft.headline("It works!" if die >= needed else "No deal", "minion")


def upgrade(play: HeroesPlay, command: Upgrade) -> None:
    player, stat, cost_xp = command.player, command.stat, book_of(play).pack.upgrade_xp
    hero, name = play.state.heroes[player], play.name(player)
    if hero.xp < cost_xp:
        raise refusals.no_upgrade(name, cost_xp)
    fields = (stat, f"max_{stat}") if stat in ("hp", "mp") else (stat,)
    raised = {field: getattr(hero, field) + 1 for field in fields}
    change_hero(play, player, xp=hero.xp - cost_xp, **raised)
    play.draft.headline(f"+1 {STAT_NAMES[stat]}", "winner")
    text = f"{name}'s {STAT_NAMES[stat]} rises to {raised[fields[-1]]}."
    play.draft.record("upgrade", text, to=player)


def _in_slot(play: HeroesPlay, player: int, ware: Ware, slot: int) -> int:
    held = play.state.heroes[player].holds(ware)
    if not 1 <= slot <= len(held):
        raise refusals.not_held(play.name(player), f"such {ware}")
    return held[slot - 1]


def _called(play: HeroesPlay, ware: Ware, number: int) -> str:
    return "the " * (ware == "minion") + book_of(play).entry(ware, number).name


def _pass_on(play: HeroesPlay, giver: int, receiver: int, ware: Ware, slot: int) -> None:
    hero = play.state.heroes[giver]
    hp = hero.minions[slot - 1].hp if ware == "minion" else None
    add(play, receiver, ware, hero.holds(ware)[slot - 1], hp)
    remove(play, giver, ware, slot)
