"""The tools that give measured facts rather than text: about a name, and about a data file."""

import json
from collections.abc import Iterator

from predispatch.core.ruling import Excerpt
from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.ground.data.profile import profile_data
from predispatch.ground.data.readers import tables_of
from predispatch.model.sight import Sight, clean_path
from predispatch.resolve.find import by_name, type_of
from predispatch.resolve.members import members_of
from predispatch.resolve.resolver import resolver
from predispatch.resolve.values import Symbol
from predispatch.syntax.facts import TYPES

_DEFINITIONS = 8
_MEMBERS = 80
_CHARACTERS = 20_000


def look_up(sight: Sight, name: str) -> str:
    """Find where a function, type or constant is defined, such as `Store.load`. For a type, list its members."""
    code = resolver(sight.ground)
    found = [each for each in by_name(code, name.strip().removesuffix("()")) if _in_sight(sight, each)]
    lines = [line for each in found[:_DEFINITIONS] for line in _described(sight, each)]
    return "\n".join(lines) or f"No definition of `{name}` was found. That proves nothing: search for the text too."


def _in_sight(sight: Sight, symbol: Symbol) -> bool:
    return not sight.hidden(symbol.unit.path or "")


def _described(sight: Sight, symbol: Symbol) -> Iterator[str]:
    yield f"{symbol.definition.sort} {_line(sight, symbol)}"
    if symbol.definition.sort in TYPES:
        code = resolver(sight.ground)
        members = members_of(code, type_of(code, symbol))
        shown = [each for each in members.named.values() if _in_sight(sight, each)]
        yield from (f"  {_line(sight, each)}" for each in shown[:_MEMBERS])
        if members.incomplete or len(shown) > _MEMBERS:
            yield f"  There may be other members: {members.incomplete or 'the list is long'}."


def _line(sight: Sight, symbol: Symbol) -> str:
    path, definition = symbol.unit.path or "", symbol.definition
    if symbol.planned:
        return f"{definition.name}, which an earlier task is to add to {path}"
    lines = sight.lines(path)
    return f"{sight.ground.origin(path)}:{definition.line}\t{clip(lines[min(definition.line, len(lines)) - 1])}"


def profile(sight: Sight, path: str) -> str:
    """Measure a data file of any size: its format, header, columns, envelope and number of records."""
    path = clean_path(path)
    sight.require(path)
    facts = clip(mask(json.dumps(profile_data(sight.ground, path), ensure_ascii=False)), _CHARACTERS)
    headers = (table.cite_header() for table in tables_of(sight.ground, path)[:_DEFINITIONS])
    cited = (f"{each.path}:{each.line}\t{each.excerpt}" for each in headers if isinstance(each, Excerpt))
    return "\n".join((facts, *cited))
