"""The classic and Vault games in a browser."""

import pytest
from playwright.sync_api import expect

from reader.games.estate import commands as c
from tests.web.browsers import SMALL_PHONE, overflows_sideways, serious_violations
from tests.web.test_heroes_pages import run, send, touch

CAR_POSITIONS = "cars => cars.map(car => car.getBoundingClientRect().x)"


def bet(phone, colour, stake):
    phone.get_by_role("button", name=f"Bet on {colour}").click()
    phone.get_by_label("Stake").fill(str(stake))
    phone.get_by_role("button", name="Send").click()


def test_phones_bet_and_the_race_runs_on_the_table_view(new_table, pages):
    table = new_table(edition="vault")
    car, helicopter = pages.phone(table, 1), pages.phone(table, 2, color_scheme="dark")
    table.start(players=3)
    view = pages.table_view(table, reduced_motion="no-preference")
    table.play("menu on-go\ntap bank-1")
    expect(view.locator(".race-news")).to_have_text("Waiting for Car, Helicopter and Boat.")
    bet(car, "red", 100)
    expect(view.locator(".race-red")).to_contain_text("Car bets $100")
    assert not serious_violations(helicopter)
    assert not overflows_sideways(helicopter)
    bet(helicopter, "blue", 50)
    expect(view.locator(".race-news")).to_have_text("Waiting for Boat.")
    table.play("tap bank-3\npress up\npress ok\npress ok")
    expect(view.locator(".race h2")).to_contain_text("Pool $160")
    assert not serious_violations(view)
    start = view.locator(".race-car").evaluate_all(CAR_POSITIONS)

    car.get_by_role("button", name="Start the race").click()
    expect(view.locator(".race-running")).to_be_visible()
    view.evaluate("Promise.all(document.getAnimations().map(each => each.finished)).then(() => 0)")
    end = view.locator(".race-car").evaluate_all(CAR_POSITIONS)
    winner = ["red", "blue", "green"].index(table.state()["race"]["winner"])
    assert min(end) > max(start)
    assert end.index(max(end)) == winner
    name = ["Car", "Helicopter", "Boat"][winner]
    expect(view.locator(".race-news")).to_contain_text(f"{name} gets $160.")
    assert table.cash(winner + 1) == [1760, 1610, 1650][winner]

    view.reload()
    expect(view.locator(".race-news")).to_contain_text(f"{name} gets $160.")
    expect(view.locator(".race-running")).to_have_count(0)


@pytest.mark.parametrize("edition", ["classic", "vault"])
def test_two_phones_trade_and_the_buyer_builds(new_table, pages, edition):
    table = new_table(edition=edition)
    car, helicopter = pages.phone(table, 1), pages.phone(table, 2)
    table.start()
    view = pages.table_view(table)
    table.taps("property-1", "bank-1", "property-2", "bank-2")
    car.get_by_role("button", name="Trade with Helicopter").click()
    car.get_by_label("Baltic Avenue").check()
    car.get_by_label("You pay").fill("90")
    assert not serious_violations(car)
    car.get_by_role("button", name="Send").click()
    expect(helicopter.get_by_role("alert")).to_contain_text(
        "Helicopter gives Baltic Avenue to Car."
    )
    assert table.cash(2) == 1440
    helicopter.get_by_role("button", name="Accept").click()
    expect(helicopter.locator("#cash")).to_contain_text("1530")

    car.get_by_role("button", name="Build on each").first.click()
    expect(view.get_by_role("img", name="1 house")).to_have_count(2)
    assert table.cash(1) == 1250


@pytest.fixture
def classic(new_table):
    table = new_table(edition="classic")
    table.start(players=3)
    return table


def test_asker_is_told_when_an_offer_or_a_claim_comes_to_nothing(classic, pages):
    car, helicopter = pages.phone(classic, 1), pages.phone(classic, 2)
    touch(car, "Trade with Helicopter")
    car.get_by_label("Helicopter pays").fill("500")
    send(car)
    touch(helicopter, "No thanks")
    expect(car.locator("#toast")).to_have_text("The offer is off. Nothing has changed.")

    touch(car, "Passed GO")
    expect(car.get_by_role("alert")).to_contain_text("Press OK")
    classic.press("cancel")
    expect(car.locator("#toast")).to_have_text("It got no OK on the unit, so it did not count.")


def test_lost_card_that_is_allowed_is_not_said_to_have_failed(classic, pages):
    car = pages.phone(classic, 1)
    touch(car, "Play a lost card")
    car.get_by_label("Card", exact=True).select_option("property-3")
    touch(car, "Ask the unit")
    expect(car.locator("#dock")).to_contain_text("Play Oriental Avenue?")
    classic.press("ok")
    expect(car.locator("#dock")).to_be_empty()
    assert not car.locator("#toast").text_content()


def test_money_buttons_need_no_scrolling_however_many_deeds(classic, pages):
    run(classic, *(c.Buy(1, number) for number in range(1, 9)))
    car = pages.phone(classic, 1, size=SMALL_PHONE)
    expect(car.locator("#deeds li")).to_have_count(8)
    for name in ("Passed GO", "Income Tax", "Pay somebody"):
        expect(car.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    expect(car.locator("#deeds + #trades")).to_contain_text("Trade with Helicopter")


def test_payment_is_told_when_the_cash_is_scrolled_out_of_sight(classic, pages):
    run(classic, *(c.Buy(1, number) for number in (1, 2, 3, 4)))
    car = pages.phone(classic, 1, size=SMALL_PHONE)
    run(classic, c.Collect(1, 20))
    expect(car.locator("#cash")).to_have_text("1200")
    assert not car.locator("#toast").text_content()
    car.locator("#actions").evaluate("it => it.scrollIntoView()")
    touch(car, "Income Tax")
    expect(car.locator("#cash")).not_to_be_in_viewport()
    expect(car.locator("#toast")).to_have_text("\N{MINUS SIGN}200. You now have 1000.")


def test_free_bid_form_shows_the_price_and_the_clock_that_it_covers(classic, pages):
    car = pages.phone(classic, 1, size=SMALL_PHONE)
    classic.auction("property-10")
    touch(car, "Other bid")
    expect(car.get_by_role("dialog")).to_contain_text("No bids yet · 10 s left")
    car.get_by_label("Your bid").fill("77")
    classic.press("up")
    classic.wait(3)
    expect(car.get_by_role("dialog")).to_contain_text("Highest bid 10 · 7 s left")
    send_bid = car.get_by_role("dialog").get_by_role("button", name="Bid")
    send_bid.click()
    expect(car.locator(".auction")).to_contain_text("77You lead")


def test_bankrupt_player_is_not_told_to_buy_a_property(classic, pages):
    car = pages.phone(classic, 1)
    expect(car.locator("#deeds")).to_contain_text("None yet")
    run(classic, c.Pay(1, 9000, 2, compulsory=True), c.GoBankrupt(1))
    expect(car.locator(".wallet")).to_contain_text("Bankrupt")
    expect(car.locator("#deeds")).to_be_empty()
