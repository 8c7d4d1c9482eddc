"""Heroes in a browser: the character sheet, and a battle on two phones and the table view."""

from playwright.sync_api import expect

from reader.games.estate import commands as c
from reader.games.heroes import commands as h
from tests.web.browsers import PHONE, SMALL_PHONE, overflows_sideways, serious_violations


def run(table, *commands):
    panel = table.service.panel
    table.service.call(lambda: [panel.commit(panel.bank.preview(move)) for move in commands])


def hire(table, player, *items):
    for ware, number in items:
        run(table, c.Salary(player), h.Shop(player, ware, number))


def touch(page, name):
    """The page ignores a touch that follows another at once."""
    button = page.get_by_role("button", name=name).first
    expect(button).to_be_enabled()
    button.click()


def send(page, *chips):
    sheet = page.get_by_role("dialog")
    for chip in chips:
        sheet.get_by_label(chip, exact=True).check()
    sheet.get_by_role("button", name="Send").click()
    expect(sheet).to_be_hidden()


def own_dice(table, page, roll):
    touch(page, "Roll with own dice")
    page.get_by_label("What did you roll?").select_option(str(roll))
    send(page)
    table.press("ok")


def test_two_phones_fight_a_battle_that_the_table_view_follows(new_table, pages):
    table = new_table(edition="heroes")
    table.start(3)
    car, helicopter = pages.phone(table, 1), pages.phone(table, 2, color_scheme="dark")
    tv = pages.table_view(table)
    hire(table, 1, ("minion", 3), ("minion", 3))
    hire(table, 2, ("minion", 1))
    run(table, c.Salary(2))
    touch(helicopter, "Goblin for 100")
    expect(helicopter.locator(".hr-sheet")).to_contain_text("Goblin")
    expect(tv.locator(".hr-roster")).to_contain_text("Goblin 2")
    assert not serious_violations(helicopter) + serious_violations(tv)

    touch(car, "I land on a hero")
    car.get_by_label("Where").select_option(label="7: Chance")
    send(car, "Helicopter")
    table.press("ok")
    expect(tv.locator(".hr-battle")).to_contain_text("Meeting on Chance")
    touch(car, "Fight")
    touch(helicopter, "Fight")
    own_dice(table, car, 2)
    expect(tv.locator(".hr-blow")).to_contain_text("2 + 8 = 10")
    expect(tv.get_by_text("Car, aim 2 damage.", exact=True)).to_be_visible()
    table.power_cut()
    expect(car.locator("body")).to_have_attribute("data-status", "live")
    assert not serious_violations(car)
    touch(car, "2 on Goblin")

    touch(helicopter, "Roll")
    expect(tv.get_by_role("img", name="Die")).to_have_count(2)
    assert not serious_violations(helicopter) + serious_violations(tv)
    if table.state()["battle"]["stage"] == "aim":
        touch(helicopter, "on Ork")
    own_dice(table, car, 12)
    expect(tv.locator(".hr-call")).to_contain_text("Car wins.")

    touch(helicopter, "Bribe Car")
    helicopter.get_by_label("Your offer").fill("80")
    send(helicopter)
    touch(car, "Accept")
    touch(car, "+1 Attack")
    expect(car.locator(".hr-stats")).to_contain_text("1Attack")
    expect(helicopter.locator(".hr-stats")).to_contain_text("1/3HP")
    assert (table.cash(1), table.cash(2)) == (1580, 1670)


def test_a_phone_bribes_and_invades_by_name_when_sums_are_shown_in_francs(new_table, pages):
    table = new_table(edition="heroes", switches={"francs": True})
    table.start(2)
    car = pages.phone(table, 1)
    hire(table, 2, ("minion", 3))
    run(table, c.Buy(2, 22))
    touch(car, "Bribe Helicopter's Ork")
    car.get_by_label("The die must reach 8").fill("30000")
    send(car, "5")
    table.press("ok")
    expect(car.locator(".hr-sheet")).to_contain_text("Ork")
    assert table.cash(1) == 1200
    touch(car, "Attack a deed")
    send(car, "Boardwalk (Helicopter)")
    table.press("ok")
    expect(car.locator(".hr-battle")).to_contain_text("Attack on Boardwalk")
    assert table.state()["battle"]["property"] == 22


def test_eight_full_parties_fit_a_small_phone_and_a_reconnect_of_10_kb(new_table, pages):
    table = new_table(edition="heroes")
    table.start(8)
    for player in range(1, 9):
        hire(table, player, *((ware, n) for ware in ("minion", "spell") for n in (1, 2, 3)))
    run(table, h.SellToBank(1, "minion", 1), c.Collect(1, 9000), c.Salary(1))
    run(table, *(c.Buy(1 if number % 2 else 1 + number // 4, number) for number in range(1, 29)))
    api = table.phone(2)
    api.command("rename", player=2, name="W" * 12)
    page = pages.phone(table, 1, size={**PHONE, "viewport": {"width": 320, "height": 568}})
    expect(page.locator(".hr-roster > li")).to_have_count(7)
    assert not overflows_sideways(page)
    secret = page.evaluate("localStorage.phone")
    with api.http.stream("GET", "/api/stream", headers={"Tapbank-Phone": secret}) as stream:
        assert '"seat":1' in next(stream.iter_lines())
        assert stream.num_bytes_downloaded + api.get("setup").num_bytes_downloaded <= 10_000
    run(table, h.Meet(1, 2, 7))
    expect(page.get_by_role("button", name="Retreat", exact=True)).to_be_in_viewport()
    assert not overflows_sideways(page)


def test_meeting_needs_its_place_chosen_and_breaks_no_name_on_a_small_phone(new_table, pages):
    table = new_table(edition="heroes")
    table.start(2)
    car = pages.phone(table, 1, size=SMALL_PHONE)
    touch(car, "I land on a hero")
    touch(car, "Send")
    expect(car.get_by_role("dialog")).to_contain_text("Where: choose one.")
    car.get_by_label("Where").select_option(label="0: GO")
    send(car)
    table.press("ok")
    expect(car.locator(".hr-field")).to_have_css("display", "grid")
    first, second = (head.bounding_box() for head in car.locator(".hr-army h3").all())
    assert first["height"] == second["height"]
