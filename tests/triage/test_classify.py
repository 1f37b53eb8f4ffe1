import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predispatch.triage.agent_output import read_ending
from predispatch.triage.classify import classify

NOW = datetime(2026, 3, 4, 12, tzinfo=UTC)
OVERLOADED = 'API Error: 529 {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}'
FAILED_TEST = "FAILED tests/test_a.py::test_b - assert 1 == 2\n1 failed in 0.1s"
FILLER = "".join(f"copied file {number}\n" for number in range(500))


def stream(*events):
    return "".join(json.dumps(event) + "\n" for event in events)


def result(text, **more):
    return {"type": "result", "subtype": "success", "is_error": True, "result": text, **more}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{FILLER}{OVERLOADED}\n{FILLER}", "overloaded"),
        (f"{FILLER}API Error: 401\n{FILLER}", "auth"),
        (f"Error: too many requests\n{FILLER}", "unknown"),
        (f"{'x' * 50_000} {OVERLOADED[11:]} {'y' * 50_000}", "overloaded"),
        (f"{OVERLOADED}\n{FILLER}{FAILED_TEST}", "unknown"),
        (f"{OVERLOADED}\nTraceback (most recent call last):\nKeyError: 'id'", "unknown"),
        (f"{FAILED_TEST}\n{OVERLOADED}", "overloaded"),
        (f"{FAILED_TEST}\n  ⎿  {OVERLOADED}", "overloaded"),
        (f"{FAILED_TEST}\nYou've hit your limit · resets 3pm", "quota"),
        (f"{FAILED_TEST}\nserver log: status 503", "unknown"),
        (f"{OVERLOADED}\nAPI Error: 401", "auth"),
        (f"API Error: 401\n{OVERLOADED}", "overloaded"),
        ("Credit balance is too low\nConnection dropped (ECONNRESET)", "transient"),
        (f"{OVERLOADED}\n{FILLER}exiting with status 500", "overloaded"),
        (f"{OVERLOADED}\nError: Claude Code process exited with code 1", "overloaded"),
        ('API Error: 529 {"error":{"type":"overloa\nded_error"}}', "overloaded"),
        ("\x1b[31mAPI Error:\x1b[0m \x1b[1m429\x1b[0m\r\n", "rate_limit"),
        (
            '{\n  "error": {\n    "type": "invalid_request_error",\n    "message": "Credit balance too low"\n  }\n}\n'
            + FILLER,
            "quota",
        ),
        ('+    "type": "overloaded_error",\n' + FILLER, "unknown"),
        ("Rate limit reached. Try again in 5 hours.", "quota"),
        ("Quota exceeded. Try again in 20 seconds.", "rate_limit"),
        ("You've hit your usage limit. Try again in 2 minutes.", "quota"),
        ("", "unknown"),
    ],
    ids=range(23),
)
def test_precedence(text, kind):
    assert classify(text).kind == kind


def test_a_wrapped_error_has_its_inner_class():
    frames = '  File "client.py", line 3, in send\n    raise ConnectionError("request timed out")\n' * 30
    text = (
        f"Traceback (most recent call last):\n{frames}httpx.ConnectError: certificate verify failed\n\n"
        "The above exception was the direct cause of the following exception:\n\n"
        f"Traceback (most recent call last):\n{frames}anthropic.APIConnectionError: Connection error."
    )
    attempt = classify(text)
    assert (attempt.kind, attempt.line) == ("environment", 62)


def test_loose_text_counts_in_standard_error_and_not_beside_it():
    assert classify("working", stderr="HTTP 503").kind == "overloaded"
    assert classify("the page shows HTTP 503", stderr="giving up").kind == "unknown"
    assert classify("Credit balance is too low", stderr="warning: old version").kind == "quota"
    assert classify(OVERLOADED, stderr=FAILED_TEST).kind == "unknown"


def test_an_exit_status_decides_only_when_nothing_else_does():
    assert classify("", exit_status=127).kind == "environment"
    assert classify(FAILED_TEST, exit_status=127).kind == "unknown"
    assert classify("", exit_status=1).kind == "unknown"


@pytest.mark.parametrize("write", [json.dumps, lambda event: json.dumps(event, indent=2), lambda e: json.dumps([e])])
def test_claude_reports_an_api_failure_as_a_success(write):
    attempt = classify(write(result("Claude AI usage limit reached|1772640000", total_cost_usd=0.25)), exit_status=0)
    assert (attempt.kind, attempt.cost_usd) == ("quota", 0.25)
    assert attempt.reset_at == NOW + timedelta(hours=4)


def test_what_an_agent_read_or_said_is_not_its_failure():
    read = {"type": "user", "message": {"content": [{"type": "tool_result", "content": OVERLOADED}]}}
    retry = {"type": "system", "subtype": "api_error", "error": {"type": "overloaded_error"}}
    output = stream(read, retry, result("Rate limit exceeded now shows a banner.", is_error=False))
    assert (classify(output).kind, read_ending(output).failed) == ("unknown", False)
    assert classify(stream(retry, read)[:-9]).kind == "unknown"


@pytest.mark.parametrize("subtype", ["error_max_turns", "error_max_budget_usd", "error_during_execution"])
def test_a_run_that_met_its_own_cap_spends_an_attempt(subtype):
    output = stream({"type": "result", "subtype": subtype})
    attempt = classify(output)
    assert (attempt.kind, attempt.excerpt, read_ending(output).failed) == ("unknown", subtype, True)


def test_errors_of_an_execution_are_read():
    assert (
        classify(stream(result("", subtype="error_during_execution", errors=["read ECONNRESET"]))).kind == "transient"
    )


@pytest.mark.parametrize(("status", "kind"), [("rejected", "quota"), ("allowed_warning", "unknown")])
def test_a_limit_event_counts_only_when_rejected(status, kind):
    event = {"type": "rate_limit_event", "rate_limit_info": {"status": status, "resetsAt": 1772640000}}
    attempt = classify(stream(event, result("Stopped.")), now=NOW)
    assert (attempt.kind, attempt.reset_at) == (kind, NOW + timedelta(hours=4) if kind == "quota" else None)


def test_codex_is_judged_by_its_failed_turn():
    start, notice = {"type": "turn.started"}, {"type": "error", "message": "Reconnecting... 1/5 (stream disconnected)"}
    failed = {"type": "turn.failed", "error": {"message": "You've hit your usage limit. Try again in 2 hours."}}
    attempt = classify(stream(start, notice, failed), now=NOW)
    assert (attempt.kind, attempt.line, attempt.reset_at) == ("quota", 3, NOW + timedelta(hours=2))
    assert classify(stream(start, notice, {"type": "turn.completed"})).kind == "unknown"
    assert classify(stream(start, notice, {"type": "turn.failed", "error": {"message": "no"}})).kind == "unknown"


def test_a_check_after_the_agent_decides_the_fingerprint():
    one, other = (stream(result(said, is_error=False)) for said in ("All done.", "That is finished."))
    assert classify(one + FAILED_TEST).fingerprint == classify(other + FAILED_TEST).fingerprint
    assert classify(one + FAILED_TEST).fingerprint != classify(one + FAILED_TEST.replace("2", "3")).fingerprint


def test_keys_are_masked_in_all_that_is_kept():
    key = "sk-ant-api03-" + "Ab1" * 12
    for text in (f"Invalid API key: {key}", f"KeyError: '{key}'", stream(result(f"no\n{key}"))):
        attempt = classify(text)
        assert "Ab1Ab1" not in f"{attempt}{attempt.essence}"


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["rejected", "error_max_turns", "429"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["message", "status", "resetsAt", "type"]), inner),
)
KEYS = st.sampled_from(["result", "error", "errors", "subtype", "is_error", "total_cost_usd", "rate_limit_info"])


@given(
    st.sampled_from(["result", "turn.failed", "assistant", "rate_limit_event"]), st.dictionaries(KEYS, JSON), st.text()
)
def test_any_shape_of_event_is_read(kind, fields, text):
    assert len(classify(stream({**fields, "type": kind}) + text).fingerprint) == 16
