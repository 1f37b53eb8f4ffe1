import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predispatch.core.errors import InputError
from predispatch.triage.tool_errors.scan import Scan
from predispatch.triage.transcripts import claude, codex, reader
from tests.support.transcripts import call, result, rollout, session, write

MISSING = "<tool_use_error>File does not exist.</tool_use_error>"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a session.jsonl"


def scanned(*paths, **options):
    scan = Scan(map(str, paths), **options)
    return [(error.line, error.tool, error.category) for error in scan], scan.totals


def chains(path, *steps):
    return [(chain.kind, chain.lines) for chain in scanned(write(path, session(*steps)))[1].chains]


def test_results_join_their_calls_in_any_order(path):
    records = [
        call("a", "Read"),
        call("b", "Bash"),
        result("b", [{"type": "image"}, {"type": "text", "text": "sh: 1: uv: not found"}], is_error=True),
        result("a", MISSING),
        result("lost", "odd", is_error=True),
        result("fine", "Error: this is only a file's text"),
    ]
    errors, totals = scanned(write(path, records))
    assert errors == [(3, "Bash", "command_not_found"), (4, "Read", "file_not_found"), (5, "unknown", "uncategorised")]
    assert totals.coverage == pytest.approx(2 / 3)


def test_a_folder_is_read_with_its_subagents_and_copies_count_once(tmp_path):
    records = list(session(("Read", "a.py", MISSING)))
    write(tmp_path / "one.jsonl", records)
    write(tmp_path / "resumed.jsonl", records)
    write(tmp_path / "one/subagents/agent.jsonl", [call("s", "Grep"), result("s", MISSING)])
    write(tmp_path / "rows.jsonl", [{"id": 1}])
    errors, totals = scanned(tmp_path)
    assert [tool for _, tool, _ in errors] == ["Read", "Grep"]
    assert (totals.transcripts, totals.skipped) == (3, {"copies": 1, "other_files": 1})


@pytest.mark.parametrize(
    ("output", "category"),
    [
        (json.dumps({"output": "cat: a: No such file or directory", "metadata": {"exit_code": 1}}), "file_not_found"),
        (json.dumps({"output": "Exit code: 1", "metadata": {"exit_code": 0}}), None),
        ("Exit code: 127\nWall time: 0 seconds\nOutput:\nzsh: command not found: uv", "command_not_found"),
        ("Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code 1\nOutput:\n1 failed in 1s", "test_failure"),
        ("Wall time: 1 seconds\nProcess running with session ID 3\nOutput:\nExit code: 1", None),
        ("apply_patch verification failed: Failed to find expected lines in a.js:", "string_not_found"),
        ([{"type": "input_text", "text": "aborted by user after 2s"}], "request_interrupted"),
        ("Plan updated", None),
    ],
)
def test_codex_rollouts(path, output, category):
    records = [
        rollout("function_call", name="shell", call_id="c", arguments=json.dumps({"command": ["sh", "-lc", "x"]})),
        rollout("function_call_output", call_id="c", output=output),
    ]
    assert scanned(write(path, records))[0] == ([(2, "shell", category)] if category else [])


def test_the_stream_of_codex_exec(path):
    item = {"id": "1", "type": "command_execution", "command": "x", "exit_code": 127, "status": "failed"}
    assert scanned(write(path, [{"type": "item.completed", "item": item}]))[0] == [(1, "shell", "command_not_found")]


def test_failed_turns_are_counted_apart_and_retries_not_at_all(path):
    records = [
        {"type": "system", "subtype": "api_error"},
        {"type": "assistant", "isApiErrorMessage": True, "message": {"content": [{"text": "API Error: 529"}]}},
        rollout("task_complete", error={"codex_error_info": "usage_limit_exceeded"}),
    ]
    errors, totals = scanned(write(path, records))
    assert (errors, totals.failed_turns) == ([], {"overloaded": 1, "quota": 1})


def test_damage_is_skipped_and_counted(path, monkeypatch):
    monkeypatch.setattr(reader, "LINE_BYTES", 300_000)
    write(path, [{"type": "novel"}, [1], result("big", "x" * 400_000), *session(("Read", "café.py", MISSING))])
    damaged = path.read_bytes().replace("é".encode(), b"\xe9") + b"[" * 100_000 + b'\n\n{"type": "us'
    path.write_bytes(damaged)
    errors, totals = scanned(path)
    assert errors == [(5, "Read", "file_not_found")]
    assert totals.skipped == {"unknown_records": 2, "bad_bytes": 1, "broken_lines": 3}


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_other_encodings_and_line_ends(path, codec):
    write(path, session(("Read", "café.py", MISSING)))
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(codec))
    errors, totals = scanned(path)
    assert (errors, totals.skipped) == ([(2, "Read", "file_not_found")], {})


def test_bare_carriage_returns_and_an_array_on_one_line(path):
    records = list(session(("Read", "a.py", MISSING)))
    path.write_bytes("\r".join(map(json.dumps, records)).encode())
    assert scanned(path)[0] == [(2, "Read", "file_not_found")]
    assert scanned(write(path, [records]))[0] == [(1, "Read", "file_not_found")]


@pytest.mark.parametrize("data", [b"", b"# Notes\n", b'{"id": 1}\n', b"\x89PNG\0\0\xff" * 9, b'{"type": "user"}'])
def test_what_is_no_transcript_is_refused(path, data):
    path.write_bytes(data)
    with pytest.raises(InputError, match="not a transcript"):
        scanned(path)
    with pytest.raises(InputError, match="holds no transcript"):
        scanned(path.parent)


def test_the_calls_around_an_error(path):
    steps = [("Read", "a"), ("Read", "b"), ("Read", "c", MISSING), ("Bash", "ls", "no"), ("Read", "e")]
    first = next(iter(Scan([write(path, session(*steps))], context=1)))
    around = [(step.target, step.failed) for step in (*first.before, first.call, *first.after)]
    assert around == [("b", False), ("c", True), ("ls", True)]


def test_a_missing_file_and_then_a_write_of_it(path):
    lost = ("Bash", "cat src/a.py", "cat: src/a.py: No such file or directory")
    assert chains(path, lost, ("Write", "/app/src/a.py")) == [("missing_then_written", (2, 3))]
    assert chains(path, ("Read", "/app/a.py", MISSING), ("Write", "/app/a.py")) == [("missing_then_written", (2, 3))]
    assert chains(path, lost, ("Write", "/app/mysrc/a.py")) == []


def test_an_error_that_an_edit_did_not_cure(path):
    def build(error):
        return ("Bash", "go build", f"a.go:{error}")

    edit, first = ("Edit", "a.go"), build("3:1: undefined: Open")
    assert chains(path, first, edit, build("9:1: undefined: Open")) == [("same_after_edit", (2, 3, 6))]
    assert chains(path, first, edit, build("3:1: undefined: Close")) == []
    assert chains(path, first, edit, ("Bash", "go build"), edit, first) == []
    assert chains(path, first, first) == [("repeated", (2, 4))]


def test_memory_does_not_grow_with_the_transcript(path):
    def peak(calls):
        write(path, [call(str(number), "Bash", command="x" * 200) for number in range(calls)])
        tracemalloc.start()
        scanned(path, context=2)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(8_000) < 1.2 * peak(2_000)


WORDS = st.sampled_from(
    [
        "type",
        "message",
        "content",
        "input",
        "id",
        "name",
        "payload",
        "item",
        "output",
        "arguments",
        "changes",
        "command",
        "user",
        "assistant",
        "tool_use",
        "tool_result",
        "response_item",
        "function_call",
        "function_call_output",
        "item.completed",
        "file_change",
    ]
)
VALUES = st.recursive(st.none() | st.integers() | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner))


@given(VALUES, VALUES)
def test_any_shape_of_record_is_read(one, other):
    blocks = [{"type": "tool_use", "name": one, "input": other}, {"type": "tool_result", "content": one}, other]
    assert len(claude.read({"type": "user", "message": {"content": blocks}})) >= 2
    assert len(codex.read(rollout("function_call", name=one, arguments=other))) == 1
    assert len(codex.read(rollout("function_call_output", call_id=one, output=other))) == 1
