import numpy as np

from reader.vision.watch import Change, Watch

FRAME_S = 1 / 15
CAME, WENT = Change("TBB01", present=True), Change("TBB01", present=False)


class Film:
    """Shows a watch frames whose readings are given, and keeps what it reports."""

    def __init__(self):
        self.watch = Watch(self._read)
        self.changes, self.readings, self.now_s = [], 0, 0.0
        self._level = 0

    def _read(self, grey):
        self.readings += 1
        return self._codes

    def show(self, codes, seconds=FRAME_S, *, moves=True):
        self._codes = codes.split()
        if moves:
            self._level = (self._level + 50) % 250
        for _ in range(round(seconds / FRAME_S)):
            self.now_s += FRAME_S
            self.changes += self.watch.look(np.full((60, 80), self._level, np.uint8), self.now_s)
        return self


def warm():
    return Film().show("", 2)


def test_one_frame_is_not_enough_and_two_are():
    film = warm().show("TBB01")
    assert film.changes == []
    assert film.show("TBB01").changes == [CAME]


def test_one_lucky_reading_of_a_still_picture_does_not_confirm_itself():
    assert warm().show("TBB01").show("", 5, moves=False).changes == []


def test_two_frames_that_disagree_count_for_nothing():
    assert warm().show("TBB01").show("TBB02").show("", 2).changes == []


def test_a_resting_card_counts_once_and_is_not_read_again():
    film = warm().show("TBB01", 1)
    readings = film.readings
    assert film.show("TBB01", 30, moves=False).changes == [CAME]
    assert film.readings == readings


def test_an_empty_table_is_read_once_a_second_until_the_focus_finds_a_card():
    film = warm()
    readings = film.readings
    assert 9 <= film.show("", 10, moves=False).readings - readings <= 10
    assert film.show("TBB01", 1.3, moves=False).changes == [CAME]


def test_a_flickering_card_counts_once():
    film = warm()
    for _ in range(50):
        film.show("TBB01", 2 * FRAME_S).show("", 3 * FRAME_S)
    assert film.changes == [CAME]


def test_a_hand_that_passes_over_a_card_does_not_lift_it():
    assert warm().show("TBB01", 1).show("", 0.5).show("TBB01", 1).changes == [CAME]


def test_a_card_that_is_taken_away_and_brought_back_counts_twice():
    film = warm().show("TBB01", 1).show("", 1).show("TBB01", 1)
    assert film.changes == [CAME, WENT, CAME]


def test_a_card_that_shows_as_the_exposure_settles_was_resting():
    film = Film().show("", 1).show("TBB01", 2)
    assert film.changes == [Change("TBB01", present=True, resting=True)]


def test_a_card_that_joins_another_counts_by_itself():
    film = warm().show("TBP01", 1).show("TBB01 TBP01", 1).show("TBP01", 1)
    assert film.changes == [Change("TBP01", present=True), CAME, WENT]
