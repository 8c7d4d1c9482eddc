"""Every code in one camera frame."""

import cv2

from reader.vision.barcodes import read_barcodes
from reader.vision.box_cards import read_box_cards
from reader.vision.view import Array

MIN_SIDE_PX = 16

# OpenCV's own threads gain little on one small frame, and would take cores from the game.
cv2.setNumThreads(1)


def read_frame(grey: Array) -> list[str]:
    """The printed code of each boxed card and the text of each barcode, once each."""
    if min(grey.shape) < MIN_SIDE_PX:
        return []
    codes = [card.code for card in read_box_cards(grey)] + read_barcodes(grey)
    return list(dict.fromkeys(codes))
