"""A member of a type that a block names without importing it, where the name alone does not tell which type it is."""

import re
from typing import TYPE_CHECKING

from predispatch.resolve.find import by_name, type_of
from predispatch.resolve.habits import SEVERAL_WORDS
from predispatch.resolve.values import UNKNOWN, Found, Instance, Lookup, Missing, Unit, Unknown, best
from predispatch.syntax.expressions import Member, Name, Operation, Step
from predispatch.syntax.facts import TYPES

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_SCHEMAS = ("*.proto", "*.prisma", "*.graphql")


def by_namesakes(code: "Resolver", unit: Unit, member: Member) -> Lookup:
    """`Missing` if the project has types of the owner's name, and none has the member, nor does a schema of one."""
    if not isinstance(member.owner, Name):
        return UNKNOWN
    written = _annotation(code, unit, member.owner) or member.owner
    title, itself = written.name, written is member.owner
    if not title[:1].isupper() or not SEVERAL_WORDS.search(title):
        return UNKNOWN
    if not isinstance(code.lookup(unit, written, typed=True), Unknown):
        return UNKNOWN
    symbols = by_name(code, title, unit.facts.language)
    if not symbols or any(each.planned or each.definition.sort not in TYPES for each in symbols):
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
