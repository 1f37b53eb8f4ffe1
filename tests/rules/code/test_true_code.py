"""A small seeded run of `benchmarks/true_code.py`, on packages that are installed beside us."""

import importlib.util
import shutil

import pytest

from tests.support.repo import ROOT


@pytest.mark.parametrize("package", ["importlinter", "markdown_it"])
def test_true_code_raises_no_alarm_and_broken_code_does(package, repo, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    measure = importlib.import_module("true_code").measure
    installed = importlib.util.find_spec(package).submodule_search_locations[0]
    shutil.copytree(installed, repo.root / package, ignore=shutil.ignore_patterns("__pycache__"))
    repo.commit()

    tally = measure(repo.root, "python", files=10, breaks=8, seed=0)

    assert tally["violated"] == 0
    assert tally["held"] > 200
    for kind, least in (("import", 7), ("call", 6), ("member", 5)):
        assert tally[kind, "broken"] == 8
        assert tally[kind, "caught"] >= least, kind
