"""Adding our entry to another tool's configuration. Each function gives the new text, or the old if it is there."""

import json
import re
from typing import Any

from predispatch.core.errors import InputError

HOOK_COMMAND = "predispatch hook claude-code"

_PRE_COMMIT = """\
- repo: local
  hooks:
    - id: predispatch
      name: predispatch
      entry: predispatch hook pre-commit
      language: system
      files: '\\.(md|markdown|json|jsonl)$'
      require_serial: true
"""


def with_claude_hook(text: str, source: str) -> str:
    document = _json(text, source)
    groups = _member(_member(document, "hooks", {}, source), "PreToolUse", [], source)
    if "hook claude-code" in json.dumps(document["hooks"]):
        return text
    groups.append({"matcher": "ExitPlanMode", "hooks": [{"type": "command", "command": HOOK_COMMAND, "timeout": 120}]})
    return _dumped(document, text)


def with_mcp_server(text: str, source: str) -> str:
    document = _json(text, source)
    servers = _member(document, "mcpServers", {}, source)
    if "predispatch" in servers:
        return text
    servers["predispatch"] = {"command": "predispatch", "args": ["mcp"]}
    return _dumped(document, text)


def with_pre_commit_hook(text: str, source: str) -> str:
    """Inserts lines, because writing the YAML again would lose its comments."""
    import yaml

    ended = text if text.endswith("\n") or not text else text + "\n"
    try:
        document, node = yaml.safe_load(ended) or {}, yaml.compose(ended)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(f"invalid YAML: {getattr(error, 'problem', error)}", source, mark and mark.line + 1) from None
    if not isinstance(document, dict) or not isinstance(document.get("repos") or [], list):
        raise InputError("`repos` should be a list", source)
    repos = document.get("repos") or []
    if "'id': 'predispatch'" in repr(repos):
        return text
    listed = next((value for key, value in node.value if key.value == "repos"), None) if node and document else None
    merged = _appended(ended, listed)
    try:
        sound = yaml.safe_load(merged) == {**document, "repos": [*repos, *yaml.safe_load(_PRE_COMMIT)]}
    except yaml.YAMLError:
        sound = False
    if not sound:
        raise InputError(
            f"its layout cannot be added to safely. Put this under `repos` yourself:\n{_PRE_COMMIT}", source
        )
    return merged


def _appended(text: str, listed: Any) -> str:
    def entry(indent: int) -> str:
        return "".join(" " * indent + line for line in _PRE_COMMIT.splitlines(keepends=True))

    if listed is None:
        return f"{text}repos:\n{entry(2)}"
    start, end = listed.start_mark, listed.end_mark.index
    if not listed.value or isinstance(listed.value, str):  # `repos: []`, or no value
        rest, _, below = text[end:].partition("\n")
        return f"{text[: start.index].rstrip(' ')}{rest}\n{entry(2)}{below}"
    # The list's end lies past any comments that introduce the next key.
    lines = text[:end].splitlines(keepends=True)
    while lines and (not lines[-1].strip() or lines[-1].startswith("#")):
        end -= len(lines.pop())
    return text[:end] + entry(start.column) + text[end:]


def _json(text: str, source: str) -> dict[str, Any]:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise InputError("a key is repeated, and writing the file again would lose one of its values", source)
        return dict(pairs)

    try:
        document = json.loads(text, object_pairs_hook=unique) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise InputError(f"invalid JSON: {error.msg}", source, error.lineno) from None
    if not isinstance(document, dict):
        raise InputError("this should be a JSON object", source, 1)
    return document


def _member(parent: dict[str, Any], key: str, empty: Any, source: str) -> Any:
    if parent.get(key) is None:
        parent[key] = empty
    if not isinstance(parent[key], type(empty)):
        raise InputError(f"`{key}` should be {'a list' if empty == [] else 'an object'}", source)
    return parent[key]


def _dumped(document: dict[str, Any], like: str) -> str:
    indent = re.search(r"\n([ \t]+)", like)
    return json.dumps(document, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
