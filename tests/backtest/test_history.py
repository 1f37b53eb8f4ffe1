import json

import pytest

from tests.support.messages_api import says, serving
from tests.support.packets import APP, FALSE_BODY, native
from tests.support.plans import SAMPLES
from tests.support.repo import run
from tests.support.tides import reply

PATH = "docs/plans/limits.md"
PLAN = SAMPLES["superpowers"][PATH]
REPAIRED = PLAN.replace("ap.py", "app.py")


def backtest(repo, *more):
    return repo.run("backtest", "--format", "json", "--jobs", "1", *more).json


def cases(repo, *more):
    return [
        (each["packet"], each["before"], each["after"], each["same_defect"]) for each in backtest(repo, *more)["cases"]
    ]


@pytest.mark.parametrize("format", SAMPLES)
def test_a_repair_is_found_and_named_in_every_format(repo, format):
    repo.commit({**APP, **SAMPLES[format]})
    assert len(backtest(repo)["sent_back"]) == 1
    repo.commit({path: text.replace("ap.py", "app.py") for path, text in SAMPLES[format].items()})
    result = backtest(repo)
    (case,) = result["cases"]
    assert (case["before"], case["after"], case["named"][0]["subject"]) == ("recut", "ready", "src/ap.py")
    assert (result["sent_back"], result["packets"]) == ([], 2)


@pytest.mark.parametrize(
    "edit",
    [
        {PATH: PLAN.replace("[ ]", "[x]")},
        {PATH: PLAN.replace("[ ]", "[x]") + "  It went well.\n"},
        {PATH: PLAN.replace("[ ] Create", "[x] Add").replace("café", "bar")},
        {PATH: PLAN.replace("2: Use", "2: Use ✅ DONE 2026-01-05\n**Status:** in review")},
        {PATH: PLAN.replace("` and `", "`\n  and `")},
        {PATH: PLAN.replace("Task 2", "Task 3").replace("### Task 1", "### Task 1: Look\n\n### Task 2")},
        {PATH: None, "docs/plans/done/limits.md": PLAN},
    ],
    ids=["tick", "note", "retold", "status", "rewrap", "renumber", "move"],
)
def test_progress_is_not_a_repair(repo, edit):
    repo.commit({**APP, PATH: PLAN})
    repo.commit(edit)
    result = backtest(repo)
    assert (result["cases"], [each["packet"] for each in result["sent_back"]]) == ([], [f"{PATH}#2"])


def test_a_defect_that_is_mended_as_its_task_is_ticked_is_a_repair(repo):
    repo.commit({**APP, PATH: PLAN})
    repo.commit({PATH: REPAIRED.replace("[ ] Update", "[x] Update")})
    assert cases(repo) == [(f"{PATH}#2", "recut", "ready", True)]


def test_a_long_report_folds_a_rewrite_and_counts_the_plans_with_nothing_to_check(repo):
    repo.commit({**APP, PATH: REPAIRED, "docs/plans/mood.md": "# Mood\n\nBe kinder.\n"})
    repo.commit({PATH: REPAIRED.replace("limits.py", "bounds.py")}, "Rename it")
    short, full = (repo.run("backtest", "--jobs", "1", *more).out for more in ((), ("--verbose",)))
    assert short.splitlines()[1].split()[:3] == ["2", "tasks", PATH]
    assert "1 would have been sent back, 1 of them because nothing in the plan could be checked." in short
    assert [[each in out for each in (f"{PATH}#2", "mood.md")] for out in (short, full)] == [[False] * 2, [True] * 2]


def test_a_repair_made_while_moving_is_followed(repo):
    repo.commit({**APP, PATH: PLAN})
    repo.commit({PATH: None, "docs/plans/é b.md": REPAIRED})
    assert cases(repo) == [("docs/plans/é b.md#2", "recut", "ready", True)]
    assert backtest(repo)["sent_back"] == []


def test_cutting_out_a_false_task_is_a_repair(repo):
    repo.commit({**APP, PATH: PLAN + "\n### Task 3: Check\n\nRead `src/app.py`.\n"})
    repo.commit({PATH: PLAN.partition("### Task 2")[0] + "### Task 2: Check\n\nRead `src/app.py`.\n"})
    assert cases(repo) == [(f"{PATH}#2", "recut", "ready", True)]
    assert backtest(repo)["sent_back"] == []


def test_another_defect_than_the_repaired_one_earns_no_credit(repo):
    repo.commit({**APP, "packets/A01.md": native(body=f"{FALSE_BODY} Make it 4.")})
    repo.commit({"packets/A01.md": native(body=f"{FALSE_BODY} Make it 5.")})
    assert cases(repo) == [("A01", "recut", "recut", False)]


def test_a_repair_to_the_preamble_is_one_case(repo):
    plan = REPAIRED.replace("# Limits\n", "# Limits\n\nRead `src/guide.py` first.\n")
    repo.commit({**APP, PATH: plan})
    repo.commit({PATH: plan.replace("guide.py", "app.py")})
    assert cases(repo) == [(f"{PATH}#1", "recut", "ready", True)]
    assert backtest(repo)["sent_back"] == []


def test_there_is_no_hindsight_and_no_checkout(repo, tmp_path):
    repo.commit({**APP, "packets/A01.md": native(body=FALSE_BODY)})
    repo.run("waive", "packets/A01.md", "path-exists", "--reason", "Later")
    repo.commit({"packets/A01.md": native(), "src/ap.py": ""})
    repo.commit({"src/app.py": None})
    repo.git("clone", "-q", "--bare", ".", tmp_path / "bare")
    assert cases(repo) == cases(repo, "--repo", tmp_path / "bare") == [("A01", "recut", "ready", True)]
    assert repo.git("status", "--porcelain") == ""


def test_a_packet_is_not_blamed_for_what_came_in_its_commit(repo):
    repo.commit({"README.md": "Hello\n"})
    repo.commit({**APP, "packets/A01.md": native()})
    repo.commit({"src/new.py": "", "packets/A02.md": native("A02", "Create `src/new.py`.")})
    result = backtest(repo)
    assert (result["packets"], result["sent_back"]) == (2, [])


def test_a_squashed_branch_is_blamed_only_for_what_is_false_before_and_after_it(repo):
    repo.commit({"README.md": "Hello\n"})
    plan = "# Plan\n\nCreate `src/new.py`.\n\nUpdate `src/app.py`.\n\nUpdate `src/gone.py`.\n"
    repo.commit({**APP, "src/new.py": "", PATH: plan})
    (packet,) = backtest(repo)["sent_back"]
    assert [each["subject"] for each in packet["rulings"]] == ["src/gone.py"]


def test_cutting_out_a_task_that_has_landed_is_not_a_repair(repo):
    first = "### Task 1: Add\n\nCreate `src/new.py`:\n\n```python\ndef limit():\n    return 3\n```\n\n"
    rest = "### Task 2: Use\n\nUpdate `src/app.py`.\n\n### Task 3: Check\n\nRead `src/app.py`.\n"
    repo.commit({**APP, PATH: first + rest})
    repo.commit({"src/new.py": "def limit():\n    return 3\n"})
    assert "already-landed" in repo.run("assess", f"{PATH}#1").out
    repo.commit({PATH: rest})
    assert cases(repo) == []


def test_a_range_several_processes_and_an_unreadable_version(repo):
    repo.commit({**APP, PATH: PLAN, "packets/A01.md": "+++\nid = \n+++\n"})
    repair = repo.commit({PATH: REPAIRED}, "Name the right file")
    result = repo.run("backtest", "--jobs", "2")
    assert "recut  -> ready   docs/plans/limits.md#2" in result.out
    assert "1 repair in 1 commit. The defect was named in 1" in result.out
    assert (result.status, "packets/A01.md:2: invalid TOML" in result.err, "3 of 3" in result.err) == (0, True, True)
    assert cases(repo, f"{repair}..HEAD") == []


def test_a_regression_fails_and_keeps_the_saved_run(repo, tmp_path):
    repo.commit({**APP, PATH: PLAN})
    repo.commit({PATH: REPAIRED})
    saved = tmp_path / "run.json"
    repo.run("backtest", "--save", saved)
    assert repo.run("backtest", "--compare", saved).status == 0
    repo.write({"predispatch.toml": 'disable = ["path-exists"]\n'})
    result = repo.run("backtest", "--compare", saved, "--save", saved)
    assert (result.status, "no longer named" in result.out) == (1, True)
    assert json.loads(saved.read_text())["cases"][0]["same_defect"]


def test_a_model_has_one_budget_for_the_whole_run(repo, monkeypatch):
    for number in range(3):
        repo.commit({**APP, f"packets/A{number}.md": native(f"A{number}")})
    with serving(monkeypatch) as api:
        api.always = says(reply())
        result = repo.run("backtest", "--model", "--max-dollars", "0.000001")
        assert (result.status, len(api.requests), "budget" in result.err) == (3, 1, True)
        assert backtest(repo, "--model")["usage"]["requests"] == len(api.requests) - 1 >= 2


def test_bad_input(repo, tmp_path):
    assert "no commit yet" in repo.run("backtest").err
    repo.commit(APP)
    assert "No commit has a plan" in repo.run("backtest").err
    assert "unknown revision `nope`" in repo.run("backtest", "nope..").err
    assert "invalid JSON" in repo.run("backtest", "--compare", "src/app.py").err
    assert run(tmp_path, "backtest", "--manifest", "m.jsonl").status == 2
