import pytest

from tests.web.browsers import chromium, new_table, pages  # noqa: F401


@pytest.fixture
def table(new_table):  # noqa: F811
    """Car and Helicopter have just started a game of Smart Banking, with trades on."""
    unit = new_table(switches={"trades": True})
    unit.start()
    return unit
