"""A member of a type that a block names without importing it, where the name alone does not tell which type it is."""

import re
from typing import TYPE_CHECKING

from predispatch.resolve.ambient import is_runtime_type
from predispatch.resolve.find import by_name, files_with, type_of
from predispatch.resolve.habits import SEVERAL_WORDS
from predispatch.resolve.values import UNKNOWN, Foreign, Found, Instance, Lookup, Missing, Symbol, Unit, Unknown, best
from predispatch.syntax.expressions import Member, Name, Operation, Step
from predispatch.syntax.facts import TYPES
from predispatch.syntax.languages import pathspecs

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_SCHEMAS = ("*.proto", "*.prisma", "*.graphql")
_WITNESSES = 12


def by_namesakes(code: "Resolver", unit: Unit, member: Member) -> Lookup:
    """`Missing` if the project has types of the owner's name, and none has the member, nor does a schema of one."""
    if not isinstance(member.owner, Name):
        return UNKNOWN
    written = _annotation(code, unit, member.owner) or member.owner
    title, itself = written.name, written is member.owner
    if not title[:1].isupper() or title.isupper() or is_runtime_type(unit.facts.language, title):
        return UNKNOWN
    if not isinstance(code.lookup(unit, written, typed=True), Unknown):
        return UNKNOWN
    symbols = by_name(code, title, unit.facts.language)
    if not symbols or any(each.planned or each.definition.sort not in TYPES for each in symbols):
        return UNKNOWN
    if not SEVERAL_WORDS.search(title) and not _is_only_ours(code, symbols, member):
        return UNKNOWN
    if any(
        re.search(rf"\b(?:class|interface|struct|enum|trait|type|impl) {title}\b", each.text)
        for each in code.companions
    ):
        return UNKNOWN
    kinds = (type_of(code, each) for each in symbols)
    answer = best(
        code.member(each if itself else Instance(each.symbols), member.name, called=member.called) for each in kinds
    )
    return answer if isinstance(answer, Missing) and not _may_be_generated(code, title, member) else UNKNOWN


def _is_only_ours(code: "Resolver", symbols: list[Symbol], member: Member) -> bool:
    """A library may have a type with a one-word name too. Then the tree imports that as well, or uses the member."""
    title, language = symbols[0].definition.name, symbols[0].unit.facts.language
    if language == "go" or not SEVERAL_WORDS.search(member.name):
        return False
    if code.ground.search(f"{'::' if member.static else '.'}{member.name}", *pathspecs(language)):
        return False
    units = (layer for path in files_with(code, title, language)[:_WITNESSES] for layer in code.layers(path)[-1:])
    return not any(isinstance(code.value(each, Name(title, 1, 0, 0), typed=True), Foreign) for each in units)


def _annotation(code: "Resolver", unit: Unit, variable: Name) -> Name | None:
    """The bare type that the block declares a variable with."""
    found = code.lookup(unit, variable)
    symbols = found.symbols if isinstance(found, Found) else ()
    if len(symbols) != 1 or symbols[0].unit is not unit:
        return None
    kind, value = symbols[0].definition.type, symbols[0].definition.value
    if isinstance(value, Step) and value.operation is Operation.INSTANCE:
        kind = kind or value.operand
    return kind if isinstance(kind, Name) else None


def _may_be_generated(code: "Resolver", title: str, member: Member) -> bool:
    """Generated code has methods of its own, and spells a schema's names in its own way."""
    wanted = member.name.replace("_", "").lower()
    for hit in code.ground.search(f" {title} {{", *_SCHEMAS):
        body = "\n".join(code.ground.base.lines(hit.path)[hit.line - 1 :]).partition("\n}")[0]
        if (member.called and member.name.islower()) or wanted in re.sub(r"//.*|_", "", body).lower():
            return True
    return False
