"""The settings files that say where modules are, read with what a plan adds to them."""

import contextlib
import json
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.core.nesting import load_toml
from predispatch.core.patterns import lazy
from predispatch.ground.view import Ground

# A string is matched first, so that what looks like a comment or a last comma inside it is kept.
_NOT_JSON = lazy(r'("(?:[^"\\\n]|\\.)*"?)|//[^\n]*|/\*(?:[^*]|\*(?!/))*(?:\*/)?')
_LAST_COMMA = lazy(r'("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[}\]])')


def settings(ground: Ground, path: str) -> dict[str, Any]:
    """A TOML file, or JSON with comments. Empty if it cannot be read."""
    return ground.memo(("settings", path), lambda: _settings(ground, path))


def _settings(ground: Ground, path: str) -> dict[str, Any]:
    texts = [each.text for change in ground.changes(path) for each in change.snippets]
    with contextlib.suppress(OutOfReach):
        texts.insert(0, ground.text(path))
    merged: dict[str, Any] = {}
    for text in texts:
        merged = _merge(merged, _parse(text, path))
    return merged


def _parse(text: str, path: str) -> dict[str, Any]:
    try:
        if path.endswith(".toml"):
            return load_toml(text)
        found = json.loads(_LAST_COMMA.sub(r"\1", _NOT_JSON.sub(r"\1", text)))
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def _merge(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    both = {key for key in new if isinstance(old.get(key), dict) and isinstance(new[key], dict)}
    return {**old, **new, **{key: _merge(old[key], new[key]) for key in both}}


def table(source: object, *keys: str) -> dict[str, Any]:
    for key in keys:
        source = source.get(key) if isinstance(source, dict) else None
    return source if isinstance(source, dict) else {}


def strings(value: object) -> list[str]:
    """Every string in a value, however it is nested."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [each for item in value for each in strings(item)]
    return [value] if isinstance(value, str) else []
