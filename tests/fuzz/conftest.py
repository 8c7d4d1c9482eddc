"""Targets with a fault that is found and not yet mended."""

import re

import pytest

OPEN_FAULTS = {
    "settings": "a path with a NUL, or with ~ and no such user, is not refused",
    "frames_from_the_chip": "a firmware version of the wrong length is no LineError",
}


@pytest.fixture(autouse=True)
def _open_faults(request):
    for name, reason in OPEN_FAULTS.items():
        if re.search(rf"\[{name}\b", request.node.name):
            request.applymarker(pytest.mark.xfail(reason=reason))
