import json

import jsonschema
import pytest

from tests.support.packets import APP, FALSE_BODY, native
from tests.support.repo import ROOT

SCHEMA = ROOT.parent / "shared/data/sarif-2.1.0-rtm.5.json"


@pytest.fixture
def mixed(repo):
    """A blocking ruling, a slip, a waived one, and a file that cannot be read."""
    body = f"{FALSE_BODY}\n\nUpdate `src/old.py` or wherever it lives.\n\nUpdate `lib/gone.rb`."
    repo.commit({**APP, "packets/a b,é.md": native(body=body), "packets/bad.md": "+++\nid = \n+++\n"})
    assert repo.run("waive", "packets/a b,é.md", "lib/gone.rb", "--reason", "It comes with the merge.").status == 0
    return repo


def test_sarif_puts_rulings_on_the_plan_s_lines(mixed):
    result = mixed.run("assess", "packets", "--format", "sarif")
    (run,) = result.json["runs"]
    places = [each["locations"][0]["physicalLocation"] for each in run["results"]]
    assert [each["level"] for each in run["results"]] == ["error", "warning", "note"]
    assert [each["region"]["startLine"] for each in places] == [5, 7, 9]
    assert places[0]["artifactLocation"]["uri"] == "packets/a%20b%2C%C3%A9.md"
    assert run["results"][0]["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "src/app.py"
    assert run["results"][2]["suppressions"][0]["justification"] == "It comes with the merge."
    assert run["tool"]["driver"]["rules"][0]["shortDescription"]["text"].startswith("A path")
    assert (result.status, run["invocations"][0]["executionSuccessful"]) == (2, False)


@pytest.mark.skipif(not SCHEMA.exists(), reason="the SARIF schema is not beside this checkout")
@pytest.mark.parametrize(
    "arguments", [["packets"], ["packets", "--strict"], ["-"], ["--changed", "HEAD"], ["/nope.md"]]
)
def test_sarif_is_valid(mixed, arguments):
    document = mixed.run("assess", *arguments, "--format", "sarif", stdin=FALSE_BODY).json
    jsonschema.validate(document, json.loads(SCHEMA.read_text()), format_checker=jsonschema.FormatChecker())


def test_annotations(mixed):
    lines = mixed.run("assess", "packets", "--format", "github").out.splitlines()
    assert [line.partition(",title")[0] for line in lines] == [
        "::error file=packets/bad.md,line=2",
        "::error file=packets/a b%2Cé.md,line=5",
        "::warning file=packets/a b%2Cé.md,line=7",
        "::notice file=packets/a b%2Cé.md,line=9",
        "predispatch: 1 packet, 1 recut.",
    ]
    assert "%0AFix: Write `src/app.py`" in lines[1]


@pytest.mark.parametrize("output", ["github", "sarif", "json", "text"])
def test_a_packet_cannot_give_the_runner_a_command(repo, monkeypatch, output):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    text = "100%0A ##[add-mask]x \x1b[2J"
    repo.commit({"src/app.py": f"# {text}\n", "packets/A\n::group::g.md": native(body=f"{FALSE_BODY} {text}")})
    result = repo.run("assess", "packets", "--format", output)
    printed = result.out + result.err
    assert result.status == 1 and "add-mask" in printed
    assert "##[" not in printed and "\x1b" not in printed
    assert not any(line.lstrip().startswith("::group") for line in printed.splitlines())
    assert output != "github" or "100%250A" in printed


def test_a_preamble_that_is_waived_for_the_last_task_is_still_an_error_for_the_first(repo):
    plan = "# Plan\n\nRead `src/guide.py` first.\n\n## Task 1: One\nCreate `a.py`.\n\n## Task 2: Two\nCreate `b.py`.\n"
    repo.commit({"src/app.py": "", "plan.md": plan})
    repo.run("waive", "plan.md#2", "src/guide.py", "--reason", "Not needed")
    out = repo.run("assess", "plan.md").out
    assert out.startswith("error[path-exists]")
    assert "1 ready, 1 recut" in out
    assert repo.run("assess", "plan.md", "--format", "github").out.startswith("::error ")
