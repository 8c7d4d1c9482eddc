"""Photographs that one look, as at a camera's frame, does not read."""

import cv2
import numpy as np
import pytest

from emulator.pictures.trial import run_trial
from reader.vision.frames import read_frame
from reader.vision.search import find_codes
from tests.vision.plain_cards import pixel, plain_card


def test_a_very_dim_card_is_read():
    dim = cv2.convertScaleAbs(plain_card("..R.R"), alpha=0.06)
    assert (read_frame(dim), find_codes(dim)) == ([], ["TBB01"])


def test_a_small_card_is_found_among_many_shapes_like_its_middle_bar():
    decoy = cv2.resize(plain_card("..R..", artwork=False), (213, 160))
    table = np.tile(decoy, (8, 8))
    table[480:640, 639:852] = cv2.resize(plain_card("..R.R"), (213, 160)) // 2
    table[480:640, 639:852] = cv2.GaussianBlur(table[480:640, 639:852], (0, 0), 1)
    assert (read_frame(table), find_codes(table)) == ([], ["TBB01"])


def test_a_shadow_over_one_end_of_the_strip_is_not_taken_for_a_missing_margin():
    card = plain_card("LRLRL")
    light = np.interp(np.arange(640), (pixel(0.6, 0)[0], pixel(0.7, 0)[0]), (1, 0.42))
    assert read_frame((card * light).astype(np.uint8)) == ["TBE23"]


@pytest.mark.parametrize("kind", ["hidden-bar", "no-card"])
def test_the_closer_look_reads_no_wrong_card(kind):
    assert run_trial(40, kind, as_photo=True).wrong_seeds == []
