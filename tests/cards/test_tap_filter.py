import pytest

from reader.cards.tap_filter import MAX_CODES, TapFilter


@pytest.fixture
def taps():
    return TapFilter()


def scans(taps, *timed_codes, **options):
    """The codes that counted."""
    return [code for at, code in timed_codes if taps.seen("bar", code, at, **options)]


def nfc(taps, code, at, **options):
    return taps.seen("nfc", code, at, tracked=True, **options)


def test_card_repeated_for_30_seconds_counts_once(taps):
    assert scans(taps, *((n / 10, "A") for n in range(300))) == ["A"]


def test_same_code_2_seconds_later_is_a_second_tap(taps):
    assert scans(taps, (0, "A"), (2, "A")) == ["A", "A"]


def test_window_runs_from_the_last_sighting(taps):
    assert scans(taps, (0, "A"), (0.9, "A"), (1.8, "A"), (2.9, "A")) == ["A", "A"]


def test_key_cards_can_bid_quickly(taps):
    assert scans(taps, (0, "K"), (0.3, "K"), (0.75, "K"), key_card=True) == ["K", "K"]


def test_quick_return_to_a_card_after_another_is_a_new_tap(taps):
    assert scans(taps, (0, "A"), (0.2, "B"), (0.4, "A"), (0.6, "B")) == list("ABAB")


def test_one_read_sent_twice_does_not_make_a_card_resting(taps):
    assert scans(taps, (0, "A"), (0.001, "A"), (0.1, "B"), (0.2, "A")) == list("ABA")


def test_card_read_twice_then_lifted_counts_again_after_another(taps):
    assert scans(taps, (0, "A"), (0.1, "A"), (0.5, "B"), (0.9, "A")) == list("ABA")


def test_barcode_scanner_alternating_between_two_cards_counts_each_once(taps):
    alone = [(n / 10, "A") for n in range(5)]
    together = [(n / 10, "AB"[n % 2]) for n in range(5, 100)]
    assert scans(taps, *alone, *together) == ["A", "B"]


def test_nfc_card_flickering_at_the_edge_counts_once(taps):
    counted = 0
    for beat in range(50):
        counted += nfc(taps, "A", beat * 0.2)
        taps.gone("nfc", "A", beat * 0.2 + 0.08)
    assert counted == 1


def test_nfc_card_lifted_for_half_a_second_counts_twice(taps):
    assert nfc(taps, "A", 0)
    taps.gone("nfc", "A", 30)
    assert nfc(taps, "A", 30.45)


def test_nfc_reader_alternating_between_two_cards_counts_each_once(taps):
    counted = []
    for beat, code in enumerate("ABABABAB"):
        counted += [code] * nfc(taps, code, beat * 0.05)
        taps.gone("nfc", code, beat * 0.05 + 0.05)
    assert counted == ["A", "B"]


def test_card_in_the_field_at_start_is_no_tap_until_lifted(taps):
    assert not nfc(taps, "A", 0, resting=True)
    assert taps.in_view() == ("A",)
    taps.gone("nfc", "A", 5)
    assert taps.in_view() == ()
    assert nfc(taps, "A", 6)


@pytest.mark.parametrize("resting", [True, False])
@pytest.mark.parametrize("seen_before_working", [True, False])
def test_fault_under_a_resting_card_gives_no_second_tap(taps, resting, seen_before_working):
    nfc(taps, "A", 0)
    taps.fault("nfc", 1)
    assert taps.in_view() == ()
    if not seen_before_working:
        taps.working("nfc", 20)
    assert not nfc(taps, "A", 20.05, resting=resting)
    taps.working("nfc", 20.1)
    assert not nfc(taps, "A", 60)


def test_card_taken_during_a_fault_counts_when_it_comes_back(taps):
    nfc(taps, "A", 0)
    taps.fault("nfc", 1)
    taps.working("nfc", 5)
    assert taps.in_view() == ()
    assert nfc(taps, "A", 6)


def test_fault_under_a_resting_barcode_gives_no_second_tap(taps):
    scans(taps, (0, "A"), (0.1, "A"))
    taps.fault("bar", 0.15)
    taps.working("bar", 20)
    assert scans(taps, (20.1, "A"), (25, "A")) == ["A"]


def test_barcode_tapped_just_before_a_fault_counts_again_after_it(taps):
    scans(taps, (0, "A"))
    taps.fault("bar", 0.15)
    taps.working("bar", 3)
    assert scans(taps, (3.1, "A")) == ["A"]


def test_two_scanners_seeing_one_card_give_one_tap(taps):
    assert nfc(taps, "A", 0)
    assert scans(taps, (0.1, "A"), (9, "A")) == []
    assert not taps.seen("other", "A", 10, tracked=True)
    taps.gone("nfc", "A", 11)
    assert taps.in_view() == ("A",)


def test_one_scanners_fault_leaves_the_others_cards_alone(taps):
    nfc(taps, "A", 0)
    taps.fault("bar", 1)
    assert taps.in_view() == ("A",)


def test_flood_of_codes_is_forgotten_but_the_resting_card_is_not(taps):
    nfc(taps, "A", 0)
    scans(taps, *((1, f"noise {n}") for n in range(10 * MAX_CODES)))
    assert not nfc(taps, "A", 2)
    for n in range(10 * MAX_CODES):
        nfc(taps, f"never lifted {n}", 3)
    assert len(taps.in_view()) == MAX_CODES
