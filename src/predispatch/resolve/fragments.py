"""What a snippet sees beyond itself: its file, the class or function around it, and imports that it leaves out."""

from typing import TYPE_CHECKING

from predispatch.core.errors import OutOfReach
from predispatch.core.text import words
from predispatch.resolve.borrowed import borrowed, shows_imports, sketched
from predispatch.resolve.holders import enclosing
from predispatch.resolve.names import visible
from predispatch.resolve.sources import is_created, mentions
from predispatch.resolve.values import (
    Foreign,
    Found,
    Lookup,
    Unit,
    Unknown,
    Value,
    either,
    instance_of,
)
from predispatch.syntax.facts import TYPES, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

# Plans seldom show the import of these.
_TYPING = words(
    "Optional Union Annotated Literal Callable Awaitable Sequence Iterable Iterator AsyncIterator List Dict"
)


def in_snippet(code: "Resolver", unit: Unit, scope: int, name: str, typed: bool, in_function: bool) -> Lookup | None:
    """A snippet sees its own names, then those of its file, then what the plan's other snippets import."""
    own, language = visible(unit, scope, name, typed), code.language(unit.facts.language)
    if own and not any(each.definition.sort in (*TYPES, Sort.MODULE) for each in own):
        return Found(tuple(own[-1:] if own[-1].definition.at else own))
    if name in ("self", "this", "Self") and (name != "self" or not typed):
        around = enclosing(code, unit, "")
        return around if name == "Self" else instance_of(around)
    found = language.top(unit, scope, name, typed)
    if own:
        versions = found.symbols if isinstance(found, Found) else ()
        symbols = tuple(dict.fromkeys((*(each for each in versions if each.definition.sort in TYPES), *own)))
        adrift = all(each.planned for each in symbols) and not (unit.path and is_created(code.ground, unit.path))
        return (adrift and sketched(code, unit, name)) or Found(symbols)
    if not in_function and not typed and (outer := _outer_locals(code, unit, name)):
        return either((*outer, *([code.settle(found)] if found else [])))
    if found is None or isinstance(found, Unknown):
        if unit.facts.language == "python" and name in _TYPING:
            return Foreign(f"typing.{name}")
        return (language.builtin(unit, name) is None and borrowed(code, unit, name, typed)) or found
    return found


def is_guessed(code: "Resolver", unit: Unit, name: str) -> bool:
    """Whether all that types a name is a local so called in the real file, which the plan itself never binds."""
    planned = (unit, *(each for each in (code.layers(unit.path) if unit.path else ()) if each.snippet))
    if any(name in scope.names for each in planned for scope in each.facts.scopes):
        return False
    return bool(_outer_locals(code, unit, name))


def _outer_locals(code: "Resolver", unit: Unit, name: str) -> list[Value]:
    """Bare statements go inside some function of their file, so a name in them may be any local that is so called."""
    # No statement stands at the top of a file in Go or Rust, whatever is imported beside it.
    whole = shows_imports(unit) and (code.language(unit.facts.language).dynamic or unit.facts.package)
    if unit.path is None or whole or not mentions(code.ground, unit.path, name):
        return []
    try:
        units = [*(each for each in code.layers(unit.path) if each.snippet), code.file(unit.path, bodies=True)]
    except OutOfReach:
        units = list(code.layers(unit.path))
    scopes = (
        (each, i)
        for each in units
        if each is not unit
        for i, scope in enumerate(each.facts.scopes)
        if name in scope.names and scope.sort in (None, Sort.FUNCTION)
    )
    return [code.settle(Found(tuple(visible(each, index, name, False)))) for each, index in scopes]
