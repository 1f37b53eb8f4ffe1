import os
import subprocess
import sys
import time

import pytest

from predispatch.assess.pipeline import Pipeline
from tests.support.packets import native

PLAN = "docs/plans/2025-02-02-load.md"
EARLIER = "docs/plans/2025-02-01-start.md"
FILES = {
    "tides/station.py": "class Station:\n    height = 1\n",
    "tides/other.py": "LIMIT = 1\n",
    "notes.txt": "Nothing.\n",
    PLAN: """
        # Load

        ## Task 1: Load
        - Modify: `tides/station.py`
        - Modify: `tides/gauge.py`

        Reuse the existing class `Almanac`. See commit `abc1234`.

        ```python
        from tides.station import Station
        Station().height
        ```
    """,
}
CHANGES = {
    "a file that was read": {"tides/station.py": "class Station:\n    weight = 1\n"},
    "a file that was only searched": {"tides/other.py": "class Almanac: ...\n"},
    "a file that was missing": {"tides/gauge.py": ""},
    "a deleted file": {"tides/station.py": None},
    "the plan": {PLAN: FILES[PLAN].replace("height", "weight")},
    "a new earlier plan": {EARLIER: "## Task 1: Start\n- Create: `tides/gauge.py`\n"},
    "the settings": {"predispatch.toml": 'disable = ["path-exists"]\n'},
}


@pytest.fixture
def ruled(monkeypatch):
    """The packets that the rules have been run on."""
    seen, rule_on = [], Pipeline.rule_on
    monkeypatch.setattr(Pipeline, "rule_on", lambda self, packet: seen.append(packet.key) or rule_on(self, packet))
    return seen


def assess(repo, *arguments):
    time.sleep(0.05)  # what was saved a moment ago is never taken as settled
    return repo.run("assess", "--format", "json", *(arguments or [PLAN])).json


def test_an_unchanged_plan_is_not_ruled_on_again(repo, ruled):
    repo.commit(FILES)
    first = assess(repo)
    repo.write({"notes.txt": "Something.\n"})
    assert (assess(repo), len(ruled)) == (first, 1)


@pytest.mark.parametrize("staged", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_as_it_would_with_no_cache(repo, monkeypatch, change, staged):
    repo.commit(FILES)
    first = assess(repo)
    repo.write(CHANGES[change])
    if staged:
        repo.git("add", "-A")
    second = assess(repo)
    monkeypatch.setenv("PREDISPATCH_CACHE", "off")
    assert first != second == assess(repo)


def test_an_edit_that_keeps_the_size_and_the_time_shows(repo):
    repo.commit(FILES)
    first, before = assess(repo), (repo.root / "tides/station.py").stat()
    repo.write(CHANGES["a file that was read"])
    os.utime(repo.root / "tides/station.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert assess(repo) != first


def test_nothing_is_kept_from_a_file_that_may_still_be_changing(repo, ruled):
    repo.commit(FILES)
    os.utime(repo.root / "tides/station.py", (time.time() + 60,) * 2)
    assert assess(repo) == assess(repo)
    assert len(ruled) == 2


def test_a_revision_that_comes_to_mean_something_shows(repo):
    repo.commit(FILES)
    first = assess(repo)
    repo.git("tag", "abc1234")
    assert assess(repo) != first


def test_waivers_apply_to_reused_rulings(repo):
    repo.commit({"packets/A.md": native("A", "Update `src/ap.py`."), "src/app.py": ""})
    assert assess(repo, "packets")["assessments"][0]["verdict"] == "recut"
    repo.run("waive", "packets/A.md", "path-exists", "--reason", "It is generated")
    assert [assess(repo, "packets")["assessments"][0]["verdict"] for _ in range(2)] == ["ready"] * 2


def test_pins_and_the_gate_always_run_the_rules(repo, ruled):
    repo.commit({"packets/A.md": native("A"), "src/app.py": ""})
    assess(repo, "packets")
    assess(repo, "packets", "--pin")
    assess(repo, "packets", "--pin")
    assert (repo.run("gate", "packets/A.md").status, ruled) == (0, ["A"] * 4)


@pytest.mark.parametrize("change", ["a file that was read", "a file that was only searched"])
def test_a_change_to_what_another_process_looked_at_shows(repo, change):
    repo.commit({**FILES, PLAN: FILES[PLAN] + "\n        " + "That is all. " * 300})

    def assess_apart():
        time.sleep(0.05)
        return subprocess.run([sys.executable, "-m", "predispatch", "assess", PLAN], cwd=repo.root, capture_output=True)

    first = assess_apart()
    repo.write(CHANGES[change])
    assert (first.returncode, first.stderr) == (1, b"")
    assert assess_apart().stdout != first.stdout


def test_a_folder_that_becomes_a_link_out_of_the_repository_shows(repo):
    repo.commit(FILES)
    first = assess(repo)
    (repo.root / "tides").rename(repo.root.parent / "tides")
    (repo.root / "tides").symlink_to("../tides")
    assert assess(repo) != first


def test_a_cited_commit_that_is_pruned_shows(repo):
    repo.commit(FILES)
    dangling = repo.git("commit-tree", "HEAD^{tree}", "-m", "Aside")
    repo.write({PLAN: FILES[PLAN].replace("abc1234", dangling)})
    first = assess(repo)
    repo.git("prune")
    assert assess(repo) != first


def test_a_file_that_may_not_be_read_leaves_a_missing_name_unverifiable(repo, monkeypatch):
    repo.commit({**FILES, **CHANGES["a file that was only searched"]})
    real = os.open

    def refusing(file, *arguments, **named):  # file modes do not stop root
        if os.fspath(file).endswith("other.py"):
            raise PermissionError
        return real(file, *arguments, **named)

    monkeypatch.setattr(os, "open", refusing)
    (ruling,) = (each for each in assess(repo)["assessments"][0]["rulings"] if each["subject"] == "Almanac")
    assert (ruling["status"], "`tides/other.py` cannot be read" in ruling["reason"]) == ("unverifiable", True)
