import shutil

import pytest

from tests.store.folders import opened, play_two_games


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    root = tmp_path_factory.mktemp("played")
    play_two_games(root / "closed", root / "crashed")
    return root


@pytest.fixture(scope="session")
def truth(played, tmp_path_factory):
    return opened(shutil.copytree(played / "closed", tmp_path_factory.mktemp("truth") / "data"))[1]


@pytest.fixture
def closed(played, tmp_path):
    return shutil.copytree(played / "closed", tmp_path / "closed")


@pytest.fixture
def crashed(played, tmp_path):
    return shutil.copytree(played / "crashed", tmp_path / "crashed")
