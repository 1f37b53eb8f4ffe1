import json
import shutil

import pytest

from tests.support.queues import packet

PIN = ".predispatch/assessments/A.json"


def cause(repo, target="packets/A.md", *options):
    refusal = repo.run("gate", target, *options, "--format", "json").json["refusal"]
    return refusal and refusal["cause"]


@pytest.fixture
def signing(repo, monkeypatch):
    """A packet with one false path, pinned with a key."""
    monkeypatch.setenv("PREDISPATCH_PIN_KEY", "first key")
    repo.commit(
        {**packet("A", edit="src/gone.txt"), "src/x": "", "predispatch.toml": "[gate]\nrequire_signature = true"}
    )
    repo.run("assess", "--pin", "packets")
    return repo


def waive(repo):
    assert repo.run("waive", "packets/A.md", "path-exists", "--reason", "The agent makes it.").status == 0


def rewrite_pin(repo, change):
    record = json.loads((repo.root / PIN).read_text())
    change(record)
    repo.write({PIN: json.dumps(record, indent=4, sort_keys=True).replace("\n", "\r\n").encode()})


def test_a_signature_survives_a_waiver_and_a_formatter(signing):
    waive(signing)
    rewrite_pin(signing, lambda record: None)
    assert cause(signing) is None
    assert "first key" not in (signing.root / PIN).read_text()


@pytest.mark.parametrize("key", ["", "second key"])
def test_a_waiver_without_the_key_is_refused(signing, monkeypatch, key):
    with monkeypatch.context() as without:
        without.setenv("PREDISPATCH_PIN_KEY", key)
        waive(signing)
    assert cause(signing) == "unsigned"


@pytest.mark.parametrize("change", [{"model": "claude"}, {"signature": None}, {"signature": "é"}, {"record": {}}])
def test_a_forged_pin_is_refused_and_a_waiver_does_not_sign_it(signing, change):
    rewrite_pin(signing, lambda record: record.update(change))
    waive(signing)
    assert cause(signing) == "unsigned"


def test_a_gate_with_no_key_says_that_it_cannot_check(signing, monkeypatch):
    monkeypatch.delenv("PREDISPATCH_PIN_KEY")
    result = signing.run("gate", "packets/A.md")
    assert (result.status, result.out, "PREDISPATCH_PIN_KEY is not set" in result.err) == (3, "", True)


@pytest.mark.parametrize(
    ("then", "now", "refused"),
    [
        ('disable = ["path-exists"]', "", "contradicted"),
        ('disable = ["path-exists"]', 'disable = ["path-exists"]', None),
        ('disable = ["path-exists"]', 'disable = ["path-exists"]\n[gate]\nrequire_model = true', "weaker-policy"),
    ],
)
def test_todays_policy_counts(repo, then, now, refused):
    repo.commit({**packet("A", create="src/a.txt", edit="src/gone.txt"), "src/x": "", "predispatch.toml": then})
    repo.run("assess", "--pin", "packets")
    repo.write({"predispatch.toml": now})
    assert cause(repo) == refused


PLAN = """
    # Tides

    `src/old.py` holds the existing reader.

    ### Task 1: Move it

    - Create: `src/new.py`
    - Delete: `src/old.py`

    ### Task 2: Chart it

    - Modify: `src/new.py`
    - Modify: `src/chart.py`
"""


def test_the_gate_copes_with_earlier_tasks_that_landed_unticked(repo):
    repo.commit({"plan.md": PLAN, "src/old.py": "x = 1\n", "src/chart.py": "y = 2\n"})
    assert repo.run("assess", "--pin", "plan.md").status == 0
    repo.commit({"src/old.py": None, "src/new.py": "x = 1\n"})
    assert (cause(repo, "plan.md#1"), cause(repo, "plan.md#2")) == ("contradicted", None)
    repo.commit({"src/chart.py": None})
    assert cause(repo, "plan.md#2") == "contradicted"


@pytest.mark.skipif(shutil.which("bwrap") is None, reason="needs bubblewrap")
def test_a_commands_stale_ruling_is_redone_only_on_request(repo):
    claim = '[[claims]]\nkind = "command"\nsubject = "wc -l < src/x"\noutput = "1"\nreads = ["src/x"]'
    repo.commit({**packet("A", front=claim), "src/x": "high\n"})
    assert repo.run("assess", "--pin", "--run", "packets").status == 0
    answers = []
    for change in ({"src/y": "unrelated"}, {"src/x": "low\n"}, {"src/x": "high\nlow\n"}):
        repo.commit(change)
        answers.append((cause(repo), cause(repo, "packets/A.md", "--run")))
    assert answers == [(None, None), ("stale", None), ("stale", "contradicted")]
