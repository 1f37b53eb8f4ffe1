"""Every way of failing gives a clear message and no pin."""

import time

import anthropic
import pytest

from tests.support.messages_api import Raw, calls, error, message, says, serving
from tests.support.tides import answer, by_model, packet, reply

LOOKS = calls(("list", {"path": ""}))


def assert_closed(project, result, cause, words):
    (failure,) = result.json["failures"]
    assert (result.status, result.json["assessments"], failure["cause"]) == (3, [], cause)
    assert words in result.err
    assert not (project.root / ".predispatch").exists()


@pytest.mark.parametrize(
    ("stop", "cause", "words"),
    [
        ("max_tokens", "cut-off", "cut off"),
        ("stop_sequence", "cut-off", "stop sequence"),
        ("refusal", "refusal", "refused"),
        ("model_context_window_exceeded", "too-large", "context window"),
        ("schema_enforcement_failed", "malformed", "schema"),
        ("tool_use", "malformed", "named none"),
        (None, "cut-off", "cut off"),
        ("a_new_reason", "cut-off", "a_new_reason"),
    ],
)
def test_a_good_reply_with_a_bad_ending_is_not_used(api, project, assess, stop, cause, words):
    api.script = [says(reply(), stop=stop)]
    assert_closed(project, assess("--pin"), cause, words)


def test_a_paused_turn_is_sent_back_and_goes_on(api, assess):
    api.script = [says("Looking.", stop="pause_turn"), says(reply(answer()))]
    assert len(by_model(assess())) == 1
    assert api.requests[1]["messages"][-1]["role"] == "assistant"


@pytest.mark.parametrize(
    ("response", "requests", "cause", "words"),
    [
        (error(400), 1, "rejected", "HTTP 400"),
        (error(400, "prompt is too long"), 1, "too-large", "too large"),
        (error(401), 1, "denied", "ANTHROPIC_API_KEY"),
        (error(402), 1, "budget", "credit"),
        (error(403), 1, "denied", "HTTP 403"),
        (error(404), 1, "rejected", "no model `claude-sonnet-5-6`"),
        *((error(status), 1, "rejected", f"HTTP {status}") for status in (412, 422, 431, 499)),
        (error(413), 1, "too-large", "too large"),
        (error(429), 3, "outage", "rate limit"),
        (error(429, wait="86400"), 1, "outage", "86400 s"),
        (error(429, code="enforced_spend_limit_reached"), 1, "budget", "spend limit"),
        *((error(status), 3, "outage", "unavailable") for status in (408, 409, 500, 501, 503, 504, 529)),
        (Raw(502, b"<html>Bad gateway</html>", {"x-should-retry": "false"}), 1, "outage", "HTTP 502"),
        (Raw(None), 3, "outage", "cannot reach the API at 127.0.0.1"),
        (Raw(200, b'{"content": [{"ty'), 1, "malformed", "not a message"),
        (Raw(200, b"[]"), 1, "malformed", "not a message"),
        (Raw(200, b"{}"), 1, "malformed", "not a message"),
        (Raw(200, b"<html>Sign in</html>", {"content-type": "text/html"}), 1, "malformed", "not a message"),
    ],
)
def test_each_error_is_named(api, project, assess, response, requests, cause, words):
    api.always = response
    assert_closed(project, assess("--pin"), cause, words)
    assert len(api.requests) == requests


def test_a_passing_error_is_retried(api, assess):
    api.script = [error(529), error(429), says(reply())]
    assert assess().status == 0


@pytest.mark.parametrize("wrong", [says("All good!"), says('{"rulings": ['), says({"verdict": "ready"}), message()])
def test_a_malformed_reply_is_asked_for_once_more(api, project, assess, wrong):
    api.script = [wrong, wrong]
    assert_closed(project, assess("--pin"), "malformed", "malformed")
    api.script = [wrong, says('Here it is:\n```json\n{"rulings": [], "findings": []}\n```')]
    assert assess().status == 0


def test_no_key(api, project, assess, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert_closed(project, assess("--pin"), "no-key", "Set ANTHROPIC_API_KEY")


def test_the_limit_on_turns(api, project, assess):
    project.commit({"predispatch.toml": "[model]\nmax_turns = 3\n"})
    api.always = LOOKS
    assert_closed(project, assess("--pin"), "turns", "in 3 turns")
    assert len(api.requests) == 3
    assert "one more turn" in api.requests[-1]["messages"][-1]["content"][-1]["text"]


def test_the_limit_on_time(api, project, assess):
    project.commit({"predispatch.toml": "[model]\nmax_seconds = 0.2\n"})
    api.always = lambda _: time.sleep(1) or says(reply())
    assert_closed(project, assess("--pin"), "time", "max_seconds")


def test_a_spent_budget_keeps_the_packets_already_finished(api, project, assess):
    project.commit(
        {"packets/A2.md": packet("A2"), "packets/A3.md": packet("A3"), "predispatch.toml": "[model]\njobs = 1"}
    )
    api.always = says(reply())
    result = assess("--pin", "--max-dollars", "0.005")
    assert (result.status, result.json["pins"]) == (3, [".predispatch/assessments/A1.json"])
    assert "A2, A3: the budget of $0.005 is spent" in result.err
    assert (assess().json["usage"]["reused"], len(api.requests)) == (1, 3)


def test_a_refusal_costs_one_packet_and_an_outage_the_rest(api, project, assess):
    names = {f"packets/A{n}.md": packet(f"A{n}") for n in (2, 3, 4)}
    project.commit({**names, "predispatch.toml": "[model]\njobs = 1"})
    api.script = [message(stop="refusal"), says(reply()), error(401)]
    result = assess()
    assert [each["packet"]["id"] for each in result.json["assessments"]] == ["A2"]
    assert [each["cause"] for each in result.json["failures"]] == ["refusal", "denied", "denied"]


@pytest.mark.parametrize(
    "setting",
    [
        'command = "touch ran"',
        'base_url = "http://127.0.0.1"',
        "max_dollars = 1000",
        'traps = ".env"',
        'traps = "../x"',
    ],
)
def test_a_repository_cannot_set_what_is_the_users_to_choose(api, project, assess, setting):
    project.commit({"predispatch.toml": f"[model]\n{setting}\n", ".env": "KEY=1\n"})
    result = assess()
    assert (result.status, api.requests) == (2, [])
    assert "predispatch.toml:2" in result.err


USER = {"role": "user", "content": "Hello"}
SCHEMA = {"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}, "additionalProperties": False}


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"extra_body": {"temperature": 0}}, "temperature"),
        ({"tool_choice": {"type": "any"}}, "forced"),
        ({"messages": [USER, {"role": "assistant", "content": "{"}]}, "prefill"),
        ({"messages": [USER, {"role": "assistant", "content": "Never said"}, USER]}, "edited"),
        ({"messages": [{"role": "user", "content": " "}]}, "empty"),
        ({"messages": [{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a"}]}]}, "tool_result"),
        ({"system": [{"type": "text", "text": "a", "cache_control": {"type": "ephemeral"}}] * 5}, "cache_control"),
        ({"output_config": {"format": {"type": "json_schema", "schema": SCHEMA}}}, "minimum"),
        ({"tools": [{"name": "a", "strict": True, "input_schema": {"type": "object"}}]}, "additionalProperties"),
    ],
)
def test_the_scripted_server_rejects_what_the_api_does(monkeypatch, more, words):
    with serving(monkeypatch) as api, anthropic.Anthropic(base_url=api.url) as client:
        api.always = says("Hi")
        with pytest.raises(anthropic.BadRequestError, match=words):
            client.messages.create(**{"model": "m", "max_tokens": 9, "messages": [USER], **more})
