"""Classes that are mapped to a table by SQLAlchemy, SQLModel or Django, and the queries that give their instances."""

import re
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.resolve.find import files_with
from predispatch.resolve.members import lineage
from predispatch.resolve.sources import text_of
from predispatch.resolve.values import UNKNOWN, Foreign, Instance, Type, Unit, Value
from predispatch.syntax.expressions import Call, Member, last_name

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_ALCHEMY = lazy(
    r"sqlalchemy\.[\w.]*(?:DeclarativeBase|declarative_base\(\)|AsyncAttrs)|flask_sqlalchemy\.SQLAlchemy\(\)\.Model"
)
_DJANGO = lazy(r"django\.db\.models(?:\.base)?\.Model")
_ALCHEMY_MEMBERS = lazy(r"metadata|registry|query|query_class|awaitable_attrs|type_annotation_map|_sa_\w+")
_DJANGO_MEMBERS = lazy(
    r"^(?:objects|pk|id|a?save|save_base|a?delete|a?refresh_from_db|from_db|check|(?:full_)?clean|clean_fields"
    r"|validate_(?:unique|constraints)|serializable_value|prepare_database_save|(?:date|unique)_error_message"
    r"|get_(?:deferred_fields|constraints|\w+_display|\w+_order|(?:next|previous)_\w+)|set_\w+_order"
    r"|DoesNotExist|MultipleObjectsReturned|NotUpdated|\w+_(?:id|set|ptr)|_\w+|add_to_class)"
)
_SAME_ROWS = words(
    "where filter filter_by exclude order_by limit offset options join outerjoin distinct unique scalars "
    "select_related prefetch_related with_for_update select_for_update"
)
_ONE_ROW = words("get create first last latest earliest one one_or_none scalar scalar_one scalar_one_or_none")
_RUNS = words("execute exec scalars scalar")
_QUERIES = _SAME_ROWS | _ONE_ROW | _RUNS | {"select", "query", "get_object_or_404", "all"}


def inherited(base: str) -> re.Pattern[str] | None:
    """The names of the members that a model gets from this base."""
    return _ALCHEMY_MEMBERS if _ALCHEMY.fullmatch(base) else _DJANGO_MEMBERS if _DJANGO.fullmatch(base) else None


def is_model(code: "Resolver", value: Value) -> bool:
    line = lineage(code, value.symbols) if isinstance(value, Type | Instance) else ()
    return any(isinstance(each, Foreign) and (inherited(each.name) or each.last == "SQLModel") for each in line)


def added_by_another(code: "Resolver", name: str) -> str | None:
    """Another model's relation, or a query's annotation, gives a model members that its class does not show."""
    word = re.escape(name)
    relation = rf"(?:backref|related_name|to_attr)\W{{1,20}}{word}\b"
    makes = re.compile(rf"{relation}|\b{word}=(?:models\.)?[A-Z]\w*\(")
    for path in files_with(code, name, "python"):
        if makes.search(text_of(code.ground, path)):
            return f"`{path}` may add `{name}` to the model"
    for path in files_with(code, "OneToOneField", "python"):
        if f"class {name.lower()}(" in text_of(code.ground, path).lower():
            return f"a relation in `{path}` may add `{name}` to the model"
    return None


def result(code: "Resolver", unit: Unit, call: Call) -> Value | None:
    """A query is "rows", with the model's instance as its argument."""
    name = last_name(call)
    if name == "declarative_base" and any(each.name == "cls" for each in call.arguments):
        return UNKNOWN
    if name not in _QUERIES:
        return None
    given = [code.value(unit, each.value) for each in call.arguments[:2]]
    first = given[0] if given else UNKNOWN
    if isinstance(first, Type) and name in ("select", "query", "get", "get_object_or_404") and is_model(code, first):
        row = Instance(first.symbols)
        return row if name.startswith("get") else Foreign("rows", (row,)) if len(given) == 1 else UNKNOWN
    if not isinstance(call.callee, Member):
        return None
    if isinstance(first, Foreign) and first.name == "rows" and name in _RUNS:
        # Until `scalars()`, what `execute` gives holds tuples.
        return {"scalar": first.arguments[0], "execute": Foreign("result", first.arguments)}.get(name, first)
    owner = _managed(code, unit, call.callee) or code.value(unit, call.callee.owner)
    if not isinstance(owner, Foreign) or owner.name not in ("rows", "result") or not owner.arguments:
        return None
    if owner.name == "result" and not name.startswith("scalar"):
        return owner if name == "unique" else UNKNOWN
    if name in _SAME_ROWS or name == "all":
        return Foreign("rows", owner.arguments)
    return owner.arguments[0] if name in _ONE_ROW else UNKNOWN


def _managed(code: "Resolver", unit: Unit, method: Member) -> Value | None:
    """`Model.objects` or `Model.query`, where the model has no manager of its own."""
    manager = method.owner
    if not isinstance(manager, Member) or manager.name not in ("objects", "query"):
        return None
    model = code.value(unit, manager.owner)
    plain = isinstance(model, Type) and is_model(code, model) and isinstance(code.lookup(unit, manager), Foreign)
    return Foreign("rows", (Instance(model.symbols),)) if plain and isinstance(model, Type) else None
