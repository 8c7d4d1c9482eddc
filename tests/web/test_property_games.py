"""The classic and Vault games in a browser."""

import pytest
from playwright.sync_api import expect

from tests.web.browsers import overflows_sideways, serious_violations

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
