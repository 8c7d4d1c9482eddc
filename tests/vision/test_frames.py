import itertools

import cv2
import numpy as np
import pytest

from emulator.pictures.scenes import hidden_bar
from emulator.pictures.trial import run_trial
from reader.vision.frames import read_frame
from reader.vision.strips import CARD_BY_SLOTS
from tests.vision.plain_cards import paint, pixel, plain_card

FRAMINGS = {
    "upright": plain_card,
    "upside down": lambda slots: plain_card(slots)[::-1, ::-1].copy(),
    "white on white": lambda slots: plain_card(slots, table=255, paper=255),
    "bars touching": lambda slots: plain_card(slots, spread=0.012),
    "cropped inside its edges": lambda slots: plain_card(slots)[84:218, 162:478].copy(),
    "far away": lambda slots: cv2.resize(plain_card(slots), (213, 160), interpolation=3),
}
# Each is another card once the left bar in this slot is lost.
LOSABLE_BARS = [
    (slots, index)
    for slots in CARD_BY_SLOTS
    for index in (0, 1, 3, 4)
    if slots[index] == "L" and f"{slots[:index]}.{slots[index + 1 :]}" in CARD_BY_SLOTS
]


@pytest.mark.parametrize("framing", FRAMINGS)
def test_every_boxed_card_is_read(framing):
    read = {slots: read_frame(FRAMINGS[framing](slots)) for slots in CARD_BY_SLOTS}
    assert read == {slots: [card.code] for slots, card in CARD_BY_SLOTS.items()}


def test_a_strip_that_is_no_cards_is_not_taken_for_the_nearest():
    patterns = map("".join, itertools.product(".LR", ".LR", "LR", ".LR", ".LR"))
    strangers = [slots for slots in patterns if slots not in CARD_BY_SLOTS]
    assert [slots for slots in strangers if read_frame(plain_card(slots))] == []


@pytest.mark.parametrize("missing", ["tab", "artwork"])
def test_bars_alone_are_no_card(missing):
    assert not any(read_frame(plain_card(slots, **{missing: False})) for slots in CARD_BY_SLOTS)


def under_thumb(picture, x, skin):
    cv2.line(picture, pixel(x, 0.37), pixel(x, -1), skin, 48)


def under_glare(picture, x, strength):
    middle_x, middle_y = pixel(x, 0.2)
    ys, xs = np.mgrid[:480, :640]
    shine = strength * np.exp(-(((xs - middle_x) / 25) ** 2) - ((ys - middle_y) / 90) ** 2)
    picture[:] = (picture + shine).clip(0, 255)


@pytest.mark.parametrize(
    ("hide", "how"), [(under_thumb, 120), (under_thumb, 190), (under_glare, 700)]
)
def test_a_hidden_bar_is_not_taken_for_an_empty_slot(hide, how):
    assert len(LOSABLE_BARS) > 20
    for slots, index in LOSABLE_BARS:
        picture = plain_card(slots)
        hide(picture, 0.2 * index + 0.057, how)
        assert read_frame(picture) in ([], [CARD_BY_SLOTS[slots].code]), (slots, index)


def test_a_slot_outside_the_picture_is_not_taken_for_an_empty_one():
    assert read_frame(plain_card("LRR.L")[:, pixel(0.15, 0)[0] :].copy()) == []


def test_a_thumb_on_the_artwork_does_no_harm():
    picture = plain_card("..R.R")
    paint(picture, 0.7, 0.55, 2, 0.9, 140)
    assert read_frame(picture) == ["TBB01"]


def test_two_cards_side_by_side_are_both_read():
    both = np.hstack([plain_card("..R.R")[:, 100:540], plain_card("R.LR.")[:, 100:540]])
    assert sorted(read_frame(both)) == ["TBB01", "TBP22"]


@pytest.mark.parametrize("shape", [(1, 1), (15, 900), (16, 16), (17, 333), (480, 640)])
def test_noise_and_blanks_of_any_size_hold_no_code(shape):
    assert read_frame(np.random.default_rng(0).integers(0, 256, shape, np.uint8)) == []
    assert read_frame(np.zeros(shape, np.uint8)) == []


@pytest.mark.parametrize(
    ("kind", "pictures", "least_read"),
    [
        ("boxed", 294, 286),
        ("on-clutter", 49, 42),
        ("hidden-bar", 98, 0),
        ("no-card", 100, 0),
        ("qr", 30, 28),
        ("code-128", 30, 24),
    ],
)
def test_poor_pictures_are_read_and_never_as_another_card(kind, pictures, least_read):
    trial = run_trial(pictures, kind)
    assert trial.wrong_seeds == []
    assert trial.read >= least_read
    assert len(trial.frame_times_ms) == pictures


@pytest.mark.parametrize(
    "seed",
    [300, 413, 630, 778, 1165, 10676, 10853, 12077, 1000056, 2000361, 3000208, 4000163, 4000299],
)
def test_a_bar_that_is_hidden_all_too_well_gives_no_other_card(seed):
    picture = hidden_bar(seed)
    assert read_frame(picture.grey) in ([], [picture.code])
