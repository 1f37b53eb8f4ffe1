"""Small transcripts in the agents' formats."""

import json


def call(id, tool, **given):
    return {"type": "assistant", "message": {"content": [{"type": "tool_use", "id": id, "name": tool, "input": given}]}}


def result(id, content="done", **more):
    block = {"type": "tool_result", "tool_use_id": id, "content": content, **more}
    return {"type": "user", "uuid": f"uuid-{id}", "message": {"content": [block]}}


def session(*steps):
    """Each step is a tool, its target and, if it fails, its error."""
    for number, (tool, target, *error) in enumerate(steps):
        yield call(f"t{number}", tool, **{"command" if tool == "Bash" else "file_path": target})
        yield result(f"t{number}", *error, is_error=bool(error))


def rollout(kind, **payload):
    return {"timestamp": "2026-03-04T12:00:00Z", "type": "response_item", "payload": {"type": kind, **payload}}


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), "utf-8")
    return str(path)
