import json
import subprocess

import pytest

from tests.support.packets import APP, FALSE_BODY
from tests.support.repo import run

GOOD = "Update `src/app.py`."


@pytest.fixture
def project(repo):
    repo.commit(APP)
    return repo


def event(repo, plan=FALSE_BODY, **fields):
    common = {"session_id": "s1", "cwd": str(repo.root / "src"), "hook_event_name": "PreToolUse"}
    return json.dumps({**common, "tool_name": "ExitPlanMode", "tool_input": {"plan": plan}, **fields})


def hook(repo, payload, *arguments):
    result = run(repo.root.parent, "hook", "claude-code", *arguments, stdin=payload)
    assert result.status == 0
    return result.json


def denied(reply):
    return reply.get("hookSpecificOutput", {}).get("permissionDecision") == "deny"


def test_the_command_that_init_writes_sends_a_false_plan_back(project):
    project.run("init", "--claude-code")
    (group,) = json.loads((project.root / ".claude/settings.json").read_text())["hooks"]["PreToolUse"]
    done = subprocess.run(
        group["hooks"][0]["command"], shell=True, input=event(project), text=True, capture_output=True
    )
    output = json.loads(done.stdout)["hookSpecificOutput"]
    assert (group["matcher"], done.returncode) == ("ExitPlanMode", 0)
    assert (output["hookEventName"], output["permissionDecision"]) == ("PreToolUse", "deny")
    assert "Line 1 [path-exists]" in output["permissionDecisionReason"]
    assert "Fix: Write `src/app.py`" in output["permissionDecisionReason"]


def test_a_sound_plan_is_left_to_the_user_and_never_approved(project):
    assert hook(project, event(project, GOOD)) == {
        "systemMessage": "predispatch: nothing blocks this plan. Claims: 1 held, 0 violated, 0 unverifiable."
    }
    assert not project.git("status", "--porcelain")


def test_the_plan_may_come_as_a_path(project, tmp_path):
    (tmp_path / "plan.md").write_bytes(FALSE_BODY.encode("utf-16"))
    assert denied(hook(project, event(project, tool_input={"plan": "", "planFilePath": str(tmp_path / "plan.md")})))


def test_a_permission_request_gets_its_own_form_and_other_tools_nothing(project):
    decision = hook(project, event(project, hook_event_name="PermissionRequest"))["hookSpecificOutput"]["decision"]
    assert decision["behavior"] == "deny" and "src/ap.py" in decision["message"]
    assert hook(project, event(project, tool_name="Bash")) == {}


def test_it_gives_up_after_a_few_rounds_and_tells_the_user(project):
    replies = [hook(project, event(project)) for _ in range(5)]
    assert [denied(each) for each in replies] == [True, True, True, False, False]
    assert "`src/ap.py` does not exist" in replies[3]["systemMessage"]
    assert denied(hook(project, event(project, session_id="../other")))
    assert denied(hook(project, event(project, "Update `lib/gone.rb`.")))


def test_new_defects_in_every_round_do_not_keep_it_going(project):
    plans = [f"Update `lib/gone{number}.rb`." for number in range(3)]
    assert [denied(hook(project, event(project, each), "--rounds", "2")) for each in plans] == [True, True, False]


def test_a_plan_that_passes_resets_the_rounds(project):
    plans = (FALSE_BODY, GOOD, FALSE_BODY)
    assert [denied(hook(project, event(project, each), "--rounds", "1")) for each in plans] == [True, False, True]


def test_the_reply_stays_within_the_cap(project):
    plan = "\n".join(f"- Modify: `lib/gone{number}.rb`" for number in range(150))
    reason = hook(project, event(project, plan))["hookSpecificOutput"]["permissionDecisionReason"]
    assert len(reason) < 10_000 and " more." in reason and "call ExitPlanMode again" in reason


@pytest.mark.parametrize(
    ("fields", "files", "arguments", "cause"),
    [
        (None, {}, (), "not the JSON of a hook event"),
        ({"tool_input": {}}, {}, (), "holds no plan"),
        ({"tool_input": {"planFilePath": "gone.md"}}, {}, (), "gone.md: no such file"),
        ({"cwd": "/"}, {}, (), "not a git repository"),
        ({"hook_event_name": "PostToolUse"}, {}, (), "Use PreToolUse"),
        ({}, {"predispatch.toml": "strict = "}, (), "predispatch.toml:1"),
        ({}, {".git/predispatch/rounds": "in the way"}, (), "rounds"),
        ({}, {}, ("--round", "2"), "No such option"),
    ],
)
def test_when_the_hook_breaks_the_user_is_told_and_let_through(project, fields, files, arguments, cause):
    project.write(files)
    reply = hook(project, "{" if fields is None else event(project, **fields), *arguments)
    assert list(reply) == ["systemMessage"] and cause in reply["systemMessage"]


def test_a_bug_of_ours_does_not_trap_the_user(project, monkeypatch):
    monkeypatch.setattr("predispatch.integrations.claude_code.assess_selection", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in hook(project, event(project))["systemMessage"]
