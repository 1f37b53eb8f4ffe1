"""The settings files that say where modules are, read with what a plan adds to them."""

from functools import reduce
from typing import Any

from predispatch.core.patterns import lazy
from predispatch.ground.toolchain.documents import parse_document
from predispatch.ground.view import Ground
from predispatch.resolve.sources import texts_of

# A string is matched first, so that what looks like a comment or a last comma inside it is kept.
_NOT_JSON = lazy(r'("(?:[^"\\\n]|\\.)*"?)|//[^\n]*|/\*(?:[^*]|\*(?!/))*(?:\*/)?')
_LAST_COMMA = lazy(r'("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[}\]])')


def settings(ground: Ground, path: str) -> dict[str, Any]:
    """A TOML file, or JSON with comments. Empty if it cannot be read."""
    return ground.memo(("settings", path), lambda: _settings(ground, path))


def _settings(ground: Ground, path: str) -> dict[str, Any]:
    return reduce(_merge, (_parse(text, path) for text in texts_of(ground, path)), {})


def _parse(text: str, path: str) -> dict[str, Any]:
    plain = _LAST_COMMA.sub(r"\1", _NOT_JSON.sub(r"\1", text)) if path.endswith(".json") else text
    return parse_document(plain, path) or {}


def _merge(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    both = {key for key in new if isinstance(old.get(key), dict) and isinstance(new[key], dict)}
    return {**old, **new, **{key: _merge(old[key], new[key]) for key in both}}


def strings(value: object) -> list[str]:
    """Every string in a value, however it is nested."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [each for item in value for each in strings(item)]
    return [value] if isinstance(value, str) else []
