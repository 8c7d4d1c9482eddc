import pytest

from tests.emulator.table.sittings import Sitting
from tests.web.browsers import chromium, pages  # noqa: F401


@pytest.fixture
def sitting(tmp_path):
    opened = Sitting(tmp_path / "data")
    yield opened
    opened.close()
    assert not opened.log
