"""Footprints: what makes a saved reply, or a model's ruling in a pin, lapse."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.support.messages_api import calls, error, says
from tests.support.tides import STORE, answer, packet, reply

LOOKS = calls(("list", {}), ("search", {"text": "save"}), ("read", {"path": "tides/retry.py"}))
HOLDS = says(reply(answer("held")))


@pytest.fixture
def pinned(api, project, assess):
    api.script = [LOOKS, HOLDS]
    result = assess("--pin")
    project.commit()
    return result


def test_tokens_and_cost_are_reported(pinned):
    assert pinned.json["usage"] == {
        "requests": 2,
        "input_tokens": 2000,
        "output_tokens": 400,
        "cache_write_tokens": 800,
        "cache_read_tokens": 10000,
        "dollars": 0.012,
        "reused": 0,
    }


def test_an_unchanged_packet_costs_nothing_and_pins_the_same(api, project, assess, pinned):
    project.commit({"tides/other.py": "LIMIT = 6\n"})
    again = assess("--pin")
    assert (len(api.requests), again.json["usage"]["dollars"], again.json["usage"]["reused"]) == (2, 0, 1)
    assert again.json["assessments"][0]["rulings"] == pinned.json["assessments"][0]["rulings"]
    assert project.git("diff", "--numstat").startswith("1\t1\t")  # the commit
    assert project.run("gate", "packets/A1.md").status == 0


@pytest.mark.parametrize(
    "change",
    [
        {"tides/store.py": STORE + "# cited\n"},
        {"tides/retry.py": "# missed\n"},
        {"tides/other.py": "save = 1\n"},
        {"listed.txt": "\n"},
    ],
)
def test_a_change_to_anything_that_it_asked_makes_it_stale(api, project, assess, pinned, change):
    project.commit(change)
    assert project.run("gate", "packets/A1.md", "--format", "json").json["refusal"]["cause"] == "stale"
    api.script = [HOLDS]
    assert assess().json["usage"]["requests"] == 1


@pytest.mark.parametrize(("response", "status"), [(HOLDS, 0), (says(reply(answer())), 1), (error(401), 3)])
def test_a_gate_with_a_model_redoes_only_what_is_stale(api, project, pinned, response, status):
    assert project.run("gate", "packets/A1.md", "--model-name", "other").status == 0
    project.commit({"tides/store.py": STORE + "# cited\n"})
    api.script = [response]
    result = project.run("gate", "packets/A1.md", "--model")
    assert (result.status, bool(result.out), len(api.requests)) == (status, not status, 3)


def test_a_damaged_cache_is_asked_again(api, assess, pinned):
    (saved,) = Path.home().glob(".cache/predispatch/replies/*.json")
    saved.write_text(saved.read_text()[:50])
    api.script = [HOLDS]
    assert assess().json["usage"]["requests"] == 1


def test_packets_are_read_at_the_same_time(api, project, assess):
    project.commit({"packets/A2.md": packet("A2"), "packets/A3.md": packet("A3")})
    all_there = threading.Barrier(3, timeout=20)
    api.always = lambda request: (all_there.wait(), LOOKS if len(request["messages"]) == 1 else HOLDS)[1]
    result = assess()
    assert (result.status, [each["packet"]["id"] for each in result.json["assessments"]]) == (0, ["A1", "A2", "A3"])


@pytest.mark.parametrize("model", [False, True])
def test_the_sdk_is_imported_only_to_send_something(project, pinned, model):
    code = (
        f"import sys, predispatch as p; assert p.assess_packets('packets', options=p.Options(model={model})).ready\n"
        "assert 'anthropic' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=project.root, check=True)
