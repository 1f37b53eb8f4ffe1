"""All that is measured about one data file, ready to print as JSON."""

from collections import Counter
from typing import Any

from predispatch.core.secrets import is_secret_file, mask
from predispatch.core.text import clip
from predispatch.ground.data.cells import Sort
from predispatch.ground.data.document import shape_of
from predispatch.ground.data.formats import BINARY, DOCUMENTS, Format, format_of
from predispatch.ground.data.keys import KEY_SEARCH_ROWS, find_key, grid
from predispatch.ground.data.readers import tables_of
from predispatch.ground.data.shape import Shape, spelled
from predispatch.ground.data.stream import encoding
from predispatch.ground.data.survey import Column, survey
from predispatch.ground.data.table import Table
from predispatch.ground.view import Ground

_LISTED_VALUES = 12
_LISTED_KEYS = 200


def profile_data(ground: Ground, path: str) -> dict[str, Any]:
    """Raises OutOfReach, with the cause, for a file that cannot be read or has no one clear reading."""
    kind = format_of(path) or Format.DELIMITED
    facts: dict[str, Any] = {"path": path, "format": str(kind), "bytes": ground.size(path)}
    if kind not in BINARY:
        facts["encoding"] = encoding(ground, path).name
    if kind in DOCUMENTS:
        shape = shape_of(ground, path)
        keys = _keys(shape)
        facts.update(top=shape.type, keys=keys[:_LISTED_KEYS], more_keys=max(len(keys) - _LISTED_KEYS, 0))
    facts["tables"] = [_table(table) for table in tables_of(ground, path)]
    return facts


def _keys(shape: Shape, steps: tuple[str, ...] = ()) -> list[dict[str, Any]]:
    children = shape.children
    if shape.is_map and len(children) > _LISTED_VALUES:
        children = {"*": next(iter(children.values()))}
    return [
        found
        for key, child in children.items()
        for found in (
            {"path": mask(spelled((*steps, key))), "type": child.type, "count": child.types.total()},
            *_keys(child, (*steps, key)),
        )
    ]


def _table(table: Table) -> dict[str, Any]:
    found = survey(table)
    sorts = sum((column.sorts for column in found.columns if column.numeric), Counter[Sort]())
    marks = [mark for mark, sort in ((".", Sort.POINT), (",", Sort.COMMA)) if sorts[sort]]
    key = find_key(table) if found.rows <= KEY_SEARCH_ROWS else []
    return {
        "name": table.part,
        "separator": table.separator,
        "header_line": table.line if table.header is not False and table.format is Format.DELIMITED else None,
        "header": table.header,
        "rows": found.rows,
        "decimal_marks": marks,
        "ambiguous_numbers": 0 if marks else sorts[Sort.POINT_OR_GROUP] + sorts[Sort.COMMA_OR_GROUP],
        "key": [table.columns[at] for at in key],
        "missing_combinations": grid(table, key).missing if len(key) > 1 else None,
        "columns": [_column(column, is_secret_file(table.path)) for column in found.columns],
    }


def _column(column: Column, secret: bool) -> dict[str, Any]:
    values = [value for value in column.values or () if value not in column.missing]
    example = next((value for sort, (_, value) in column.first.items() if sort is not Sort.MISSING), None)
    # A value alone does not look like a secret, but under its column's name it may.
    secret = secret or mask(f"{column.name}: {example}") != f"{column.name}: {example}"
    listed = column.values is not None and len(values) <= _LISTED_VALUES and not secret
    return {
        "name": mask(column.name),
        "type": column.type,
        "distinct": None if column.values is None else len(values),
        "missing": dict(column.missing),
        "values": [clip(mask(value), 80) for value in values] if listed else None,
        "example": None if secret or example is None else clip(example, 80),
    }
