import pytest

from tests.support.packets import APP
from tests.support.plans import SAMPLES, jsonl

PATH = "docs/plans/limits.md"
PLAN = SAMPLES["superpowers"][PATH]


@pytest.fixture
def score(repo, tmp_path):
    repo.commit({**APP, PATH: PLAN.replace("[ ]", "[x]")})
    false = repo.commit({PATH: PLAN})
    repaired = repo.commit({PATH: PLAN.replace("ap.py", "app.py")})
    repo.commit({PATH: None})

    def score(defects, *more, **fields):
        row = {"repo": "tides/project", "plan": PATH, "plan_commit": f"{false}", "tree_commit": repaired}
        rows = [
            {**row, "id": "false", "defects": defects, "repair_commit": repaired, **fields},
            {**row, "id": "clean", "plan_commit": repaired},
        ]
        (tmp_path / "m.jsonl").write_text(jsonl(*rows))
        return repo.run("backtest", "--manifest", tmp_path / "m.jsonl", "--repos", tmp_path, "-j", "1", *more)

    return score


def defect(token="src/ap.py", kind="path", **more):
    return {"token": token, "kind": kind, "line": 9, **more}


def test_recall_by_kind_with_each_miss(score):
    defects = [defect(), defect("LIMITS", "symbol", truth="It is LIMIT."), defect("slow", "other", mechanical=False)]
    run = score(defects, "--format", "json").json
    assert run["recall"] == {
        "path": {"defects": 1, "caught": 1, "blocked": 1},
        "symbol": {"defects": 1, "caught": 0, "blocked": 0},
        "all": {"defects": 2, "caught": 1, "blocked": 1},
    }
    assert [(each["before"], each["after"], each["same_defect"]) for each in run["cases"]] == [
        ("recut", "ready", True),
        ("ready", None, False),
    ]
    assert "false:9  symbol  LIMITS\n    It is LIMIT." in score(defects).out


@pytest.mark.parametrize("label", [defect(kind="signature"), defect("p.py"), defect("src/limits.py")])
def test_a_catch_needs_the_token_a_violation_and_a_rule_that_fits(score, label):
    assert score([label], "--format", "json").json["recall"]["all"]["caught"] == 0


def test_a_ticked_task_is_ruled_on_and_only_warns(score):
    recall = score([defect()], "--format", "json", plan_commit="HEAD~3").json["recall"]
    assert recall["all"] == {"defects": 1, "caught": 1, "blocked": 0}


def test_a_clean_plan_that_is_blocked_is_a_false_alarm(score):
    assert score([], "--format", "json").json["clean"] == {"plans": 2, "blocked": 1, "warned": 0}


def test_a_lost_catch_is_a_regression(score, repo, tmp_path):
    assert score([defect()], "--save", tmp_path / "run.json").status == 0
    assert "cannot be compared" in repo.run("backtest", "--compare", tmp_path / "run.json").err
    repo.write({"predispatch.toml": 'disable = ["path-exists"]\n'})
    result = score([defect()], "--compare", tmp_path / "run.json")
    assert (result.status, "`src/ap.py` on line 9 is no longer caught" in result.out) == (1, True)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"repo": "tides/absent"}, "no clone of tides/absent"),
        ({"plan": None}, "m.jsonl:1: `plan`"),
        ({"plan": "gone.md"}, "false: gone.md: no such file"),
        ({"tree_commit": "0" * 40}, "unknown revision"),
    ],
)
def test_a_bad_row_is_named(score, fields, message):
    result = score([defect()], **fields)
    assert (result.status, message in result.err) == (2, True)
