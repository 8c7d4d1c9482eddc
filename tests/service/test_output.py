import os

import pytest

from reader.service.output import Lines


@pytest.mark.parametrize("make", [os.pipe, os.openpty])
def test_lines_that_nobody_reads_are_dropped_and_never_wait(make):
    far, near = make()
    lines = Lines(near)
    for number in range(20_000):
        lines.write(f"accepted {number} " + "word " * 20)
    assert os.read(far, 11) == b"accepted 0 "
    os.close(far)
    lines.write("after the reader has gone")
    lines.close()
    os.close(near)


def test_a_line_stays_one_line_whatever_was_scanned():
    far, near = os.pipe()
    Lines(near).write("refused a\nb\x1b[2J" + "é" * 5000)
    line = os.read(far, 10_000).decode()
    assert line.startswith("refused a b [2Jé")
    assert line.count("\n") == 1
    os.close(far)
    os.close(near)
