import pytest

from tests.support.packets import APP, FALSE_BODY, native

TARGET = "packets/A01.md"


@pytest.fixture
def blocked(repo):
    repo.commit({**APP, TARGET: native(body=FALSE_BODY)})
    repo.run("assess", TARGET, "--pin")
    return repo


def only_ruling(repo):
    (ruling,) = repo.run("assess", TARGET, "--format", "json").json["assessments"][0]["rulings"]
    return ruling


@pytest.mark.parametrize("field", ["id", "rule", "subject", "line"])
def test_a_waiver_opens_the_gate_and_the_ruling_stays_violated(blocked, field):
    assert blocked.run("waive", TARGET, only_ruling(blocked)[field], "--reason", "Generated at set-up").status == 0
    assert blocked.run("gate", TARGET).status == 0
    ruling = only_ruling(blocked)
    assert (ruling["status"], ruling["blocking"], ruling["waived"]) == ("violated", False, "Generated at set-up")


def test_a_waiver_survives_moving_and_re_pinning_and_lapses_with_its_quote(blocked):
    blocked.run("waive", TARGET, "path-exists", "--reason", "Known")
    blocked.write({TARGET: native(body=f"First, think.\n\n{FALSE_BODY}")})
    assert blocked.run("assess", TARGET, "--pin").status == blocked.run("gate", TARGET).status == 0
    blocked.write({TARGET: native(body="Extend `src/ap.py`.")})
    result = blocked.run("assess", TARGET)
    assert result.status == 1
    assert "unused waiver: path-exists on src/ap.py (Known)" in result.out


def test_a_waiver_needs_one_ruling_and_a_reason(repo):
    repo.commit({**APP, TARGET: native(body="Update `src/a.py` and `src/b.py`.")})
    assert "several rulings" in repo.run("waive", TARGET, "path-exists", "--reason", "x").err
    assert "names no ruling" in repo.run("waive", TARGET, "nothing", "--reason", "x").err
    assert "needs a reason" in repo.run("waive", TARGET, "src/a.py", "--reason", " ").err
    assert not (repo.root / ".predispatch").exists()
