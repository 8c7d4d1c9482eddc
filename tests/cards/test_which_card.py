import pytest

from reader.cards.admission import check_code
from reader.cards.codes import canonical
from reader.cards.deck import Deck
from reader.games.cards import ALL_CARDS, Card
from reader.games.refusal import Refusal

CAR, BOAT = Card("bank", 1), Card("bank", 3)
BIG_END_FIRST, LITTLE_END_FIRST = f"{0x04A3C6CA:010}", f"{0xCAC6A304:010}"
SPELLINGS = [
    "04:a3:c6:ca",
    "04 A3 C6 CA",
    "04-A3-C6-CA",
    "04A3C6CA",
    "0x04a3c6ca",
    BIG_END_FIRST,
    LITTLE_END_FIRST,
]


def admit(deck, code, card):
    check_code(deck, canonical(code), card, lambda card: card.name)


@pytest.mark.parametrize("enrolled", SPELLINGS)
def test_every_spelling_of_a_uid_is_one_card(enrolled):
    deck = Deck({enrolled: CAR})
    assert [deck.resolve(tapped) for tapped in SPELLINGS] == [CAR] * len(SPELLINGS)
    assert deck.knows("04A3C6CA")


def test_a_decimal_that_fits_two_cards_is_refused():
    deck = Deck({"04A3C6CA": CAR, "CAC6A304": BOAT})
    assert (deck.resolve("04A3C6CA"), deck.resolve("CAC6A304")) == (CAR, BOAT)
    with pytest.raises(Refusal) as caught:
        deck.resolve(BIG_END_FIRST)
    assert caught.value.reason == "ambiguous-card"


def test_zeros_inside_and_in_front_are_kept():
    deck = Deck({"ED0BA996": CAR, "EDBA0996": BOAT, "00000ABC": CAR})
    assert (deck.resolve("ed:0b:a9:96"), deck.resolve("ed:ba:09:96")) == (CAR, BOAT)
    assert deck.resolve("EDBA996") is None
    assert deck.resolve("ABC") is None


def test_seven_byte_uids_that_differ_in_the_last_byte_are_two_cards():
    deck = Deck({"04A3C6CAE26180": CAR, "04A3C6CAE26181": BOAT})
    assert (deck.resolve("04A3C6CAE26180"), deck.resolve("04A3C6CAE26181")) == (CAR, BOAT)
    assert deck.resolve("04A3C6CAE26182") is None
    assert deck.resolve("04A3C6CA") is None
    with pytest.raises(Refusal):
        deck.resolve(BIG_END_FIRST)


def test_a_reader_that_types_four_bytes_of_seven_finds_the_card():
    assert Deck({"04A3C6CAE26180": CAR}).resolve(LITTLE_END_FIRST) == CAR


def test_a_random_uid_cannot_be_enrolled():
    with pytest.raises(Refusal, match="changes its code at every tap"):
        admit(Deck({}), "08:1f:22:9c", CAR)
    admit(Deck({}), "081F229C000001", CAR)


@pytest.mark.parametrize("again", [*SPELLINGS, "tbb01"])
def test_one_code_as_a_second_card_is_refused_naming_the_first(again):
    with pytest.raises(Refusal, match="already bank-1"):
        admit(Deck({"04A3C6CA": CAR}), again, BOAT)


@pytest.mark.parametrize(
    "framing", ["]C0{}", "]Q1{}", "\x02{}\x03", "\x02]C0{}\x03\r\n", "{}\r", "{}\n", "{}\t", "{}"]
)
def test_prefix_framing_and_case_do_not_change_the_card(framing):
    deck = Deck({"Fob-7": BOAT})
    assert deck.resolve(framing.format("fOB-7")) == BOAT
    assert [deck.resolve(framing.format(c.code.lower())) for c in ALL_CARDS] == list(ALL_CARDS)


def test_a_text_record_needs_no_enrolment_and_an_enrolled_uid_wins_over_it():
    assert Deck({}).resolve("04A3C6CA", "tbb03") == BOAT
    assert Deck({}).resolve("04A3C6CA", "hello") is None
    assert Deck({"04A3C6CA": CAR}).resolve("04A3C6CA", "TBB03") == CAR
