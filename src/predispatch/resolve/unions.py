"""Which members of a union a value can be, where a member is read from it."""

from typing import TYPE_CHECKING

from predispatch.resolve.values import Either, Found, Instance, Value, either
from predispatch.syntax.expressions import Choice, Expression, Literal, Tag

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver


def narrowed(code: "Resolver", owner: Value, tags: tuple[Tag, ...]) -> Value:
    """Without those that a test of their tag has ruled out."""
    if not tags or not isinstance(owner, Either):
        return owner
    kept = [each for each in owner.options if all(_may_have(code, each, tag) for tag in tags)]
    return either(kept) if kept else owner


def _may_have(code: "Resolver", option: Value, tag: Tag) -> bool:
    name, values = tag
    found = code.member(option, name) if isinstance(option, Instance) else None
    if not isinstance(found, Found):
        return True
    # In an intersection, a base may declare the tag more widely.
    declared = [_strings(each.definition.type) for each in found.symbols]
    listed = [each for each in declared if None not in each]
    return not listed or any(value in each for each in listed for value in values)


def _strings(kind: Expression) -> list[str | None]:
    if isinstance(kind, Choice):
        return [each for option in kind.options for each in _strings(option)]
    return [kind.string if isinstance(kind, Literal) else None]
