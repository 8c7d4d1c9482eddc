"""The phone and the table view in Chromium, against the real service."""

import re
from pathlib import Path

import pytest
from PIL.ImageColor import getrgb
from playwright.sync_api import expect

from reader.cards.faces import common_face
from reader.cards.printing.card import colour_of
from reader.games.cards import Card
from reader.games.editions import EDITIONS
from reader.games.estate.commands import Collect, Pay
from tests.web.browsers import LAN_NAME, PHONE, overflows_sideways, serious_violations
from tests.web.test_access import shown_code


def press(page, name):
    page.get_by_role("button", name=name).click()


def looks_right(*pages):
    for page in pages:
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert not serious_violations(page)
        assert not overflows_sideways(page)


def tile(page, number):
    return page.locator(f'[data-property="{number}"]')


def test_whole_game_with_two_phones_and_the_table_view(new_table, pages):
    table = new_table(switches={"starting_cash": 500, "trades": True})
    tv, car, helicopter = pages.table_view(table), pages.phone(table, 1), pages.phone(table, 2)
    table.press("ok")
    expect(car.locator("#cash")).to_have_text("500")

    table.auction("property-22")
    table.press("up")
    press(helicopter, "Bid 40")
    expect(tv.locator(".auction")).to_contain_text("Helicopter leads")
    table.press("up")
    press(car, "Bid 80")
    expect(car.locator(".auction")).to_contain_text("You lead")
    looks_right(helicopter, tv)
    table.wait(10)
    expect(car.locator("#deeds")).to_contain_text(
        re.compile("Boardwalk.*Dark blue.*Rent 300", re.I)
    )
    expect(tile(tv, 22)).to_contain_text("owned by Car")

    table.taps("property-12", "bank-2", "property-1", "bank-2")
    press(car, "Trade with Helicopter")
    car.get_by_label("Mediterranean Avenue").check()
    car.get_by_label("You pay").fill("10")
    looks_right(car)
    press(car, "Send")
    expect(helicopter.locator("#dock")).to_contain_text("Car gets Mediterranean Avenue.")
    press(helicopter, "Accept")
    expect(helicopter.locator("#cash")).to_have_text("230")

    table.taps("property-22", "bank-2")
    table.press("ok")
    expect(helicopter.get_by_role("heading", name="You owe Car 70")).to_be_visible()
    expect(tile(tv, 22).get_by_role("img", name="level 2")).to_be_visible()
    looks_right(helicopter)
    press(helicopter, "settles it, with 150 change")
    expect(helicopter.locator("#cash")).to_have_text("150")

    table.taps("property-22", "bank-2")
    table.press("ok")
    for page in (tv, car):
        expect(page.get_by_role("heading", name="Car wins!")).to_be_visible()
    expect(tv.locator(".standings li")).to_contain_text(["Winner", "Bankrupt"])
    expect(tv.get_by_role("img", name="Helicopter from 500 to 0")).to_be_visible()
    expect(tv.locator(".history")).to_contain_text("Car buys Boardwalk for 80.")
    looks_right(tv)

    table.press("ok")
    expect(car.get_by_role("button", name="Take a seat")).to_be_visible()
    press(tv, "Past games")
    tv.get_by_role("link", name="Game 1: Car won").click()
    expect(tv.get_by_role("img", name="Worth over time")).to_be_visible()
    with tv.expect_download() as download:
        press(tv, "Download CSV")
    assert "Car buys Boardwalk for 80." in Path(download.value.path()).read_text("utf-8-sig")


def test_tv_with_no_camera_types_the_code(table, pages):
    page = pages.blank()
    page.goto(f"{table.address}/table")
    page.get_by_label("Table code").fill("1234")
    press(page, "Open the table")
    expect(page.get_by_role("alert")).to_contain_text("not the code")
    looks_right(page)
    page.get_by_label("Table code").fill(shown_code(table))
    press(page, "Open the table")
    expect(page.locator(".standings")).to_contain_text("Helicopter")
    looks_right(page)


def test_key_leaves_the_address_bar_and_travels_in_no_address(table, pages):
    page, requests = pages.blank(), []
    page.on("request", lambda request: requests.append(request))
    page.goto(table.phones.url)
    expect(page.locator(".history")).to_contain_text("Car joins.")
    assert page.url == f"{table.address}/"
    for request in requests:
        assert request.url.startswith(table.address)
        assert table.key not in request.url.partition("#")[0] + request.headers.get("referer", "")


def test_tab_that_is_a_phone_of_its_own_keeps_its_seat_through_the_table_view(table, pages):
    page = pages.open(f"{table.address}/?phone=2#{table.key}")
    with page.expect_response("**/api/seat"):
        press(page, "Take a seat")
    table.tap("bank-2")
    page.get_by_role("link", name="Table view").click()
    press(page, "Past games")
    page.get_by_role("link", name="Game 1").click()
    for link in ("Back to the live game", "Phone view"):
        page.get_by_role("link", name=link).click()
    expect(page.locator(".wallet")).to_contain_text("Helicopter")
    expect(page).to_have_title("Helicopter · Tapbank")


def test_each_player_has_the_colour_of_their_printed_card(new_table, pages):
    table = new_table(edition="classic")
    table.start(8)
    badges = pages.table_view(table).locator(".standings .badge")
    for number in range(1, 9):
        colour = getrgb(colour_of(common_face(Card("bank", number))))
        expect(badges.nth(number - 1)).to_have_css("background-color", f"rgb{colour}")


def test_phone_works_over_plain_http_which_is_no_secure_context(table, pages):
    page = pages.open(table.phones.url.replace("127.0.0.1", LAN_NAME))
    assert page.evaluate("isSecureContext") is False
    with page.expect_response("**/api/seat"):
        press(page, "Take a seat")
    table.tap("bank-2")
    table.auction("property-1")
    press(page, "Bid 20")
    expect(page.locator(".auction")).to_contain_text("You lead")


def test_name_is_text_on_both_pages_and_a_lost_card_is_played(table, pages):
    car, tv, name = pages.phone(table, 1), pages.table_view(table), "<img src=x>&"
    press(car, "Change my name")
    car.get_by_label("Name, up to").fill("Helicopter")
    press(car, "Save")
    expect(car.get_by_role("dialog")).to_contain_text("is taken")
    car.get_by_label("Name, up to").fill(name)
    press(car, "Save")
    for card in ("Baltic Avenue", "My bank card"):
        press(car, "Play a lost card")
        car.get_by_label("Card", exact=True).select_option(label=card)
        press(car, "Ask the unit")
        expect(car.get_by_role("dialog")).to_be_hidden()
        expect(tv.locator("#unit")).to_contain_text(f"{name}'s phone asks")
        table.press("ok")
    for page in (car, tv):
        expect(page.locator(".history")).to_contain_text(f"{name} buys Baltic Avenue")
        expect(page.locator("img")).to_have_count(0)


def test_amount_opens_the_keypad_shows_what_remains_and_outlasts_other_moves(new_table, pages):
    table = new_table(edition="classic")
    table.start()
    car = pages.phone(table, 1)
    press(car, "Pay somebody")
    amount = car.get_by_label("Amount")
    expect(amount).to_have_attribute("inputmode", "numeric")
    amount.fill("1600")
    expect(car.locator("output")).to_have_text("That is 100 more than you have.")
    amount.fill("120")
    expect(car.locator("output")).to_have_text("Leaves you 1380.")
    table.taps("property-1", "bank-1")
    expect(car.locator("output")).to_have_text("Leaves you 1320.")
    expect(amount).to_be_focused()
    press(car, "Send")
    expect(car.get_by_role("dialog")).to_contain_text("To: choose one.")
    car.get_by_label("The bank").check()
    press(car, "Send")
    expect(car.locator("#cash")).to_have_text("1320")


def test_classic_phone_bids_freely_builds_and_mortgages_in_francs(new_table, pages):
    table = new_table(edition="classic", switches={"francs": True})
    table.start()
    car, tv = pages.phone(table, 1), pages.table_view(table)
    table.auction("property-1")
    press(car, "Other bid")
    car.get_by_label("Your bid").fill("750")
    car.keyboard.press("Enter")
    expect(car.get_by_role("dialog")).to_contain_text("in 100s")
    car.get_by_label("Your bid").fill("700")
    car.keyboard.press("Enter")
    expect(car.locator(".auction")).to_contain_text("You lead")
    table.wait(20)
    assert table.cash(1) == 1493
    table.taps("property-2", "bank-1", "property-23", "bank-1")
    build = car.locator('.deeds [data-key="1"]').get_by_role("button", name="Build on each")
    expect(build).to_be_enabled()
    build.evaluate("button => { button.click(); button.click(); }")
    expect(tile(tv, 1).get_by_role("img", name="1 house")).to_be_visible()
    car.locator('.deeds [data-key="23"]').get_by_role("button", name="Mortgage").click()
    expect(tile(tv, 23)).to_contain_text("Mortgaged")
    expect(car.locator("#cash")).to_have_text(f"{(1493 - 60 - 200 - 100 + 100) * 100}")
    looks_right(car, tv)


def test_payment_whose_answer_is_lost_is_resent_and_paid_once(new_table, pages):
    table = new_table(edition="classic")
    table.start()
    car = pages.phone(table, 1)
    car.route("**/api/command", lambda route: (route.fetch(), route.abort()), times=1)
    with car.expect_response("**/api/command") as resent:
        press(car, "Income Tax")
    assert resent.value.json()["status"] == "repeated"
    assert table.cash(1) == 1300


def test_phone_that_slept_through_payments_and_a_restart_shows_the_present(table, pages):
    car = pages.phone(table, 1)
    car.context.set_offline(True)
    table.power_cut()
    expect(car.get_by_text("Looking for the unit")).to_be_visible()
    for number in (1, 3, 6):
        table.taps(f"property-{number}", "bank-1")
    car.context.set_offline(False)
    expect(car.locator("#cash")).to_have_text("1200")
    expect(car.locator(".history")).to_contain_text(re.compile("Charles.*Oriental.*Mediterranean"))


def count_bytes(page):
    """Gives a function: how many bytes have come over the wire since, headers included."""
    session, running, finished = page.context.new_cdp_session(page), [], {}
    session.send("Network.enable")

    def note(event, size):
        running.append((event["requestId"], size))

    session.on("Network.responseReceived", lambda e: note(e, e["response"]["encodedDataLength"]))
    session.on("Network.dataReceived", lambda e: note(e, e["encodedDataLength"]))
    session.on(
        "Network.loadingFinished",
        lambda e: finished.update({e["requestId"]: e["encodedDataLength"]}),
    )
    return lambda: sum(finished.values()) + sum(n for id, n in running if id not in finished)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_edition_shows_on_a_phone_page_of_at_most_35_kb(edition, new_table, pages):
    table = new_table(edition=edition)
    page = pages.phone(table, 1)
    table.start(3)
    expect(page.locator("#players")).to_contain_text("Boat")
    module = table.service.bank.edition.page_module
    loaded = "performance.getEntriesByType('resource').map((entry) => entry.name)"
    if module:
        page.wait_for_function(
            f"file => {loaded}.some(url => url.endsWith(file))", arg=f"{module}.css"
        )
    assert not serious_violations(page)
    assert not overflows_sideways(page)
    files = {"/", "/static/icon.svg", *(url for url in page.evaluate(loaded) if "/static/" in url)}
    http = table.stranger()
    size = sum(http.get(url).num_bytes_downloaded for url in files)
    print(f"{edition}: {size} bytes")
    assert 10_000 < size <= 35_000


def test_reconnect_takes_at_most_10_kb_late_in_a_long_game(new_table, pages):
    table = new_table(edition="classic")
    table.start(8)
    table.service.call(lambda: [table.service.bank.run(Collect(p, 9000)) for p in (1, 2)])
    for number in range(1, 29):
        table.taps(f"property-{number}", "bank-1")
    car, helicopter = pages.phone(table, 1), table.phone(2)
    car.context.set_offline(True)
    table.power_cut()
    expect(car.get_by_text("Looking for the unit")).to_be_visible()
    table.service.call(lambda: [table.service.bank.run(Pay(2, 1, 3)) for _ in range(2100)])
    helicopter.command("pay", player=2, to=1, amount=7)
    received = count_bytes(car)
    car.context.set_offline(False)
    expect(car.locator(".history")).to_contain_text("Helicopter pays Car 7.")
    expect(car.locator("#cash")).to_have_text(str(table.cash(1)))
    # Chromium counts a stream's bytes late, so its first state is measured beside it.
    secret = car.evaluate("localStorage.phone")
    with helicopter.http.stream("GET", "/api/stream", headers={"Tapbank-Phone": secret}) as stream:
        assert '"seat":1' in next(stream.iter_lines())
        size = received() + stream.num_bytes_downloaded
    print(f"reconnect: {size} bytes")
    assert 1000 < size <= 10_000


def test_eight_long_names_fit_the_smallest_phone(new_table, pages):
    table = new_table(switches={"max_players": 8, "starting_cash": 100000})
    table.start(8)
    table.phone(2).command("rename", player=2, name="W" * 12)
    small = {**PHONE, "viewport": {"width": 320, "height": 568}}
    table.taps("property-1", "bank-2")
    for page in (pages.phone(table, 2, size=small), pages.table_view(table, small)):
        expect(page.locator(".standings")).to_contain_text("W" * 12)
        assert not overflows_sideways(page)


CLIPPED = """[...document.querySelectorAll(".tile, .tile .name, #players .card, #players li")]
    .filter((e) => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.textContent)"""


def test_board_with_the_longest_names_clips_nothing_on_tablet_or_tv(new_table, pages):
    table = new_table(edition="classic", switches={"names": "fr"})
    table.start(8)
    for number in range(1, 29):
        table.taps(f"property-{number}", f"bank-{1 + number % 8}")
    tv = pages.table_view(table)
    expect(tv.locator(".tile.owned")).to_have_count(28)
    for width, height in ((1024, 700), (1280, 800), (1920, 1080), (820, 1180)):
        tv.set_viewport_size({"width": width, "height": height})
        assert tv.evaluate(CLIPPED) == [], (width, height)
