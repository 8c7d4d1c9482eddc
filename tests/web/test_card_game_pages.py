from functools import partial

from playwright.sync_api import expect

from emulator.bots import bot_class
from emulator.scenario_runner import perform
from tests.web.browsers import PHONE, overflows_sideways, serious_violations

LINES_OF_TEXT = """cells => cells.map((cell) => {
  const text = document.createRange();
  text.selectNodeContents(cell);
  return text.getClientRects().length;
})"""


def touch(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()


def test_a_round_is_scored_by_touch(new_table, pages):
    table = new_table(edition="card-game")
    table.start(players=2)
    car, helicopter = pages.phone(table, 1), pages.phone(table, 2, color_scheme="dark")
    view = pages.table_view(table)

    touch(car, "I went out")
    expect(car.locator(".cg-total")).to_contain_text("needs a complete set")
    touch(car, "Orange", "House 1", "House 2", "Tokens: more", "Chance: more")
    expect(car.locator(".cg-total")).to_contain_text("Total 1200")
    car.get_by_label("Chance 1 stands for").select_option("House 3 on Orange")
    expect(car.locator(".cg-total")).to_contain_text("Total 1600")
    expect(car.locator(".cg-hand .cg-items")).to_contain_text("3 houses on Orange600")
    touch(helicopter, "Railroads", "Real cards: more", "GO: more", "Mr. Monopoly: more")
    touch(car, "Enter hand")
    expect(car.get_by_role("button", name="Hand is in")).to_be_disabled()

    touch(helicopter, "Orange")
    expect(helicopter.locator(".cg-total")).to_contain_text("The deck has only 3 Orange cards")
    expect(helicopter.get_by_role("button", name="Enter hand")).to_be_disabled()
    for page in (car, helicopter, view):
        assert not serious_violations(page)
        assert not overflows_sideways(page)
    touch(helicopter, "Orange")
    expect(helicopter.locator(".cg-total")).to_contain_text("Total 700")
    touch(helicopter, "Enter hand", "Pay the round")

    expect(view.locator(".cg-sheet tfoot")).to_have_text("Total16001700")
    expect(view.locator(".cg-last")).to_contain_text("Most Mr. Monopoly1000")
    assert not serious_violations(view)


def test_end_of_a_full_table_shows_the_chart_and_breaks_no_sum(new_table, pages):
    table, bot = new_table(edition="card-game"), bot_class("card-game")(1)
    table.start(players=6)
    while table.service.bank.game.phase != "over":
        step = table.service.ask(partial(bot.next_move, table.service.panel)).step
        bot.saw(step)
        perform(step, table)
    view = pages.table_view(table)
    chart = view.get_by_role("img", name="Worth over time")
    expect(view.locator(".cg-sheet")).to_have_css("border-collapse", "collapse")
    expect(chart).to_be_in_viewport(ratio=1)
    assert chart.bounding_box()["height"] > 150
    assert not serious_violations(view)

    items = view.locator(".history details").first
    expect(items.locator("small").first).to_be_hidden()
    items.locator("summary").click()
    expect(items.locator("small").first).to_be_visible()

    view.set_viewport_size(PHONE["viewport"])
    assert max(view.locator(".cg-sheet td").evaluate_all(LINES_OF_TEXT)) == 1
    assert not overflows_sideways(view)


def test_hand_touched_while_the_unit_is_away_is_scored_once_it_is_back(new_table, pages):
    table = new_table(edition="card-game")
    table.start(players=2)
    car = pages.phone(table, 1)
    touch(car, "I went out")
    expect(car.locator(".cg-hand")).to_contain_text("Touch each complete set")
    car.route("**/api/preview", lambda route: route.abort())
    touch(car, "Orange")
    expect(car.locator(".cg-total")).to_contain_text("cannot be reached")
    table.power_cut()
    car.unroute("**/api/preview")
    expect(car.locator(".cg-total")).to_contain_text("Total 200")
    touch(car, "Enter hand")
    expect(car.get_by_role("button", name="Hand is in")).to_be_visible()
