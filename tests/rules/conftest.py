import pytest

from tests.support.repo import Repo
from tests.support.wordings import PROJECT


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Tests share it, so each writes only the one packet that it assesses."""
    repo = Repo.create(tmp_path_factory.mktemp("wordings") / "project")
    repo.commit(PROJECT)
    return repo
