"""The fuzz targets on seeded mutations of good inputs. docs/fuzzing.md says how to fuzz longer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz import unit_targets
from tests.fuzz.targets import TARGETS

TRICKY = [b"0", b"-1", b"9" * 30, b"1e999", b"null", b'"', b"\\u0000", b"\\ud800", b"[" * 2000]
TRICKY += [text.encode() for text in ("\n", "\u00b2", "\u0661", "\u00df", "\ufeff", "\u2028", "~x")]
FINDS = [
    ("scenario", b'scan "a#b"$'),
    ("scenario", b'scan " a"'),
    ("scenario", b'expect screen ""Car""'),
    ("settings", b'data = "~ /games"'),
    ("settings", b'data = "a\\u0000"'),
    ("frames_from_the_chip", b"\x02\x03" + bytes(5)),  # A firmware version of five bytes.
    ("control_line", b'{"name":"cards.enrol","payload":{"edition":"vaul]"}}'),
]
splices = st.tuples(
    st.floats(0, 1), st.integers(0, 8), st.binary(max_size=4) | st.sampled_from(TRICKY)
)


@pytest.fixture(scope="module", autouse=True)
def _stop_units():
    with unit_targets.running:
        yield


@pytest.mark.parametrize("name", TARGETS)
def test_good_inputs_pass(name):
    target, seeds = TARGETS[name]
    for seed in seeds:
        target(seed)


@pytest.mark.parametrize(("name", "data"), FINDS)
def test_what_once_caused_a_fault_does_not(name, data):
    TARGETS[name][0](data)


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=100)
@given(st.data())
def test_no_input_causes_a_fault(name, data):
    target, seeds = TARGETS[name]
    mutant = seeds[data.draw(st.integers(0, len(seeds) - 1))]
    for share, cut, pasted in data.draw(st.lists(splices, min_size=1, max_size=3)):
        at = int(share * len(mutant))
        mutant = mutant[:at] + pasted + mutant[at + cut :]
    target(mutant)
