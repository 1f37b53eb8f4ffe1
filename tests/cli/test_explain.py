import os
import subprocess
import sys
from pathlib import Path

import pytest

from predispatch.rules import all_rules
from tests.support.packets import APP, FALSE_BODY, PLAN, native
from tests.support.repo import run


def test_every_rule_is_explained(tmp_path):
    listed = {each["rule"]: each for each in run(tmp_path, "explain", "--format", "json").json["rules"]}
    for name in ("nothing-checked", *(rule.id for rule in all_rules())):
        assert listed[name]["summary"] and "### Fires" in listed[name]["text"]
    assert {f"model-{sort}" for sort in ("prose", "behaviour", "invariant", "ambiguity", "tier")} <= set(listed)


def test_a_heading_inside_an_example_does_not_end_the_section(tmp_path):
    text = run(tmp_path, "explain", "requires-cycle").out
    assert "  | ## Task 2: Clean" in text and "Passes:" in text and "requires-exist" not in text


def test_a_near_miss_is_named(tmp_path):
    result = run(tmp_path, "explain", "path-exist")
    assert result.status == 2 and "Did you mean `path-exists`?" in result.err


def test_no_color_wins(repo, monkeypatch):
    repo.commit({**APP, "packets/A01.md": native(body=FALSE_BODY)})
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    for setting, coloured in (("", True), ("1", False)):
        monkeypatch.setenv("NO_COLOR", setting)
        for arguments in (("explain",), ("review",), ("assess", "packets")):
            assert ("\x1b[" in repo.run(*arguments).out) is coloured


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rev", "review"),
        ("explain path-ex", "path-exists"),
        ("gate 'plan.md#'", "plan.md#1 plan.md#2"),
        ("assess --format sa", "sarif"),
        ("queue add pl", "-o default"),
    ],
)
def test_bash_completes(repo, typed, offered):
    repo.commit({**APP, "plan.md": PLAN})
    script = f"""
        eval "$(predispatch completion bash)"
        compopt() {{ echo "$@"; }}
        COMP_WORDS=(predispatch {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _predispatch_completion predispatch; echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["bash", "-c", script], cwd=repo.root, env={**os.environ, "PATH": path}, capture_output=True)
    assert done.stdout.decode().strip() == offered
