"""`cut --model` and `fix --model`."""

import json

import pytest

from tests.support.messages_api import calls, error, says
from tests.support.tides import reply

SPEC = "# Tides\n\nLoad the readings, and chart them. `build_index` returns the path.\n"
RETURNS = {"path": "tides/store.py", "line": 18, "excerpt": "return len(stations)"}
PASSES = says(reply())
PLAN = (
    "# Plan\r\n\r\n## Task 1: Sum\r\n\r\n- Modify: `tides/sums.py`\r\n\r\n## Task 2: Chart\r\n\r\n- Create: "
    "`tides/chart.py`\r\n"
)


def plan(*goals, errors=()):
    packets = [{"goal": goal, "brief": "Do it.", "requires": [at, 9]} for at, goal in enumerate(goals)]
    return says({"spec_errors": list(errors), "packets": packets})


def written(**more):
    lists = {key: [] for key in ("claims", "edit", "delete", "invariants", "verify", "decisions")}
    return says({**lists, "create": ["tides/load.py"], "facts": "", "steps": "Do it.", "tier": "standard", **more})


def repair(old, new):
    return says({"edits": [{"old": old, "new": new}], "summary": "The sums are in the store."})


def last_words(request):
    return request["messages"][-1]["content"]


@pytest.fixture
def cut(project, api):
    project.commit({"tides.md": SPEC})
    return lambda *more: project.run("cut", "tides.md", "--model", "--format", "json", *more)


def test_it_plans_writes_and_has_each_draft_assessed_apart(project, api, cut):
    wrong = {"quote": "`build_index` returns the path", "subject": "build_index", "truth": "It returns a count."}
    errors = [{**wrong, "evidence": [RETURNS]}, {**wrong, "quote": "chart them", "subject": "chart", "evidence": []}]
    claim = json.dumps({"kind": "quote", "subject": "tides/store.py", "text": "return len(stations)"})
    api.script = [
        calls(("profile", {"path": "data/readings.csv"})),
        plan("Load", "Chart", errors=errors),
        *(written(claims=[claim]), PASSES),
        *(written(create=["tides/chart.py"], edit=["tides/load.py"]), PASSES),
    ]
    result = cut("--scope", "the first half")
    assert (result.status, result.json["written"]) == (0, ["packets/tides-01.md", "packets/tides-02.md"])
    assert [each["fate"] for each in result.json["notes"]] == ["contradicted", "unconfirmed"]
    assert result.json["assessments"][1]["packet"]["requires"] == ["tides-01"]
    assert result.json["usage"]["requests"] == 6
    assert "the first half" in last_words(api.requests[0])
    assert len(api.requests[3]["messages"]) == 1 and api.requests[3]["system"] != api.requests[2]["system"]
    assert project.git("status", "--porcelain") == "?? packets/"
    assert project.run("assess", "packets", "--model").status == 0  # from the saved replies


def test_a_draft_goes_back_with_its_rulings(api, cut):
    api.script = [plan("Load"), written(edit=["tides/gone.py"]), written(), PASSES]
    assert cut().status == 0
    assert "`tides/gone.py` does not exist" in last_words(api.requests[2])


def test_the_loop_stops_when_the_same_rulings_come_back(api, cut):
    api.script, api.always = [plan("Load")], written(edit=["tides/gone.py"])
    assert (cut().status, len(api.requests)) == (1, 3)


def test_the_rounds_are_bounded_and_the_best_draft_is_kept(project, api, cut):
    project.commit({"predispatch.toml": "[model]\nrounds = 1\n"})
    api.script = [plan("Load"), written(edit=["tides/one.py"]), written(edit=["tides/two.py", "tides/three.py"])]
    assert cut().status == 1
    assert "tides/one.py" in (project.root / "packets/tides-01.md").read_text()


@pytest.mark.parametrize("wrong", [{"create": ["../out.py"]}, {"claims": ["path"]}, {"claims": ['{"kind": "x"}']}])
def test_a_reply_that_makes_no_packet_is_sent_back_and_never_written(project, api, cut, wrong):
    api.script, api.always = [plan("Load")], written(**wrong)
    assert (cut().status, (project.root / "packets").exists()) == (3, False)
    assert "cannot be used" in last_words(api.requests[2])


def test_a_decision_is_left_to_a_person(api, cut):
    api.script = [plan("Load"), written(decisions=["Feet or metres?"])]
    assert cut().json["assessments"][0]["verdict"] == "recut"


def test_a_failure_keeps_the_packets_already_finished(api, cut):
    api.script = [plan("Load", "Chart"), written(), PASSES, error(401)]
    result = cut()
    assert (result.status, result.json["written"]) == (3, ["packets/tides-01.md"])
    assert "tides-02: " in result.err


def test_nothing_is_spent_on_packets_that_could_not_be_written(project, api, cut):
    project.write({"packets/tides-01.md": "Mine.\n"})
    assert (cut().status, api.requests) == (2, [])


def test_fix_recuts_one_task_of_a_plan_and_leaves_the_rest_byte_for_byte(project, api):
    project.commit({"plan.md": PLAN.encode("utf-16")})
    api.script = [
        repair("tides/chart.py", "x"),
        repair("tides/sums.py`", "tides/store.py`\n- Keep it short."),
        PASSES,
        PASSES,
    ]
    result = project.run("fix", "plan.md", "--model", "--write")
    assert (result.status, "The sums are in the store." in result.err) == (0, True)
    assert "in the packet 0 times" in last_words(api.requests[1])
    mended = PLAN.replace("tides/sums.py`", "tides/store.py`\r\n- Keep it short.")
    assert (project.root / "plan.md").read_bytes() == mended.encode("utf-16")


def test_fix_recuts_a_ready_packet_from_its_failed_attempts(project, api):
    project.commit(
        {"plan.md": "Create `tides/chart.py`. Plot `height`.\n", "1.log": "KeyError: 'height' ghp_" + "a1" * 18}
    )
    assert project.run("fix", "plan.md", "--attempt", "1.log").status == 2
    api.script = [PASSES, repair("`height`", "`level`"), PASSES]
    result = project.run("fix", "plan.md", "--model", "--attempt", "1.log")
    assert "+Create `tides/chart.py`. Plot `level`." in result.out
    assert "KeyError: 'height' [masked]" in last_words(api.requests[1])
    assert project.git("status", "--porcelain") == ""


def test_a_recut_that_makes_things_worse_is_not_offered(project, api):
    project.commit({"plan.md": "- Modify: `tides/sums.py`\n"})
    api.always = repair("`tides/sums.py`", "`tides/sums.py`\n- Modify: `tides/means.py`")
    result = project.run("fix", "plan.md", "--model")
    assert (result.status, result.out) == (1, "")


def test_fix_takes_failed_attempts_from_the_queue(project, api):
    project.commit({"plan.md": "Create `tides/chart.py`. Plot `height`.\n", "1.log": "KeyError: 'height'\n"})
    project.run("assess", "plan.md", "--pin")
    project.run("queue", "add", "plan.md")
    project.run("queue", "fail", project.run("queue", "next", "--format", "json").json["lease"], "--output", "1.log")
    api.script = [PASSES, repair("`height`", "`level`"), PASSES]
    assert "Plot `level`" in project.run("fix", "plan.md", "--model", "--from-queue").out
    assert "KeyError: 'height'" in last_words(api.requests[1])
