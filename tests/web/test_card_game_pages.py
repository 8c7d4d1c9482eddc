from playwright.sync_api import expect

from tests.web.browsers import overflows_sideways, serious_violations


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
