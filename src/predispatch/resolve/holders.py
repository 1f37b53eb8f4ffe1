"""The type that a fragment goes in, when it shows members or uses `self` without showing their type."""

import posixpath
import re
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.resolve.sources import unreadable
from predispatch.resolve.values import Missing, Unit, Unknown, Value, either, instance_of
from predispatch.syntax.expressions import Member, Name, last_name
from predispatch.syntax.facts import Definition, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_CONSTRUCTORS = ("__init__", "constructor", "new")
_PLAIN_BASE = lazy(r"(?:Error|Exception|Enum)$")
_GOES_IN = lazy(
    r"\b(?:[Tt]o|[Ii]n|[Ii]nto|[Ii]nside) (?:the )?(?P<before>class )?`?(?P<name>[A-Z]\w++)`?(?P<after> class\b)?"
)


def enclosing(code: "Resolver", unit: Unit, method: str) -> Value:
    """One of the types in the fragment's file, and the one that has `method` if any does."""
    if unit.path is None or not code.layers(unit.path):
        return Unknown("the file that this fragment belongs in is not named")
    if reason := unreadable(code.ground, unit.path):
        return Unknown(reason)
    definitions = [(each, found) for each in code.layers(unit.path) for found in each.facts.definitions]
    if any(found.name == method and not each.snippet and found.sort is Sort.FUNCTION for each, found in definitions):
        return Unknown(f"`{method}` is not a method")
    holders = Sort.EXTENSION if unit.facts.language == "rust" else Sort.CLASS
    types = [(each, found) for each, found in definitions if found.sort is holders]
    if other := _meant_for_another(code, unit, {found.name for _, found in definitions}):
        return Unknown(f"this fragment is for `{other}`, which is not in `{unit.path}`")
    told = _told_holders(unit, method, [found for _, found in types])
    likely = told or [found for _, found in types if _has_behaviour(found)]
    value = either(
        code.value(each, found.type or Name(found.name, found.line, 0, 0), typed=True)
        for each, found in types
        if found in likely
    )
    if not likely or (not told and _is_stranger(code, unit, value)):
        return Unknown("the class around this fragment is not shown")
    return value


def _meant_for_another(code: "Resolver", unit: Unit, here: set[str]) -> str | None:
    """The class that the words above a fragment put it in, if they name nothing of its supposed file."""
    text = _text_about(unit)
    if here & words_about(unit) or posixpath.basename(unit.path or "") in text:
        return None
    for each in _GOES_IN.finditer(text):
        if each["before"] or each["after"] or any(f"class {each['name']} " in one.text for one in code.companions):
            return each["name"]
    return None


def likely_holders(unit: Unit, member: str, types: list[Definition]) -> list[Definition]:
    """The types that a fragment's member may go in."""
    return _told_holders(unit, member, types) or types


def _told_holders(unit: Unit, member: str, types: list[Definition]) -> list[Definition]:
    """Those that are named for it, that have it already, or that have the most of what the fragment uses."""
    words, familiar = words_about(unit), own_members(unit)
    most = max((shared(each, familiar) for each in types), default=0)
    for fits in (
        lambda kind: kind.name in words and any(each.name == member for each in kind.members),
        lambda kind: member not in _CONSTRUCTORS and _has_method(kind, member),
        lambda kind: kind.name in words and (shared(kind, familiar) or most < 2),
        lambda kind: 0 < most == shared(kind, familiar),
    ):
        if found := list(filter(fits, types)):
            return found
    return []


def words_about(unit: Unit) -> set[str]:
    return set(re.findall(r"\w+", _text_about(unit)))


def _text_about(unit: Unit) -> str:
    """The line above a snippet, and the comment that it opens with."""
    if unit.snippet is None:
        return ""
    comment = "".join(re.findall(r"\A(?:\s*+(?:#|//)[^\n]*+)++", unit.snippet.text))
    return f"{unit.snippet.lead} {comment}"


def own_members(unit: Unit) -> set[str]:
    """What a fragment defines on its type, and what it uses through `self`."""
    return {each.name for each in unit.facts.loose}.union(_read_from_self(unit)).difference(_CONSTRUCTORS)


def shared(kind: Definition, names: set[str]) -> int:
    return len(names.intersection(each.name for each in kind.members))


def _read_from_self(unit: Unit) -> set[str]:
    types = [each for each in unit.facts.definitions if each.sort in (Sort.CLASS, Sort.EXTENSION)]
    return {
        use.name
        for use in unit.facts.uses
        if isinstance(use, Member) and isinstance(use.owner, Name) and use.owner.name in ("self", "this")
        if not any(each.line <= use.line <= each.end_line for each in types)
    }


def _has_method(kind: Definition, name: str) -> bool:
    return any(each.name == name and each.sort is Sort.FUNCTION for each in kind.members)


def _has_behaviour(kind: Definition) -> bool:
    """An error or an enumeration is seldom what a plan adds code to without saying so."""
    return not any(_PLAIN_BASE.search(name) for name in (kind.name, *map(last_name, kind.bases)))


def _is_stranger(code: "Resolver", unit: Unit, kind: Value) -> bool:
    """A fragment that uses several members, and none that the type has, is meant for some other type."""
    used, owner = _read_from_self(unit) - {each.name for each in unit.facts.loose}, instance_of(kind)
    return len(used) > 1 and all(
        isinstance(code.member(owner, name, called=called), Missing) for name in used for called in (False, True)
    )
