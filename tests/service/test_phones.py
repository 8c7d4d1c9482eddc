import threading

import httpx

from emulator.unit import EmulatedUnit
from tests.web.tables import PATIENCE_S, ApiPhone, Table, refusal


def test_a_phone_that_is_back_as_the_server_starts_gets_the_state(tmp_path, monkeypatch):
    with Table(data=tmp_path) as table:
        address, key, settings = table.address, table.key, table.settings
    serving, heard = threading.Event(), threading.Event()
    start = threading.Thread.start

    def start_and_lose_the_processor(thread):
        start(thread)
        if thread.name == "web":
            serving.set()
            heard.wait(PATIENCE_S)

    monkeypatch.setattr(threading.Thread, "start", start_and_lose_the_processor)
    with (
        EmulatedUnit(data=tmp_path, settings=settings),
        httpx.Client(base_url=address, trust_env=False, timeout=5) as http,
    ):
        assert serving.wait(PATIENCE_S)
        try:
            with ApiPhone(http, key).stream() as until:
                assert until()["phase"] == "lobby"
        finally:
            heard.set()


def test_a_new_key_that_is_not_saved_leaves_the_seats():
    with Table() as table:
        phone = table.phone(1)
        table.play("menu phones\npress ok")
        database = table.service.store.database
        # Room for the seats' rows, and none for the key's.
        table.service.ask(
            lambda: database.query(
                "CREATE TEMP TRIGGER full BEFORE INSERT ON kept "
                "WHEN CAST(new.key AS TEXT) = 'table-key' BEGIN SELECT RAISE(FAIL, 'full'); END"
            )
        )
        table.play("press ok\nexpect screen Nothing changed")
        assert phone.state()["you"]["seat"] == 1


def test_the_same_card_asked_for_again_is_a_new_request():
    with Table() as table:
        phone = table.phone(1)
        table.start()
        phone.move("card", card="property-3")
        first = phone.state()["request"]["number"]
        table.press("cancel")
        phone.move("card", card="property-3")
        assert refusal(phone.move("answer", request=first, agree=False)) == (409, "no-request")
