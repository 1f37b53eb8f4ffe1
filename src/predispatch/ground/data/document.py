"""JSON, JSON Lines, YAML and TOML."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.core.nesting import check_yaml, load_toml
from predispatch.core.patterns import lazy
from predispatch.ground.data.formats import Ambiguous, Format, format_of
from predispatch.ground.data.shape import ITEM, Shape, Steps, spelled
from predispatch.ground.data.stream import chunks, encoding, text_lines
from predispatch.ground.data.table import Row, Table, cell_of
from predispatch.ground.view import Ground

# These formats are parsed whole, at about ten times their size in memory. JSON Lines has no such limit.
DOCUMENT_BYTES = 16 * 2**20
_JSON_EXTRAS = lazy(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|,(?=\s*+[\]}])')


def shape_of(ground: Ground, path: str) -> Shape:
    """JSON Lines has the shape of an array of its lines."""

    def measure() -> Shape:
        shape = Shape()
        try:
            if format_of(path) is not Format.JSON_LINES:
                shape.add(_load(ground, path))
                return shape
            shape.add([])
            for _, record in _json_lines(ground, path):
                shape.children.setdefault(ITEM, Shape()).add(record)
        except RecursionError:
            raise OutOfReach(f"`{path}` is nested too deeply") from None
        return shape

    return ground.memo(("shape", path), measure)


def record_tables(ground: Ground, path: str) -> list[Table]:
    """Each array of objects that is not inside another, longest first. Nested keys become dotted columns."""
    kind = format_of(path) or Format.JSON
    arrays = [
        (steps[:-1], each)
        for steps, each in shape_of(ground, path).walk()
        if steps[-1:] == (ITEM,) and ITEM not in steps[:-1] and each.keys
    ]
    tables = []
    for steps, items in sorted(arrays, key=lambda pair: -pair[1].types.total())[:20]:
        leaves = [at for at, each in items.walk() if at and ITEM not in at and not each.keys][:1000]
        tables.append(
            Table(ground, path, kind, tuple(map(spelled, leaves)), _rows(ground, path, steps, leaves), spelled(steps))
        )
    return tables


def _rows(ground: Ground, path: str, steps: Steps, leaves: list[Steps]) -> Callable[[], Iterator[Row]]:
    def rows() -> Iterator[Row]:
        lines = format_of(path) is Format.JSON_LINES
        records = _json_lines(ground, path) if lines else enumerate(_dig(_load(ground, path), steps) or (), 1)
        return ((line, [cell_of(_dig(record, leaf)) for leaf in leaves]) for line, record in records)

    return rows


def _dig(value: Any, steps: Steps) -> Any:
    for step in steps:
        if not isinstance(value, dict):
            return None
        value = value[step] if step in value else next((value[key] for key in value if cell_of(key) == step), None)
    return value


def _json_lines(ground: Ground, path: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(text_lines(ground, path), 1):
        try:
            yield from [(number, json.loads(line))] if line.strip() else ()
        except ValueError as error:
            raise Ambiguous(f"line {number} of `{path}` is not valid JSON: {getattr(error, 'msg', error)}") from None


def _load(ground: Ground, path: str) -> object:
    def parse() -> object:
        data = bytearray()
        for chunk in chunks(ground, path):
            data += chunk
            if len(data) > DOCUMENT_BYTES:
                raise OutOfReach(f"`{path}` is too large: {kind} is parsed up to {DOCUMENT_BYTES // 2**20} MiB")
        text = data.decode(encoding(ground, path).codec, "replace").replace("\r\n", "\n").replace("\r", "\n")
        try:
            return parse_data(text, kind)
        except ValueError as error:
            raise Ambiguous(f"`{path}` is not valid {kind}: {' '.join(str(error).split())}") from None

    kind = format_of(path)
    return ground.memo(("data document", path), parse)


def parse_data(text: str, kind: Format | None) -> object:
    """Raises ValueError for text that is not valid."""
    return load_toml(text) if kind is Format.TOML else _yaml(text) if kind is Format.YAML else _json(text)


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] == "{":  # JSON Lines under the wrong name
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        # Comments and trailing commas, as settings files have them.
        return json.loads(_JSON_EXTRAS.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text))


def _yaml(text: str) -> object:
    import yaml

    class Loader(yaml.SafeLoader):
        """Keeps `on:` and `no:` as the keys that they look like, and passes over tags that it does not know."""

    Loader.add_constructor("tag:yaml.org,2002:bool", lambda _, node: _BOOLEANS.get(node.value.lower(), node.value))
    Loader.add_constructor(None, lambda _, node: node.tag)
    check_yaml(text)
    try:
        documents = [each for each in yaml.load_all(text, Loader) if each is not None]
    except yaml.YAMLError as error:
        raise ValueError(error) from None
    return documents[0] if len(documents) == 1 else documents


_BOOLEANS = {"true": True, "false": False}
