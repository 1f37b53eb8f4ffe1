import hashlib
import json

import pytest

from tests.support.packets import APP, FALSE_BODY, PLAN, native

PIN = ".predispatch/assessments/A01.json"


@pytest.fixture
def pinned(repo):
    repo.commit({**APP, "packets/A01.md": native(), "packets/supplied/A01/tests/data.txt": "3\n"})
    assert repo.run("assess", "packets", "--pin").status == 0
    return repo


def refusal(repo, target="packets/A01.md"):
    result = repo.run("gate", target)
    assert (result.status, result.out) == (1, "")
    refused = repo.run("gate", target, "--format", "json").json["refusal"]
    assert refused["remedy"] in result.err
    return refused["cause"]


def test_a_good_pin_gives_exactly_the_hashed_text(pinned):
    result = pinned.run("gate", "packets/A01.md")
    assert (result.status, result.out) == (0, native())
    assert (
        hashlib.sha256(result.out.encode()).hexdigest()
        == json.loads((pinned.root / PIN).read_text())["packet"]["sha256"]
    )


def test_pinning_again_changes_nothing(pinned):
    first = (pinned.root / PIN).read_text()
    pinned.run("assess", "packets", "--pin")
    assert (pinned.root / PIN).read_text() == first
    assert "kind src/app.py" in json.loads(first)["answers"]
    assert str(pinned.root) not in first


def test_saving_a_packet_another_way_keeps_its_pin(pinned):
    pinned.write({"packets/A01.md": native().replace("\n", "\r\n").encode("utf-16")})
    assert pinned.run("gate", "packets/A01.md").out == native()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({PIN: None}, "no-pin"),
        ({PIN: "{"}, "damaged-pin"),
        ({PIN: '{"schema": 1, "rulings": 3}'}, "damaged-pin"),
        ({"packets/A01.md": native() + "One more thing.\n"}, "edited"),
        ({"packets/supplied/A01/tests/data.txt": "4\n"}, "edited"),
        ({"src/app.py": None}, "contradicted"),
    ],
)
def test_refusals(pinned, files, cause):
    pinned.commit(files)
    assert refusal(pinned) == cause


def test_a_packet_that_is_not_ready_is_refused_however_its_pin_is_doctored(repo):
    repo.commit({**APP, "packets/A01.md": native(body=FALSE_BODY)})
    assert repo.run("assess", "packets", "--pin").status == 1
    pin = json.loads((repo.root / PIN).read_text())
    repo.write({PIN: json.dumps({**pin, "verdict": "ready"})})
    assert refusal(repo) == "not-ready"
    repo.write({PIN: json.dumps({**pin, "verdict": "ready", "rulings": []})})
    assert refusal(repo) == "contradicted"


def test_the_gate_rules_on_a_commit_and_not_on_the_work_tree(repo):
    repo.commit({"packets/A01.md": native()})
    repo.write(APP)
    repo.git("add", "src")
    assert repo.run("assess", "packets", "--pin").status == 0
    assert refusal(repo) == "contradicted"
    repo.commit()
    assert repo.run("gate", "packets/A01.md").status == 0
    assert repo.run("gate", "packets/A01.md", "--at", "HEAD~1").status == 1


def test_ticking_a_box_keeps_a_tasks_pin_and_changing_the_preamble_breaks_it(repo):
    repo.commit({**APP, "plan.md": PLAN})
    repo.run("assess", "plan.md", "--pin")
    text = repo.run("gate", "plan.md#2").out
    assert text == "Plan: plan.md\n\n# Limits\n\n## Task 2: Use it\n- [ ] Update `src/limits.py` and `src/app.py`\n"
    repo.commit({"src/limits.py": "", "plan.md": PLAN.replace("[ ]", "[x]")})
    assert repo.run("gate", "plan.md#2").out == text
    repo.write({"plan.md": PLAN.replace("# Limits", "# Limits, doubled")})
    assert refusal(repo, "plan.md#2") == "edited"
