import pytest

from tests.support.messages_api import serving

PROJECT = {
    "pyproject.toml": '[project]\nname = "tides"\ndependencies = ["pytest"]\n',
    "tides/__init__.py": "",
    "tides/store.py": """
        from dataclasses import dataclass


        @dataclass
        class Station:
            name: str
            datum: float


        def _save(path, text):
            path.write_text(text)


        def build_index(
            stations, path, *, strict=False
        ) -> int:
            _save(path, "")
            return len(stations)
    """,
    "tests/test_store.py": "def test_store():\n    assert True\n",
    "data/readings.csv": "station;day;level\nA;1;0.5\nA;2;0.7\nB;1;0.2\n",
}


@pytest.fixture
def project(repo):
    repo.commit(PROJECT)
    return repo


@pytest.fixture
def api(monkeypatch):
    with serving(monkeypatch) as api:
        yield api
    assert api.rejected == []
